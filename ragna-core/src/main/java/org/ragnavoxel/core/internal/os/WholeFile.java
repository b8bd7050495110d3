package org.ragnavoxel.core.internal.os;

import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFileAttributeView;
import java.util.UUID;

/** Writes a file beside its place and then renames it, so that it appears whole or not at all. */
public final class WholeFile {
    /** What goes into a file. */
    public interface Content {
        void writeTo(OutputStream out) throws IOException;
    }

    private WholeFile() {}

    public static void write(Path file, Content content) throws IOException {
        boolean replacing = Files.exists(file);
        if (replacing && !Files.isRegularFile(file)) {
            throw new FileSystemException(file.toString(), null, "it is not a plain file");
        }
        if (replacing && !Files.isWritable(file)) {
            throw new AccessDeniedException(file.toString());
        }
        Path target = replacing ? file.toRealPath() : file;
        Path draft = target.resolveSibling("." + UUID.randomUUID() + ".tmp");
        try {
            try (var out =
                    new BufferedOutputStream(
                            Files.newOutputStream(draft, StandardOpenOption.CREATE_NEW))) {
                var permissions = Files.getFileAttributeView(draft, PosixFileAttributeView.class);
                if (replacing && permissions != null) {
                    permissions.setPermissions(Files.getPosixFilePermissions(target));
                }
                content.writeTo(out);
            }
            Disk.syncFile(draft);
            Disk.rename(draft, target);
        } catch (Throwable failure) {
            try {
                Files.deleteIfExists(draft);
            } catch (IOException another) {
                failure.addSuppressed(another);
            }
            throw failure;
        }
    }
}
