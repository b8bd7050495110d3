package org.ragnavoxel.importer.internal;

import static org.bytedeco.ffmpeg.global.avcodec.*;
import static org.bytedeco.ffmpeg.global.avformat.*;
import static org.bytedeco.ffmpeg.global.avutil.*;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import org.bytedeco.ffmpeg.avcodec.AVCodec;
import org.bytedeco.ffmpeg.avcodec.AVPacket;
import org.bytedeco.ffmpeg.avformat.AVFormatContext;
import org.bytedeco.ffmpeg.avformat.AVInputFormat;
import org.bytedeco.ffmpeg.avformat.AVStream;
import org.bytedeco.ffmpeg.avutil.AVDictionary;
import org.bytedeco.javacpp.Pointer;
import org.ragnavoxel.audio.internal.decode.SoundFile;

/** Finds the sound in a container, and gives its packets. */
final class Demuxer implements AutoCloseable {
    /** No playlist is among them, so a file cannot name other files or addresses. */
    private static final String FORMATS =
            "aac,ac3,aiff,amr,asf,au,caf,eac3,flac,matroska,mov,mp3,ogg,w64,wav,wv";

    private static final String UNKNOWN = "it is cut short or in no known format of sound";

    /** sox gives a little more than this as the length of an AIFF that it writes to a pipe. */
    private static final long PIPED_BYTES = 0x7E00_0000;

    static {
        av_log_set_level(AV_LOG_QUIET);
    }

    final AVStream stream;

    private final boolean checked;
    private final FileCursor cursor;
    private final AVFormatContext format;

    Demuxer(SoundFile file) throws IOException {
        // The length of these has been checked before they came here.
        checked = file.text(0, 4).matches("RIFF|OggS");
        cursor = new FileCursor(file);
        format = avformat_alloc_context().pb(cursor.context);
        // Or else closing it before it has opened would free the cursor's context too.
        format.flags(format.flags() | AVFormatContext.AVFMT_FLAG_CUSTOM_IO);
        try {
            av_opt_set(format, "format_whitelist", FORMATS, 0);
            av_opt_set(format, "protocol_whitelist", "none", 0);
            int opened = avformat_open_input(format, "", recognise(), (AVDictionary) null);
            if (opened < 0) {
                // FFmpeg has freed it.
                format.setNull();
            }
            check(opened, "its header is damaged or cut short");
            check(avformat_find_stream_info(format, (AVDictionary) null), "it is damaged");
            int index = av_find_best_stream(format, AVMEDIA_TYPE_AUDIO, -1, -1, (AVCodec) null, 0);
            stream = format.streams(check(index, "it holds no sound"));
        } catch (IOException | RuntimeException e) {
            close();
            throw e;
        }
    }

    /** Reads the sound's next packet, or returns false at the end. */
    boolean next(AVPacket packet) throws IOException {
        while (true) {
            av_packet_unref(packet);
            int result = av_read_frame(format, packet);
            if (result == AVERROR_EOF) {
                cursor.rethrow();
                return false;
            }
            check(result, "it is damaged or cut short");
            // sox counts the byte that pads a GSM to an even length as part of its sound.
            if (stream.codecpar().codec_id() == AV_CODEC_ID_GSM_MS) {
                int block = Math.max(1, stream.codecpar().block_align());
                av_shrink_packet(packet, packet.size() / block * block);
            }
            if (packet.stream_index() == stream.index() && packet.size() > 0) {
                return true;
            }
        }
    }

    /** Returns the length that the file gives for its sound, or 0 if there is none to go by. */
    double declaredSeconds() {
        double seconds = stream.duration() * av_q2d(stream.time_base());
        if (seconds <= 0 && format.nb_streams() == 1 && format.duration() > 0) {
            // A Matroska gives the time of its end, and need not start at 0.
            seconds =
                    (double) (format.duration() - Math.max(0, format.start_time())) / AV_TIME_BASE;
        }
        boolean piped =
                container().equals("aiff")
                        && seconds * stream.codecpar().bit_rate() / 8 >= PIPED_BYTES;
        boolean guessed = format.duration_estimation_method() == AVFMT_DURATION_FROM_BITRATE;
        return checked || piped || guessed ? 0 : Math.max(0, seconds);
    }

    /** Returns FFmpeg's name for the container. */
    String container() {
        return format.iformat().name().getString();
    }

    /** Returns a result of FFmpeg's, or throws if it is an error. */
    int check(int result, String fault) throws IOException {
        cursor.rethrow();
        if (result < 0) {
            byte[] text = new byte[AV_ERROR_MAX_STRING_SIZE];
            av_strerror(result, text, text.length);
            throw new IOException(
                    fault + " (" + new String(text, StandardCharsets.UTF_8).trim() + ")");
        }
        return result;
    }

    @Override
    public void close() {
        if (!format.isNull()) {
            avformat_close_input(format);
        }
        cursor.close();
    }

    /** Looks at the bytes alone, and opens nothing. */
    private AVInputFormat recognise() throws IOException {
        var found = new AVInputFormat((Pointer) null);
        int score = check(av_probe_input_buffer2(cursor.context, found, "", null, 0, 0), UNKNOWN);
        if (av_match_list(found.name().getString(), FORMATS, (byte) ',') <= 0) {
            throw new IOException(
                    score <= AVPROBE_SCORE_RETRY
                            ? UNKNOWN
                            : "its format is '%s'; save its sound as WAV, FLAC or Ogg"
                                    .formatted(found.name().getString()));
        }
        return found;
    }
}
