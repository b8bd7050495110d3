package org.ragnavoxel.storage;

import static org.ragnavoxel.storage.internal.codec.FormatException.require;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Objects;
import org.ragnavoxel.core.internal.os.Disk;

/**
 * Reads and writes a save's files through the streams of {@link Files}, which an interrupt does not
 * close as it does a channel.
 */
final class SaveFiles {
    /** The JDK keeps a native buffer for each thread, as large as its largest read or write. */
    private static final int SLICE_BYTES = 256 << 10;

    private static final long MAX_FILE_BYTES = Integer.MAX_VALUE - 8;

    private SaveFiles() {}

    static byte[] readAll(Path file) throws IOException {
        long size = Files.size(file);
        require(size <= MAX_FILE_BYTES, file + " is larger than any file of a save");
        return read(file, 0, (int) size);
    }

    /** Allocates only if the file is long enough. */
    static byte[] read(Path file, long offset, int length) throws IOException {
        try (InputStream in = Disk.patiently(() -> Files.newInputStream(file))) {
            require(offset + length <= Files.size(file), "it is cut off");
            in.skipNBytes(offset);
            byte[] bytes = new byte[length];
            for (int at = 0; at < length; at += Math.min(SLICE_BYTES, length - at)) {
                int count = Math.min(SLICE_BYTES, length - at);
                require(in.readNBytes(bytes, at, count) == count, "it is cut off");
            }
            return bytes;
        }
    }

    static void write(OutputStream out, byte[] bytes) throws IOException {
        for (int at = 0; at < bytes.length; at += SLICE_BYTES) {
            out.write(bytes, at, Math.min(SLICE_BYTES, bytes.length - at));
        }
    }

    static void writeDurably(Path file, byte[] bytes) throws IOException {
        try (var out = Files.newOutputStream(file)) {
            write(out, bytes);
        }
        Disk.syncFile(file);
    }

    /** Makes a new file that appears whole or not at all, durably. */
    static void publish(Path file, byte[] bytes) throws IOException {
        Path draft = file.resolveSibling(file.getFileName() + ".tmp");
        writeDurably(draft, bytes);
        Disk.rename(draft, file);
        Disk.syncFolder(Objects.requireNonNull(file.getParent()));
    }

    /**
     * The copy can be written to, even if the file cannot. It does not use {@code transferTo},
     * which fails between files under Wine.
     */
    static void copyDurably(Path from, Path to) throws IOException {
        // Writing through an old link would change the file's other names too.
        Files.deleteIfExists(to);
        try (InputStream in = Disk.patiently(() -> Files.newInputStream(from));
                OutputStream out = Files.newOutputStream(to)) {
            byte[] slice = new byte[Math.clamp(Files.size(from), 1, SLICE_BYTES)];
            for (int count = in.read(slice); count >= 0; count = in.read(slice)) {
                out.write(slice, 0, count);
            }
        }
        Disk.syncFile(to);
    }

    /** Gives a file that never changes a second name, or a copy where there are no hard links. */
    static void share(Path from, Path to) throws IOException {
        if (Files.exists(to) && Files.isSameFile(from, to)) {
            return;
        }
        try {
            Files.createLink(to, from);
        } catch (FileAlreadyExistsException _) {
            // Its name says what it holds, so only a copy that was cut short can differ.
            if (Files.size(to) != Files.size(from)) {
                copyDurably(from, to);
            }
        } catch (FileSystemException | UnsupportedOperationException _) {
            copyDurably(from, to);
        }
    }
}
