package org.ragnavoxel.storage;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.ReentrantLock;
import java.util.concurrent.locks.ReentrantReadWriteLock;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.storage.internal.tiledb.ChunkArray;
import org.ragnavoxel.storage.internal.tiledb.Natives;

/**
 * The commit layer of an open save: one transaction at a time, and readers that see only what HEAD
 * names. Opening changes nothing in an existing save; the first use of its array tidies it.
 */
final class Commits implements AutoCloseable {
    /** Something to do with the files of one commit. */
    interface Reading<T extends @Nullable Object> {
        T from(Head head) throws IOException;
    }

    private static final System.Logger LOG = System.getLogger(Commits.class.getName());

    final SaveFolder folder;
    final ChunkArray array;

    private final SaveLock lock;
    private final ReentrantLock writing = new ReentrantLock(true);

    /** Shared by readers, and taken alone to delete files. */
    private final ReentrantReadWriteLock files = new ReentrantReadWriteLock();

    /** It never goes back, so no view of a failed write is ever mistaken for a later one's. */
    private final AtomicLong timestamps;

    private volatile Head head;
    private volatile boolean recovered;
    private volatile boolean closed;

    /** Until then a power cut could bring back the HEAD before, whose files must stay. */
    private boolean headIsDurable;

    private Commits(SaveFolder folder, SaveLock lock, Head head) {
        this.folder = folder;
        this.lock = lock;
        this.head = head;
        array = new ChunkArray(folder.array, folder::removeLitter);
        timestamps = new AtomicLong(head.timestamp());
    }

    /** Opens a save, or makes one where there is nothing. */
    static Commits open(Path path) {
        try {
            var folder = new SaveFolder(path);
            if (folder.holdsSave()) {
                // Refusing a HEAD comes before the lock, whose file might have to be made.
                folder.readHead();
            }
            Natives.prepare();
            Disk.createFolders(folder.path);
            SaveLock lock = SaveLock.take(folder.path, true);
            try {
                return new Commits(folder, lock, headOf(folder));
            } catch (IOException | RuntimeException e) {
                try (lock) {
                    throw e;
                }
            }
        } catch (IOException e) {
            throw SaveException.io(path, "open", e);
        }
    }

    private static Head headOf(SaveFolder folder) throws IOException {
        if (!folder.holdsSave()) {
            folder.replaceHead(Head.EMPTY);
            Disk.sync(folder.path);
        }
        Head head = folder.readHead();
        List<String> problems = folder.problemsBesideChunks(head);
        if (!problems.isEmpty()) {
            throw SaveException.damaged(folder.path, problems.getFirst());
        }
        return head;
    }

    /** Returns the last commit, whose files may go at any moment. */
    Head head() {
        requireOpen();
        return head;
    }

    /** Reads from the last commit, whose files stay until that is done. */
    <T extends @Nullable Object> T read(Reading<T> reading) {
        try {
            recover();
            files.readLock().lock();
            try {
                return reading.from(head());
            } finally {
                files.readLock().unlock();
            }
        } catch (IOException e) {
            throw SaveException.io(folder.path, "read", e);
        }
    }

    /** Waits for the transaction under way, and begins one that this thread must close. */
    Transaction begin() {
        try {
            recover();
        } catch (IOException e) {
            throw SaveException.io(folder.path, "write", e);
        }
        writing.lock();
        if (closed) {
            writing.unlock();
        }
        return new Transaction(this, head());
    }

    long nextTimestamp() {
        return timestamps.incrementAndGet();
    }

    long lastTimestamp() {
        return timestamps.get();
    }

    /** Makes a transaction's head the save. All the files that it names must be durable. */
    void publish(Head next) throws IOException {
        folder.replaceHead(next);
        head = next;
        headIsDurable = false;
        syncHead();
    }

    /** Ends a transaction, and removes what it replaced or, if it failed, what it wrote. */
    void end() {
        try {
            sweep();
        } catch (IOException e) {
            LOG.log(System.Logger.Level.WARNING, "Cannot remove old files in " + folder.path, e);
        } finally {
            writing.unlock();
        }
    }

    private void recover() throws IOException {
        if (recovered) {
            return;
        }
        writing.lock();
        try {
            if (!recovered) {
                requireOpen();
                sweep();
                if (head.schema() != null) {
                    folder.restoreEmpties(head);
                }
                recovered = true;
            }
        } finally {
            writing.unlock();
        }
    }

    private void sweep() throws IOException {
        List<Path> leftovers = folder.leftovers(head);
        if (leftovers.isEmpty()) {
            return;
        }
        syncHead();
        for (Path path : leftovers) {
            files.writeLock().lock();
            try {
                Disk.deleteTree(path);
            } finally {
                files.writeLock().unlock();
            }
        }
        if (!recovered && head.schema() != null) {
            // The timestamps of what a killed writer left are about to be given out again.
            for (Path swept : List.of(folder.commits, folder.fragments, folder.meta)) {
                Disk.createFolders(swept);
                Disk.sync(swept);
            }
        }
    }

    /** Makes the last commit durable, if its writer failed or was killed before it could. */
    void syncHead() throws IOException {
        if (!headIsDurable) {
            Disk.sync(folder.path);
            headIsDurable = true;
        }
    }

    private void requireOpen() {
        if (closed) {
            throw new IllegalStateException("The save " + folder.path + " is closed");
        }
    }

    /** Waits for the transaction and the reads under way. */
    @Override
    public void close() {
        writing.lock();
        files.writeLock().lock();
        try {
            if (!closed) {
                closed = true;
                array.close();
                lock.close();
            }
        } catch (IOException e) {
            throw SaveException.io(folder.path, "close", e);
        } finally {
            files.writeLock().unlock();
            writing.unlock();
        }
    }
}
