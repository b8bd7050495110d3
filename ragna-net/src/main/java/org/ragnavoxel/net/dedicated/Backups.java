package org.ragnavoxel.net.dedicated;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import org.ragnavoxel.core.internal.os.Disk;

/** Makes backups on a thread, one at a time. A folder of a backup's name is always a whole one. */
final class Backups {
    private static final String AUTOMATIC = "auto-";
    private static final String UNFINISHED = ".unfinished";
    private static final DateTimeFormatter TIME =
            DateTimeFormatter.ofPattern("yyyy-MM-dd_HH-mm-ss-SSS", Locale.ROOT)
                    .withZone(ZoneOffset.UTC);

    private final Path folder;
    private final Consumer<Path> writer;
    private volatile CompletableFuture<?> last = CompletableFuture.completedFuture(true);

    Backups(Path folder, Consumer<Path> writer) {
        this.folder = folder;
        this.writer = writer;
    }

    /**
     * Starts a backup after those under way. Any thread may call it, as that of a scene's save
     * does.
     *
     * @param kept for an automatic one, how many of those stay; else 0
     */
    synchronized CompletableFuture<Path> start(int kept) {
        CompletableFuture<Path> made =
                last.thenApplyAsync(
                        _ -> make(kept),
                        task -> Thread.ofPlatform().name("ragna-backup").start(task));
        last = made.handle((_, _) -> true);
        return made;
    }

    void await() {
        last.join();
    }

    private Path make(int kept) {
        Path draft = folder.resolve(UNFINISHED);
        try {
            Disk.createFolders(folder);
            Disk.tryDeleteTree(draft);
            writer.accept(draft);
            Path whole = folder.resolve((kept > 0 ? AUTOMATIC : "") + TIME.format(Instant.now()));
            Files.move(draft, whole);
            Disk.syncFolder(folder);
            if (kept > 0) {
                prune(whole, kept);
            }
            return whole;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        } finally {
            Disk.tryDeleteTree(draft);
        }
    }

    private void prune(Path newest, int kept) throws IOException {
        List<Path> old =
                Disk.names(folder).stream()
                        .filter(name -> name.matches(AUTOMATIC + "\\d{4}-\\d\\d-\\d\\d_[\\d-]{12}"))
                        .sorted(Comparator.reverseOrder())
                        .map(folder::resolve)
                        .filter(backup -> !backup.equals(newest))
                        .skip(kept - 1L)
                        .toList();
        for (Path backup : old) {
            Disk.deleteTree(Files.move(backup, folder.resolve(UNFINISHED)));
        }
    }
}
