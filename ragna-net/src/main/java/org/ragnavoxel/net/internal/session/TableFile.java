package org.ragnavoxel.net.internal.session;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.lang.System.Logger.Level;
import java.nio.file.Path;
import java.util.SortedMap;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.core.internal.os.Disk;
import org.ragnavoxel.core.internal.os.WholeFile;
import org.ragnavoxel.net.internal.text.TextFile;

/**
 * A file of lines that each hold a key, a space and a value. With no path it lives in memory. One
 * thread changes it, and any may write it.
 */
final class TableFile {
    private static final System.Logger LOG = System.getLogger(TableFile.class.getName());

    final SortedMap<String, String> entries = new ConcurrentSkipListMap<>();
    private final @Nullable Path file;
    private final String heading;
    private final AtomicBoolean writeIsDue = new AtomicBoolean();
    private CompletableFuture<?> writing = CompletableFuture.completedFuture(true);

    TableFile(@Nullable Path file, String heading) {
        this.file = file;
        this.heading = heading;
    }

    /** Reads the file, with each key and value in the form that a function gives or refuses. */
    void read(UnaryOperator<String> keys, UnaryOperator<String> values) throws IOException {
        if (file == null) {
            return;
        }
        entries.clear();
        for (TextFile.Line line : TextFile.read(file)) {
            String[] parts = line.text().split("\\s+", 2);
            try {
                entries.put(keys.apply(parts[0]), values.apply(parts.length > 1 ? parts[1] : ""));
            } catch (IllegalArgumentException e) {
                throw line.error(e.getMessage());
            }
        }
    }

    synchronized void write() throws IOException {
        if (file != null) {
            var text = new StringBuilder("# " + heading + "\n");
            entries.forEach(
                    (key, value) -> text.append(key).append(' ').append(value).append('\n'));
            Disk.createFolders(file.toAbsolutePath().resolveSibling(""));
            WholeFile.write(file, out -> out.write(text.toString().getBytes(UTF_8)));
        }
    }

    /** Writes on another thread, once for all changes that come meanwhile. */
    void writeSoon() {
        if (file != null && !writeIsDue.getAndSet(true)) {
            writing = writing.thenRunAsync(this::writeOrLog, Thread::startVirtualThread);
        }
    }

    void awaitWritten() {
        writing.join();
    }

    private void writeOrLog() {
        writeIsDue.set(false);
        try {
            write();
        } catch (IOException e) {
            LOG.log(Level.WARNING, file + " could not be written: " + e);
        }
    }
}
