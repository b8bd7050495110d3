package org.ragnavoxel.files.internal;

import com.drew.imaging.FileType;
import com.drew.imaging.FileTypeDetector;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import org.ragnavoxel.voxel.assets.AssetException;

/** Reads the files of fonts, images and sounds, and words their failures alike. */
public final class AssetFiles {
    private AssetFiles() {}

    /** Returns a whole file, or throws a {@link #refusal}. */
    public static byte[] read(String kind, Path file, int maxBytes) {
        try {
            requirePlain(file);
            if (Files.size(file) > maxBytes) {
                throw new IOException("it is larger than " + (maxBytes >> 20) + " MiB");
            }
            try (InputStream in = Files.newInputStream(file)) {
                return in.readNBytes(maxBytes);
            }
        } catch (IOException e) {
            throw refusal(kind, file.toString(), e);
        }
    }

    /** Refuses a folder, and a pipe, whose opening would block. */
    public static void requirePlain(Path file) throws IOException {
        if (Files.exists(file) && !Files.isRegularFile(file)) {
            throw new IOException("it is not a plain file");
        }
    }

    /** Returns the format of a file by its first bytes. */
    public static FileType typeOf(byte[] start) {
        try {
            return FileTypeDetector.detectFileType(new ByteArrayInputStream(start));
        } catch (IOException _) {
            return FileType.Unknown;
        }
    }

    public static AssetException refusal(String kind, String name, IOException cause) {
        String reason =
                switch (cause) {
                    case NoSuchFileException _ -> "there is no such file";
                    case AccessDeniedException _ -> "it may not be read";
                    default -> cause.getMessage();
                };
        return new AssetException(
                "The %s '%s' did not load: %s".formatted(kind, name, reason), cause);
    }
}
