package org.ragnavoxel.audio.internal.decode;

import static org.lwjgl.stb.STBVorbis.*;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.FloatBuffer;
import java.util.ArrayList;
import java.util.List;
import org.lwjgl.stb.STBVorbisInfo;
import org.lwjgl.system.MemoryUtil;
import org.ragnavoxel.audio.internal.decode.OggPages.Page;
import org.ragnavoxel.core.internal.os.NativeCache;

/** Reads Ogg Vorbis with stb, from a native copy of the pages that hold it. */
final class VorbisReader implements PcmReader {
    /** Vorbis's order of channels, as the speakers of a WAV, for up to eight. */
    private static final int[][] SPEAKERS = {
        {},
        {2},
        {0, 1},
        {0, 2, 1},
        {0, 1, 4, 5},
        {0, 2, 1, 4, 5},
        {0, 2, 1, 4, 5, 3},
        {0, 2, 1, 9, 10, 8, 3},
        {0, 2, 1, 9, 10, 4, 5, 3}
    };

    private static final int CHANNELS_AT = 11;
    private static final int VALUES_A_READ = 16_384;
    private static final int MAX_BYTES = 512 << 20;

    private final ByteBuffer pages;
    private final long decoder;
    private final int rate;
    private final int fileChannels;
    private final Downmix downmix;
    private final float[] values = new float[VALUES_A_READ];
    private final FloatBuffer part;

    private VorbisReader(ByteBuffer pages) throws IOException {
        this.pages = pages;
        int[] error = {0};
        decoder = stb_vorbis_open_memory(pages, error, null);
        if (decoder == 0) {
            throw new IOException("its Vorbis headers are damaged (error " + error[0] + ")");
        }
        STBVorbisInfo info = stb_vorbis_get_info(decoder, STBVorbisInfo.create());
        rate = info.sample_rate();
        fileChannels = info.channels();
        downmix =
                new Downmix(
                        fileChannels, SPEAKERS[fileChannels < SPEAKERS.length ? fileChannels : 0]);
        part = MemoryUtil.memAllocFloat(VALUES_A_READ);
    }

    static PcmReader open(SoundFile file) throws IOException {
        List<Page> all = OggPages.verify(file);
        List<Page> starts = new ArrayList<>();
        for (Page page : all) {
            if (page.first() && file.text(page.body(), 7).equals("\1vorbis")) {
                starts.add(page);
            }
        }
        if (starts.size() != 1 || file.size() > MAX_BYTES) {
            return Decoders.imported(
                    file,
                    starts.isEmpty()
                            ? "it is an Ogg file, but holds no Vorbis"
                            : starts.size() > 1
                                    ? "it holds more than one stream"
                                    : "it is larger than 512 MiB");
        }
        // stb makes loud noise of the way in which libvorbis couples these, and no others.
        if (file.text(starts.getFirst().body() + CHANNELS_AT, 1).equals("\6")) {
            return Decoders.imported(file, "it is Vorbis in 5.1");
        }
        // A converter keeps an album's cover as a stream of video, which stb would stumble over.
        List<Page> own =
                all.stream().filter(page -> page.serial() == starts.getFirst().serial()).toList();
        NativeCache.prepareLwjgl();
        ByteBuffer copy = MemoryUtil.memAlloc(own.stream().mapToInt(Page::length).sum());
        try {
            for (Page page : own) {
                copy.put(file.read(page.start(), page.length()));
            }
            return new VorbisReader(copy.flip());
        } catch (IOException | RuntimeException e) {
            MemoryUtil.memFree(copy);
            throw e;
        }
    }

    @Override
    public int rate() {
        return rate;
    }

    @Override
    public int channels() {
        return downmix.channels();
    }

    @Override
    public int read(short[] into, int wanted) {
        part.limit(Math.min(wanted, VALUES_A_READ / fileChannels) * fileChannels);
        int frames = stb_vorbis_get_samples_float_interleaved(decoder, fileChannels, part);
        part.get(0, values, 0, frames * fileChannels);
        downmix.mix(values, frames, into);
        return frames;
    }

    @Override
    public void close() {
        stb_vorbis_close(decoder);
        MemoryUtil.memFree(part);
        MemoryUtil.memFree(pages);
    }
}
