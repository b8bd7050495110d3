package org.ragnavoxel.audio.internal.decode;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.FileChannel;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import org.ragnavoxel.files.internal.AssetFiles;

/** The bytes of an open sound file, in memory or on a disk. */
public interface SoundFile extends AutoCloseable {
    /** Opens the same file anew for each reader. */
    interface Source {
        SoundFile open() throws IOException;
    }

    long size();

    /**
     * Returns the bytes from a position on, little-endian; fewer than asked for only at the end.
     */
    ByteBuffer read(long position, int length) throws IOException;

    @Override
    default void close() throws IOException {}

    static SoundFile of(byte[] bytes) {
        return new SoundFile() {
            @Override
            public long size() {
                return bytes.length;
            }

            @Override
            public ByteBuffer read(long position, int length) {
                int from = (int) Math.min(position, bytes.length);
                return ByteBuffer.wrap(bytes)
                        .slice(from, Math.min(length, bytes.length - from))
                        .order(ByteOrder.LITTLE_ENDIAN);
            }
        };
    }

    static SoundFile open(Path path) throws IOException {
        AssetFiles.requirePlain(path);
        long size = Files.size(path);
        FileChannel channel = FileChannel.open(path);
        return new SoundFile() {
            @Override
            public long size() {
                return size;
            }

            @Override
            public ByteBuffer read(long position, int length) throws IOException {
                ByteBuffer bytes = ByteBuffer.allocate(Math.clamp(size - position, 0, length));
                while (bytes.hasRemaining()) {
                    if (channel.read(bytes, position + bytes.position()) < 0) {
                        throw new IOException("it was shortened while it was being read");
                    }
                }
                return bytes.flip().order(ByteOrder.LITTLE_ENDIAN);
            }

            @Override
            public void close() throws IOException {
                channel.close();
            }
        };
    }

    /** Returns some bytes as text, or fewer if the file ends first. */
    default String text(long position, int length) throws IOException {
        return StandardCharsets.ISO_8859_1.decode(read(position, length)).toString();
    }
}
