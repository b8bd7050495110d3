package org.ragnavoxel.storage;

import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.Closeable;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.storage.SaveException.Reason;

/** Keeps everyone else out of a save, which TileDB does not. A process that dies lets go. */
final class SaveLock implements Closeable {
    static final String FILE = "LOCK";

    /**
     * The saves that this process holds. On Unix, closing any channel to a file drops the process's
     * lock on it, so a second attempt must be refused before it opens one.
     */
    private static final Set<Path> HELD = ConcurrentHashMap.newKeySet();

    private final Path folder;
    private @Nullable FileChannel channel;

    private SaveLock(Path folder) {
        this.folder = folder;
    }

    /** Takes the lock. One for reading changes nothing on the disk. */
    static SaveLock take(Path folder, boolean writing) throws IOException {
        if (!HELD.add(folder)) {
            throw inUse(folder, "this process");
        }
        var lock = new SaveLock(folder);
        try {
            lock.lock(writing);
            return lock;
        } catch (IOException | RuntimeException e) {
            try (lock) {
                throw e;
            }
        }
    }

    private void lock(boolean writing) throws IOException {
        Path file = folder.resolve(FILE);
        if (!writing && !Files.exists(file)) {
            return;
        }
        channel = writing ? FileChannel.open(file, CREATE, WRITE) : FileChannel.open(file, READ);
        try {
            if (channel.tryLock(0, Long.MAX_VALUE, !writing) == null) {
                throw inUse(folder, "another process");
            }
        } catch (OverlappingFileLockException _) {
            throw inUse(folder, "this process");
        }
    }

    @Override
    public void close() throws IOException {
        try {
            if (channel != null) {
                channel.close();
            }
        } finally {
            HELD.remove(folder);
        }
    }

    private static SaveException inUse(Path folder, String holder) {
        return SaveException.of(
                Reason.IN_USE, "The save %s is already open in %s".formatted(folder, holder));
    }
}
