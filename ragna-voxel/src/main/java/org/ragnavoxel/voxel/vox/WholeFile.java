package org.ragnavoxel.voxel.vox;

import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFileAttributeView;
import java.util.UUID;

/** Writes a file beside its place and then renames it, so that it appears whole or not at all. */
final class WholeFile {
    interface Content {
        void writeTo(OutputStream out) throws IOException;
    }

    private WholeFile() {}

    static void write(Path file, Content content) throws IOException {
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
            try (FileChannel channel =
                    FileChannel.open(
                            draft, StandardOpenOption.CREATE_NEW, StandardOpenOption.WRITE)) {
                var permissions = Files.getFileAttributeView(draft, PosixFileAttributeView.class);
                if (replacing && permissions != null) {
                    permissions.setPermissions(Files.getPosixFilePermissions(target));
                }
                var out = new BufferedOutputStream(Channels.newOutputStream(channel));
                content.writeTo(out);
                out.flush();
                channel.force(true);
            }
            Files.move(draft, target, StandardCopyOption.ATOMIC_MOVE);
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
