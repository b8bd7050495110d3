package org.ragnavoxel.voxel.vox;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.Objects;
import org.ragnavoxel.core.internal.os.WholeFile;
import org.ragnavoxel.voxel.models.Model;

/**
 * Reads and writes MagicaVoxel's {@code .vox} files, of versions 150 and 200. Any thread may call.
 *
 * <p>The engine's (x, y, z) is the file's (x, z, -y). Each instance of a shape becomes a part, with
 * the transforms and visibility of its groups folded in, and a voxel's id is its colour index.
 *
 * <p>A file that is damaged, of another format or past a limit throws {@link VoxFormatException}.
 * Whatever a method with a path throws has a message of one line with the path and the cause.
 */
public final class VoxFile {
    /** The heap that a model may take unless the caller allows more: 128 MiB. */
    public static final long DEFAULT_MEMORY_LIMIT_BYTES = 128L << 20;

    private VoxFile() {}

    /** Reads a file. */
    public static Model read(Path file) throws IOException {
        return read(file, DEFAULT_MEMORY_LIMIT_BYTES);
    }

    /** Reads a file whose model may take about this much of the heap. */
    public static Model read(Path file, long memoryLimitBytes) throws IOException {
        requirePositive(memoryLimitBytes);
        try {
            if (Files.isDirectory(file)) {
                throw new IOException("it is a folder");
            }
            try (InputStream in = Files.newInputStream(file)) {
                long length = Files.isRegularFile(file) ? Files.size(file) : Long.MAX_VALUE;
                return new VoxReader(in, memoryLimitBytes).read(length);
            }
        } catch (IOException e) {
            throw naming("Cannot read " + file, e, "no such file");
        }
    }

    /** Reads a file from a stream, up to its last byte. The caller closes the stream. */
    public static Model read(InputStream in) throws IOException {
        return read(in, DEFAULT_MEMORY_LIMIT_BYTES);
    }

    /** Reads from a stream a model that may take about this much of the heap. */
    public static Model read(InputStream in, long memoryLimitBytes) throws IOException {
        requirePositive(memoryLimitBytes);
        return new VoxReader(in, memoryLimitBytes).read(Long.MAX_VALUE);
    }

    /**
     * Writes a model that uses at most 255 materials. A part of more than 256 voxels a side becomes
     * several with its name. The file appears whole or not at all: after a failure, one that was
     * there is unchanged.
     */
    public static void write(Model model, Path file) throws IOException {
        try {
            WholeFile.write(file, new VoxWriter(model)::writeTo);
        } catch (IOException e) {
            throw naming("Cannot write " + file, e, "no such folder");
        }
    }

    /** Writes a model to a stream, which the caller closes. A refused model writes nothing. */
    public static void write(Model model, OutputStream out) throws IOException {
        new VoxWriter(model).writeTo(out);
    }

    private static void requirePositive(long memoryLimitBytes) {
        if (memoryLimitBytes <= 0) {
            throw new IllegalArgumentException(
                    "The memory limit must be above 0, not " + memoryLimitBytes);
        }
    }

    private static IOException naming(String action, IOException failure, String missing) {
        String cause =
                switch (failure) {
                    case NoSuchFileException _ -> missing;
                    case AccessDeniedException _ -> "permission denied";
                    case FileSystemException other -> other.getReason();
                    default -> failure.getMessage();
                };
        String message = action + ": " + Objects.requireNonNullElse(cause, failure.toString());
        return failure instanceof VoxFormatException
                ? new VoxFormatException(message)
                : new IOException(message, failure);
    }
}
