package org.ragnavoxel.storage;

import static java.nio.file.StandardOpenOption.APPEND;
import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.Closeable;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.channels.AsynchronousFileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.core.internal.os.Disk;
import org.ragnavoxel.storage.internal.codec.Blob;

/**
 * Publishes commits, for one thread at a time. It renames nothing, since Windows refuses that while
 * another program reads a file, and it keeps its files open, so that none can shut it out.
 */
final class JournalWriter implements Closeable {
    /** A new checkpoint is due after this much, or after as much as the last one took. */
    private static final long LEAST_TAIL_BYTES = 4 << 20;

    private static final System.Logger LOG = System.getLogger(JournalWriter.class.getName());

    private final SaveFolder folder;
    private final AsynchronousFileChannel headFile;
    private Journal.End end = Journal.End.NONE;
    private @Nullable Appender appender;
    private boolean inDoubt;

    /** The stream writes and the channel does the rest, since an interrupt closes neither. */
    private record Appender(AsynchronousFileChannel channel, OutputStream out)
            implements Closeable {
        static Appender open(Path file) throws IOException {
            var channel = AsynchronousFileChannel.open(file, CREATE, WRITE);
            try {
                return new Appender(channel, Files.newOutputStream(file, APPEND));
            } catch (IOException e) {
                try (channel) {
                    throw e;
                }
            }
        }

        void append(byte[] bytes) throws IOException {
            SaveFiles.write(out, bytes);
            channel.force(false);
        }

        void cutTo(long bytes) throws IOException {
            channel.truncate(bytes).force(true);
        }

        @Override
        public void close() throws IOException {
            try (channel) {
                out.close();
            }
        }
    }

    JournalWriter(SaveFolder folder) throws IOException {
        this.folder = folder;
        headFile = Disk.patiently(() -> AsynchronousFileChannel.open(folder.headFile, WRITE));
    }

    /** Goes on with a journal, and makes durable what a killed writer may not have. */
    void resume(Journal.End found) throws IOException {
        headFile.force(true);
        Disk.syncFolder(folder.path);
        end = found;
        if (found.journal() != 0) {
            try {
                appender = Appender.open(folder.journal(found.journal()));
                appender.cutTo(found.bytes());
            } catch (IOException e) {
                abandon(e);
            }
        }
    }

    Journal.End end() {
        return end;
    }

    /** If not, the next commit needs a new journal. */
    boolean canAppend() {
        return appender != null;
    }

    /**
     * Returns whether the disk may hold a commit that failed, or lack one that was found there. No
     * file may be deleted until a new journal has settled that.
     */
    boolean isInDoubt() {
        return inDoubt;
    }

    boolean needsCheckpoint() {
        return end.bytes() - end.checkpointBytes()
                > Math.max(LEAST_TAIL_BYTES, end.checkpointBytes());
    }

    /** Makes a commit durable, with one sync. */
    void append(List<Blob> blobs, Change change) throws IOException {
        Appender file = Objects.requireNonNull(appender);
        byte[] bytes = Journal.encode(end, blobs, change);
        try {
            file.append(bytes);
        } catch (IOException e) {
            try {
                file.cutTo(end.bytes());
            } catch (IOException another) {
                abandon(another);
            }
            throw e;
        }
        end = end.after(bytes.length);
        try {
            writeHead(end);
        } catch (IOException e) {
            // The commit counts without it. HEAD only tells a damaged journal from an unfinished
            // one.
            LOG.log(System.Logger.Level.WARNING, "Cannot update " + folder.headFile, e);
        }
    }

    /** Makes a new journal the save, which holds a checkpoint. */
    void start(long timestamp, Change checkpoint) throws IOException {
        Path file = folder.journal(timestamp);
        var empty = new Journal.End(timestamp, 0, 0, 0);
        byte[] bytes = Journal.encode(empty, List.of(), checkpoint);
        Appender next = Appender.open(file);
        try {
            next.cutTo(0);
            next.append(bytes);
            Disk.syncFolder(folder.path);
        } catch (IOException e) {
            try (next) {
                throw e;
            } finally {
                Disk.tryDeleteTree(file);
            }
        }
        closeAppender();
        appender = next;
        try {
            writeHead(empty.after(bytes.length));
            headFile.force(true);
        } catch (IOException e) {
            abandon(e);
            throw e;
        }
        end = empty.after(bytes.length);
        inDoubt = false;
    }

    /** Cuts off what is left of a HEAD of format 1. */
    void trimHead() throws IOException {
        headFile.truncate(HeadFile.encode(end.head()).length);
    }

    /** HEAD is smaller than a sector, which a disk writes whole or not at all. */
    private void writeHead(Journal.End at) throws IOException {
        try (var out = Files.newOutputStream(folder.headFile, WRITE)) {
            out.write(HeadFile.encode(at.head()));
        }
    }

    private void abandon(IOException cause) {
        LOG.log(
                System.Logger.Level.DEBUG,
                "The save " + folder.path + " needs a new journal",
                cause);
        inDoubt = true;
        closeAppender();
    }

    private void closeAppender() {
        try (var _ = appender) {
            appender = null;
        } catch (IOException e) {
            LOG.log(System.Logger.Level.DEBUG, "A journal did not close", e);
        }
    }

    @Override
    public void close() throws IOException {
        closeAppender();
        headFile.close();
    }
}
