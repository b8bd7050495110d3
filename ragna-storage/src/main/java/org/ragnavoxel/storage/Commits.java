package org.ragnavoxel.storage;

import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.Path;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.ReentrantLock;
import java.util.concurrent.locks.ReentrantReadWriteLock;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.core.internal.os.Disk;
import org.ragnavoxel.storage.internal.codec.Blob;
import org.ragnavoxel.storage.internal.natives.ZstdLibrary;

/**
 * The commit layer of an open save: one commit at a time, and readers that see only whole ones.
 * Opening changes nothing in an existing save; the first write tidies it, and migrates it.
 */
final class Commits implements AutoCloseable {
    /** Something to do with the files of the last commit. */
    interface Reading<T extends @Nullable Object> {
        T from(BlobReader reader) throws IOException;
    }

    /** Something to do with a checkpoint and the files that it names. */
    interface Copying {
        void copy(Change checkpoint, BlobReader reader) throws IOException;
    }

    /** Puts files into the save, and returns the checkpoint that names them. */
    interface Replacement {
        Change prepare() throws IOException;
    }

    final SaveFolder folder;
    final boolean readOnly;

    private final SaveLock lock;

    // The three locks are taken in this order.

    /** Shared by transactions and copies, and taken alone to close or to replace the whole save. */
    private final ReentrantReadWriteLock activity = new ReentrantReadWriteLock();

    /** Held to publish, and it guards the fields below that are not volatile. */
    private final ReentrantLock writing = new ReentrantLock(true);

    /** Shared by readers, and taken alone to change the index, whose old files may then go. */
    private final ReentrantReadWriteLock files = new ReentrantReadWriteLock();

    /** It never goes back, so no file of a failed write is ever mistaken for a later one's. */
    private final AtomicLong timestamps;

    private final Journal.@Nullable End found;
    private final Set<Path> garbage = new LinkedHashSet<>();
    private @Nullable JournalWriter journal;
    private int copies;
    private volatile BlobReader reader;
    private volatile @Nullable FileSum newSchema;
    private volatile boolean recovered;
    private volatile boolean closed;

    private Commits(SaveFolder folder, SaveLock lock, SaveState state, boolean readOnly) {
        this.folder = folder;
        this.lock = lock;
        this.readOnly = readOnly;
        found = state.end();
        reader = new BlobReader(folder, state.index(), state.unwritten());
        timestamps = new AtomicLong(state.index().timestamp());
    }

    /** Opens a save, or makes one where there is nothing. One that is not writable is read-only. */
    static Commits open(Path path, boolean readOnly) {
        try {
            var folder = new SaveFolder(path);
            boolean exists = folder.holdsSave();
            if (exists) {
                // Refusing a HEAD comes before the lock, whose file might have to be made.
                folder.readHead();
            } else if (readOnly) {
                throw folder.notASave("nothing is there");
            }
            ZstdLibrary.load();
            Disk.createFolders(folder.path);
            boolean reading = readOnly || (exists && !folder.isWritable());
            SaveLock lock;
            try {
                lock = SaveLock.take(folder.path, !reading);
            } catch (AccessDeniedException e) {
                if (reading || !exists) {
                    throw e;
                }
                // A sandbox may refuse what the permissions allow.
                return open(path, true);
            }
            try {
                if (!reading && !folder.holdsSave()) {
                    SaveFiles.publish(folder.headFile, HeadFile.encode(Head.Pointer.EMPTY));
                }
                return new Commits(folder, lock, SaveState.read(folder), reading);
            } catch (IOException | RuntimeException e) {
                try (lock) {
                    throw e;
                }
            }
        } catch (IOException e) {
            throw SaveException.io(path, "open", e);
        }
    }

    /** Returns the index, whose files may go at any moment. Loading a slot makes a new one. */
    Index index() {
        requireOpen();
        return reader.index();
    }

    /** Reads from the last commit, which stays the last until that is done. */
    <T extends @Nullable Object> T read(Reading<T> reading) {
        files.readLock().lock();
        try {
            requireOpen();
            return reading.from(reader);
        } catch (IOException e) {
            throw SaveException.io(folder.path, "read", e);
        } finally {
            files.readLock().unlock();
        }
    }

    /** Copies the last commit, whose files stay until that is done, while others are made. */
    void copy(Copying copying) throws IOException {
        activity.readLock().lock();
        try {
            Change checkpoint;
            BlobReader pinned;
            writing.lock();
            try {
                checkpoint = index().checkpoint();
                pinned = reader;
                copies++;
            } finally {
                writing.unlock();
            }
            try {
                copying.copy(checkpoint, pinned);
            } finally {
                writing.lock();
                copies--;
                unlockWriting();
            }
        } finally {
            activity.readLock().unlock();
        }
    }

    /** Begins a transaction, which this thread must close. */
    Transaction begin() {
        activity.readLock().lock();
        try {
            recover();
            return new Transaction(this);
        } catch (RuntimeException | Error e) {
            activity.readLock().unlock();
            throw e;
        }
    }

    /** Waits for the commit under way. No other is made until the transaction ends. */
    void lockWriting() {
        writing.lock();
    }

    /** Ends a transaction, and removes what it replaced and what it wrote in vain. */
    void end(List<Path> unused, boolean locked) {
        try {
            if (!locked) {
                writing.lock();
            }
            garbage.addAll(unused);
            unlockWriting();
        } finally {
            activity.readLock().unlock();
        }
    }

    long nextTimestamp() {
        return timestamps.incrementAndGet();
    }

    /** Gives out only timestamps above one from now on. */
    void skipTimestamps(long upTo) {
        timestamps.accumulateAndGet(upTo, Math::max);
    }

    /** Makes the array when it is first needed, and returns its schema. */
    synchronized FileSum requireArray() throws IOException {
        FileSum schema = reader.index().schema();
        if (schema == null) {
            schema = newSchema != null ? newSchema : Staging.createArray(folder);
            newSchema = schema;
        }
        return schema;
    }

    /** Returns where the next commit goes, which may take a new journal. The caller is writing. */
    Journal.End prepareJournal() throws IOException {
        if (!journal().canAppend()) {
            checkpoint();
        }
        return journal().end();
    }

    /**
     * Makes a change the save. All the files that it names must be durable. The caller is writing.
     */
    void publish(List<Blob> logged, Change change) throws IOException {
        Index index = reader.index();
        FileSum oldMeta = index.metaFile();
        change.timestamp = timestamps.get();
        change.schema = index.schema() == null ? newSchema : null;
        journal().append(logged, change);
        files.writeLock().lock();
        try {
            for (Index.DataFile file : index.apply(change)) {
                if (file.timestamp() != journal().end().journal()) {
                    garbage.addAll(folder.pathsOf(file.timestamp(), file.fragment()));
                }
            }
        } finally {
            files.writeLock().unlock();
        }
        if (oldMeta != null && change.metaFile != null) {
            garbage.add(folder.meta.resolve(oldMeta.name()));
        }
    }

    /** Makes the last commit durable, if that is in doubt. The caller is writing. */
    void settle() throws IOException {
        if (journal().isInDoubt()) {
            checkpoint();
        }
    }

    /**
     * Starts a new journal if the old one has grown long, or with {@code always} if it holds any
     * commit. Returns the timestamp of the current one.
     */
    long renewJournal(boolean always) {
        try (Transaction transaction = begin()) {
            transaction.lock();
            if (journal().needsCheckpoint() || (always && journal().end().entries() > 1)) {
                checkpoint();
            }
            return journal().end().journal();
        } catch (IOException e) {
            throw SaveException.io(folder.path, "write", e);
        }
    }

    /** Makes the save hold something else altogether, in one step. */
    void replace(Replacement replacement) throws IOException {
        activity.writeLock().lock();
        writing.lock();
        try {
            recover();
            try {
                Change checkpoint = replacement.prepare();
                startJournal(checkpoint);
                var next = new BlobReader(folder, Index.of(checkpoint), Map.of());
                files.writeLock().lock();
                try {
                    reader = next;
                } finally {
                    files.writeLock().unlock();
                }
            } finally {
                listGarbage();
            }
        } finally {
            unlockWriting();
            activity.writeLock().unlock();
        }
    }

    /** Throws unless the save is open and may be written to. */
    void requireWritable() {
        requireOpen();
        if (readOnly) {
            throw SaveException.io(folder.path, "write", new IOException("it is read-only"));
        }
    }

    private void checkpoint() throws IOException {
        long old = journal().end().journal();
        startJournal(reader.index().checkpoint());
        if (old != 0 && reader.index().file(old) == null) {
            garbage.add(folder.journal(old));
        }
    }

    private void startJournal(Change checkpoint) throws IOException {
        checkpoint.timestamp = nextTimestamp();
        journal().start(checkpoint.timestamp, checkpoint);
    }

    private JournalWriter journal() {
        return Objects.requireNonNull(journal);
    }

    private void recover() {
        requireWritable();
        if (recovered) {
            return;
        }
        writing.lock();
        try {
            if (!recovered) {
                resumeOrMigrate();
                journal().trimHead();
                listGarbage();
                Index index = reader.index();
                if (index.schema() != null) {
                    folder.restoreEmpties(index.fragments().values());
                }
                recovered = true;
            }
        } catch (IOException e) {
            throw SaveException.io(folder.path, "write", e);
        } finally {
            unlockWriting();
        }
    }

    /** A migration adds files that format 1 ignores, and then HEAD changes in one step. */
    private void resumeOrMigrate() throws IOException {
        if (journal == null) {
            journal = new JournalWriter(folder);
        }
        if (journal.canAppend()) {
            return;
        }
        if (found != null) {
            // What a killed writer left may be impossible to delete for now.
            for (var left : List.of(folder.journals(), SaveFolder.stamped(folder.fragments))) {
                skipTimestamps(
                        left.isEmpty()
                                ? 0
                                : Math.min(left.lastKey(), ChangeCodec.MAX_TIMESTAMP / 2));
            }
            journal.resume(found);
            return;
        }
        for (var values : reader.unwritten().entrySet()) {
            SaveFiles.writeDurably(folder.journal(values.getKey()), values.getValue());
        }
        checkpoint();
        reader = new BlobReader(folder, reader.index(), Map.of());
    }

    /** No transaction may have files under way. */
    private void listGarbage() throws IOException {
        newSchema = null;
        garbage.clear();
        garbage.addAll(folder.leftovers(reader.index(), journal().end().journal()));
    }

    /** What cannot be deleted, as on Windows while a scanner reads it, waits for the next time. */
    private void unlockWriting() {
        try {
            if (copies == 0 && journal != null && !journal.isInDoubt()) {
                garbage.removeIf(Disk::tryDeleteTree);
            }
        } finally {
            writing.unlock();
        }
    }

    private void requireOpen() {
        if (closed) {
            throw new IllegalStateException("The save " + folder.path + " is closed");
        }
    }

    /** Waits for the transactions, the copies and the reads under way. */
    @Override
    public void close() {
        activity.writeLock().lock();
        writing.lock();
        files.writeLock().lock();
        try {
            if (!closed) {
                closed = true;
                try (lock;
                        var _ = journal) {
                    journal = null;
                }
            }
        } catch (IOException e) {
            throw SaveException.io(folder.path, "close", e);
        } finally {
            files.writeLock().unlock();
            writing.unlock();
            activity.writeLock().unlock();
        }
    }
}
