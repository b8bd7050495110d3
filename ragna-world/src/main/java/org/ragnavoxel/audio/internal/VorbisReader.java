package org.ragnavoxel.audio.internal;

import static org.lwjgl.stb.STBVorbis.stb_vorbis_close;
import static org.lwjgl.stb.STBVorbis.stb_vorbis_get_info;
import static org.lwjgl.stb.STBVorbis.stb_vorbis_get_samples_short_interleaved;
import static org.lwjgl.stb.STBVorbis.stb_vorbis_open_memory;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.ShortBuffer;
import java.util.Arrays;
import java.util.stream.IntStream;
import org.lwjgl.BufferUtils;
import org.lwjgl.stb.STBVorbisInfo;
import org.lwjgl.system.MemoryUtil;
import org.ragnavoxel.core.internal.os.NativeCache;

/** Reads Ogg Vorbis files with stb, which checks no checksum, so the pages are checked here. */
final class VorbisReader {
    static {
        NativeCache.prepareLwjgl();
    }

    // Where a page's header keeps these.
    private static final int FLAGS = 5;
    private static final int POSITION = 6;
    private static final int SERIAL = 14;
    private static final int SEQUENCE = 18;
    private static final int CHECKSUM = 22;
    private static final int SEGMENTS = 26;
    private static final int HEADER_BYTES = 27;

    private static final int LAST_PAGE = 4;
    private static final int POLYNOMIAL = 0x04C11DB7;
    private static final int[] REMAINDERS =
            IntStream.range(0, 256).map(VorbisReader::remainder).toArray();
    private static final int VALUES_A_READ = 16_384;

    private VorbisReader() {}

    static Samples read(byte[] bytes) throws IOException {
        long frames = checkPages(bytes);
        if (!Samples.tag(bytes, HEADER_BYTES + (bytes[SEGMENTS] & 255)).equals("\1vor")) {
            throw new IOException("it is an Ogg file, but holds something other than Vorbis");
        }
        ByteBuffer file = MemoryUtil.memAlloc(bytes.length).put(0, bytes);
        try {
            int[] error = {0};
            long decoder = stb_vorbis_open_memory(file, error, null);
            if (decoder == 0) {
                throw new IOException("its Vorbis headers are damaged (error " + error[0] + ")");
            }
            try {
                return decode(decoder, frames);
            } finally {
                stb_vorbis_close(decoder);
            }
        } finally {
            MemoryUtil.memFree(file);
        }
    }

    private static Samples decode(long decoder, long frames) throws IOException {
        STBVorbisInfo info = stb_vorbis_get_info(decoder, STBVorbisInfo.create());
        int channels = info.channels();
        Samples.check(channels, info.sample_rate(), Math.min(frames, Integer.MAX_VALUE) * channels);
        int most = (int) frames * channels;
        ShortBuffer part = BufferUtils.createShortBuffer(VALUES_A_READ);
        short[] values = {};
        int end = 0;
        while (end < most) {
            int got = channels * stb_vorbis_get_samples_short_interleaved(decoder, channels, part);
            got = Math.min(got, most - end);
            if (got == 0) {
                break;
            }
            if (end + got > values.length) {
                values = Arrays.copyOf(values, Math.min(2 * end + got, most));
            }
            part.get(0, values, end, got);
            end += got;
        }
        // A stream that was cut out of a longer one counts its position from that one's start.
        Samples.check(channels, info.sample_rate(), end);
        return new Samples(
                end == values.length ? values : Arrays.copyOf(values, end),
                channels,
                info.sample_rate());
    }

    /** Returns the position, in frames, at which the last page ends. */
    private static long checkPages(byte[] bytes) throws IOException {
        ByteBuffer file = ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN);
        for (int at = 0, page = 0; ; page++) {
            int end = pageEnd(bytes, at);
            if (!Samples.tag(bytes, at).equals("OggS")
                    || checksum(bytes, at, end) != file.getInt(at + CHECKSUM)) {
                throw new IOException(
                        "it is damaged: the page at byte " + at + " fails its checksum");
            }
            boolean last = (bytes[at + FLAGS] & LAST_PAGE) != 0;
            if (file.getInt(at + SERIAL) != file.getInt(SERIAL)
                    || (last && Samples.tag(bytes, end).equals("OggS"))) {
                throw new IOException("it holds more than one stream");
            }
            if (file.getInt(at + SEQUENCE) != file.getInt(SEQUENCE) + page) {
                throw new IOException("it is damaged: a page is missing before byte " + at);
            }
            if (last) {
                return file.getLong(at + POSITION);
            }
            at = end;
        }
    }

    private static int pageEnd(byte[] bytes, int at) throws IOException {
        int lengths = at + HEADER_BYTES;
        int body = lengths > bytes.length ? lengths : lengths + (bytes[at + SEGMENTS] & 255);
        int end = body;
        for (int i = lengths; i < body && end <= bytes.length; i++) {
            end += bytes[i] & 255;
        }
        if (end > bytes.length) {
            throw new IOException("it is cut short");
        }
        return end;
    }

    private static int checksum(byte[] bytes, int start, int end) {
        int sum = 0;
        for (int i = start; i < end; i++) {
            boolean own = i >= start + CHECKSUM && i < start + SEGMENTS;
            sum = (sum << 8) ^ REMAINDERS[(sum >>> 24) ^ (own ? 0 : bytes[i] & 255)];
        }
        return sum;
    }

    private static int remainder(int value) {
        int bits = value << 24;
        for (int i = 0; i < 8; i++) {
            bits = (bits << 1) ^ (bits < 0 ? POLYNOMIAL : 0);
        }
        return bits;
    }
}
