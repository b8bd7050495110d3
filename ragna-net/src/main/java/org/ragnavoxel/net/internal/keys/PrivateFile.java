package org.ragnavoxel.net.internal.keys;

import java.io.IOException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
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
}
