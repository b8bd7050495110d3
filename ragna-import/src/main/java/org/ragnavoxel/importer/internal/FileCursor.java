package org.ragnavoxel.importer.internal;

import static org.bytedeco.ffmpeg.global.avformat.AVSEEK_SIZE;
import static org.bytedeco.ffmpeg.global.avformat.avio_alloc_context;
import static org.bytedeco.ffmpeg.global.avformat.avio_context_free;
import static org.bytedeco.ffmpeg.global.avutil.AVERROR_EOF;
import static org.bytedeco.ffmpeg.global.avutil.AVERROR_EXTERNAL;
import static org.bytedeco.ffmpeg.global.avutil.av_free;
import static org.bytedeco.ffmpeg.global.avutil.av_malloc;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import org.bytedeco.ffmpeg.avformat.AVIOContext;
import org.bytedeco.ffmpeg.avformat.Read_packet_Pointer_BytePointer_int;
import org.bytedeco.ffmpeg.avformat.Seek_Pointer_long_int;
import org.bytedeco.javacpp.BytePointer;
import org.bytedeco.javacpp.Pointer;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.audio.internal.decode.SoundFile;

/** Gives FFmpeg the bytes of a file, so that it opens nothing by itself. */
final class FileCursor implements AutoCloseable {
    private static final int BUFFER_BYTES = 32 << 10;
    private static final int SEEK_SET = 0;
    private static final int ID3V1_BYTES = 128;

    // JavaCPP has room for few callbacks, so one pair serves all, and finds its cursor by a key.
    private static final Map<Long, FileCursor> OPEN = new ConcurrentHashMap<>();

    private static final Read_packet_Pointer_BytePointer_int READ =
            new Read_packet_Pointer_BytePointer_int() {
                @Override
                public int call(Pointer key, BytePointer into, int length) {
                    return of(key).read(into, length);
                }
            };

    private static final Seek_Pointer_long_int SEEK =
            new Seek_Pointer_long_int() {
                @Override
                public long call(Pointer key, long offset, int whence) {
                    return of(key).seek(offset, whence);
                }
            };

    final AVIOContext context;

    private final SoundFile file;
    private final ByteBuffer head;
    private final long size;
    private final Pointer key;
    private long position;
    private @Nullable IOException failure;

    FileCursor(SoundFile file) throws IOException {
        // Taggers put ID3v1 after a FLAC too, where FFmpeg takes it for a damaged frame.
        long tag = file.size() - ID3V1_BYTES;
        boolean tagged =
                tag > 0
                        && file.text(tag, 3).equals("TAG")
                        && file.text(0, 4).matches("(?s)fLaC|ID3.");
        size = tagged ? tag : file.size();
        head = PipedFiles.mendedHead(file);
        key = av_malloc(1);
        this.file = file;
        OPEN.put(key.address(), this);
        context =
                avio_alloc_context(
                        new BytePointer(av_malloc(BUFFER_BYTES)),
                        BUFFER_BYTES,
                        0,
                        key,
                        READ,
                        null,
                        SEEK);
    }

    /** Throws what a read has, since no exception can pass through FFmpeg. */
    void rethrow() throws IOException {
        if (failure != null) {
            throw failure;
        }
    }

    @Override
    public void close() {
        av_free(context.buffer());
        avio_context_free(context);
        OPEN.remove(key.address());
        av_free(key);
    }

    private static FileCursor of(Pointer key) {
        return Objects.requireNonNull(OPEN.get(key.address()));
    }

    private int read(BytePointer into, int length) {
        try {
            ByteBuffer bytes =
                    position < head.limit()
                            ? head.slice(
                                    (int) position, Math.min(length, head.limit() - (int) position))
                            : file.read(position, Math.clamp(size - position, 0, length));
            int count = bytes.remaining();
            into.capacity(length).asByteBuffer().put(bytes);
            position += count;
            return count == 0 ? AVERROR_EOF : count;
        } catch (IOException e) {
            failure = e;
            return AVERROR_EXTERNAL;
        }
    }

    /** FFmpeg asks for the size, or for a place from the start. */
    private long seek(long offset, int whence) {
        if ((whence & AVSEEK_SIZE) != 0) {
            return size;
        }
        if (whence != SEEK_SET || offset < 0) {
            return AVERROR_EXTERNAL;
        }
        position = offset;
        return position;
    }
}
