package org.ragnavoxel.storage;

import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.Closeable;
import java.io.IOException;
import java.nio.channels.AsynchronousFileChannel;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.core.internal.os.Disk;
import org.ragnavoxel.core.internal.os.FolderLock;
import org.ragnavoxel.storage.SaveException.Reason;

/**
 * Keeps everyone else out of a save, or lets in only readers. A process that dies lets go. It locks
 * the folder, which nothing that the process does to the files can undo, and the file LOCK, for
 * Windows, for network drives and against version 0.1.0.
 */
final class SaveLock implements Closeable {
    static final String FILE = "LOCK";

    /** Windows lets nobody read what is locked, so only a byte far past the file's end is. */
    private static final long LOCKED_BYTE = Long.MAX_VALUE - 1;

    /**
     * The saves that this process holds. Java lets it have one lock on a file, so readers share.
     */
    private static final Map<Path, SaveLock> HELD = new HashMap<>();

    private final Path folder;
    private final boolean writing;
    private int users = 1;
    private @Nullable FolderLock folderLock;
    private @Nullable AsynchronousFileChannel channel;

    private SaveLock(Path folder, boolean writing) {
        this.folder = folder;
        this.writing = writing;
    }

    /** Takes the lock, which is to be closed once. One for reading changes nothing on the disk. */
    static SaveLock take(Path folder, boolean writing) throws IOException {
        synchronized (HELD) {
            SaveLock held = HELD.get(folder);
            if (held != null && (writing || held.writing)) {
                throw inUse(folder, "this process");
            }
            if (held != null) {
                held.users++;
                return held;
            }
            var lock = new SaveLock(folder, writing);
            HELD.put(folder, lock);
            try {
                lock.lock();
                return lock;
            } catch (IOException | RuntimeException e) {
                try (lock) {
                    throw e;
                }
            }
        }
    }

    private void lock() throws IOException {
        folderLock = FolderLock.tryTake(folder, !writing);
        if (folderLock == null) {
            throw inUse(folder, "another process");
        }
        Path file = folder.resolve(FILE);
        if (!writing && !Files.exists(file)) {
            return;
        }
        channel =
                Disk.patiently(
                        () ->
                                writing
                                        ? AsynchronousFileChannel.open(file, CREATE, WRITE)
                                        : AsynchronousFileChannel.open(file, READ));
        try {
            if (channel.tryLock(LOCKED_BYTE, 1, !writing) == null) {
                throw inUse(folder, "another process");
            }
        } catch (OverlappingFileLockException _) {
            throw inUse(folder, "this process");
        }
    }

    @Override
    public void close() throws IOException {
        synchronized (HELD) {
            if (--users == 0) {
                try (var _ = folderLock;
                        var _ = channel) {
                    HELD.remove(folder);
                }
            }
        }
    }

    private static SaveException inUse(Path folder, String holder) {
        return SaveException.of(
                Reason.IN_USE, "The save %s is already open in %s".formatted(folder, holder));
    }
}
