package org.ragnavoxel.net.internal.keys;

import java.io.IOException;
import java.lang.System.Logger.Level;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFileAttributeView;
import java.nio.file.attribute.PosixFilePermissions;
import org.ragnavoxel.core.internal.os.Disk;
import org.ragnavoxel.core.internal.os.UserFolders;

/** Makes files that only their owner may read. */
public final class PrivateFile {
    private PrivateFile() {}

    /** Writes a new file whole or not at all. One that another process has made meanwhile stays. */
    public static void create(Path file, String text) throws IOException {
        Path folder = file.toAbsolutePath().resolveSibling("");
        Disk.createFolders(folder);
        // On Unix a temporary file is private from the start.
        Path draft = Files.createTempFile(folder, ".new", ".tmp");
        try {
            UserFolders.keepToOwner(draft);
            Files.writeString(draft, text);
            Disk.syncFile(draft);
            Files.move(draft, file);
            Disk.syncFolder(folder);
        } catch (FileAlreadyExistsException _) {
            // The caller reads the file next, so both processes agree.
        } finally {
            Files.deleteIfExists(draft);
        }
    }

    /** Makes a file private again, as after it has been unpacked from an archive. */
    static void restrict(Path file) {
        var view = Files.getFileAttributeView(file, PosixFileAttributeView.class);
        try {
            if (view != null
                    && Files.isRegularFile(file)
                    && !PosixFilePermissions.toString(view.readAttributes().permissions())
                            .endsWith("------")) {
                view.setPermissions(PosixFilePermissions.fromString("rw-------"));
            }
        } catch (IOException e) {
            System.getLogger(PrivateFile.class.getName())
                    .log(Level.WARNING, "Others may be able to read the key in " + file + ": " + e);
        }
    }
}
