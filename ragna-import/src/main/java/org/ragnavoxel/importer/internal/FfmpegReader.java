package org.ragnavoxel.importer.internal;

import static org.bytedeco.ffmpeg.global.avcodec.*;
import static org.bytedeco.ffmpeg.global.avutil.*;
import static org.bytedeco.ffmpeg.global.swresample.*;

import java.io.IOException;
import java.util.Locale;
import org.bytedeco.ffmpeg.avcodec.AVCodec;
import org.bytedeco.ffmpeg.avcodec.AVCodecContext;
import org.bytedeco.ffmpeg.avcodec.AVPacket;
import org.bytedeco.ffmpeg.avutil.AVDictionary;
import org.bytedeco.ffmpeg.avutil.AVFrame;
import org.bytedeco.ffmpeg.swresample.SwrContext;
import org.bytedeco.javacpp.ShortPointer;
import org.ragnavoxel.audio.internal.decode.PcmReader;

/**
 * Decodes packets, and converts them to 16 bits in one or two channels at the rate of the first.
 * What an encoder added before and after the sound is left out, so a loop has no gap.
 */
final class FfmpegReader implements PcmReader {
    private static final String DAMAGED = "it is damaged or cut short";

    /** A declared length may count an encoder's padding. */
    private static final int PADDING_FRAMES = 3 * 1152;

    private final Demuxer demuxer;
    private final AVCodecContext codec = avcodec_alloc_context3(null);
    private final AVPacket packet = av_packet_alloc();
    private final AVFrame decoded = av_frame_alloc();
    private final AVFrame converted = av_frame_alloc();
    private final SwrContext converter = swr_alloc();
    private int rate;
    private int channels;
    private int taken;
    private long frames;
    private long limit = Long.MAX_VALUE;

    /** Takes over a demuxer, and closes it on failure. */
    FfmpegReader(Demuxer demuxer) throws IOException {
        this.demuxer = demuxer;
        try {
            int id = demuxer.stream.codecpar().codec_id();
            AVCodec decoder = avcodec_find_decoder(id);
            if (decoder == null) {
                throw new IOException(
                        "there is no decoder for its encoding, "
                                + avcodec_get_name(id).getString());
            }
            demuxer.check(avcodec_parameters_to_context(codec, demuxer.stream.codecpar()), DAMAGED);
            codec.pkt_timebase(demuxer.stream.time_base());
            av_opt_set(codec, "err_detect", "crccheck+explode", 0);
            demuxer.check(avcodec_open2(codec, decoder, (AVDictionary) null), DAMAGED);
            if (!advance()) {
                throw new IOException("it has no samples");
            }
            // An MP4 gives the true length, and FFmpeg leaves the padding at its end.
            if (demuxer.container().startsWith("mov") && demuxer.declaredSeconds() > 0) {
                limit = Math.round(demuxer.declaredSeconds() * rate);
            }
        } catch (IOException | RuntimeException e) {
            close();
            throw e;
        }
    }

    @Override
    public int rate() {
        return rate;
    }

    @Override
    public int channels() {
        return channels;
    }

    @Override
    public int read(short[] into, int wanted) throws IOException {
        while (taken == converted.nb_samples()) {
            if (!advance()) {
                requireWhole();
                return 0;
            }
        }
        int count =
                (int) Math.min(Math.min(wanted, converted.nb_samples() - taken), limit - frames);
        new ShortPointer(converted.data(0))
                .position((long) taken * channels)
                .get(into, 0, count * channels);
        taken += count;
        frames += count;
        return count;
    }

    @Override
    public void close() {
        swr_free(converter);
        av_frame_free(converted);
        av_frame_free(decoded);
        av_packet_free(packet);
        avcodec_free_context(codec);
        demuxer.close();
    }

    private boolean advance() throws IOException {
        int result;
        while ((result = avcodec_receive_frame(codec, decoded)) == AVERROR_EAGAIN()) {
            feed();
        }
        if (result == AVERROR_EOF) {
            return false;
        }
        demuxer.check(result, DAMAGED);
        if (rate == 0) {
            rate = decoded.sample_rate();
            channels = Math.min(decoded.ch_layout().nb_channels(), 2);
        }
        if (decoded.ch_layout().order() == AV_CHANNEL_ORDER_UNSPEC) {
            av_channel_layout_default(decoded.ch_layout(), decoded.ch_layout().nb_channels());
        }
        // Files that were joined may change their format on the way.
        if (convert() < 0) {
            swr_close(converter);
            demuxer.check(convert(), "its channels cannot be mixed down");
        }
        taken = 0;
        return true;
    }

    private int convert() {
        av_frame_unref(converted);
        converted.sample_rate(rate).format(AV_SAMPLE_FMT_S16);
        av_channel_layout_default(converted.ch_layout(), channels);
        return swr_convert_frame(converter, converted, decoded);
    }

    private void feed() throws IOException {
        if (!demuxer.next(packet)) {
            demuxer.check(avcodec_send_packet(codec, null), DAMAGED);
            return;
        }
        int result = avcodec_send_packet(codec, packet);
        // Tags lie between and after an MP3's frames, and the decoder takes each for a bad frame.
        if (result != AVERROR_INVALIDDATA || !demuxer.container().equals("mp3")) {
            demuxer.check(result, DAMAGED);
        }
    }

    private void requireWhole() throws IOException {
        double declared = demuxer.declaredSeconds();
        int allowed = demuxer.container().matches("flac|aiff|au|w64|wav|wv") ? 1 : PADDING_FRAMES;
        if (frames + allowed <= Math.round(declared * rate)) {
            throw new IOException(
                    String.format(
                            Locale.ROOT,
                            "%s: it has %.2f of %.2f s",
                            DAMAGED,
                            (double) frames / rate,
                            declared));
        }
    }
}
