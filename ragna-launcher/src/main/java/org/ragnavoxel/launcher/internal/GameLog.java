package org.ragnavoxel.launcher.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The log file of one run. It is unbuffered, so that it is whole after a crash. Any thread may
 * write to it, and a disk that refuses never stops the game.
 */
final class GameLog implements AutoCloseable {
    static final int KEPT_RUNS = 10;

    /** Past this, a run adds nothing but its failure. */
    static final int MAX_BYTES = 4 << 20;

    private static final String NAME = "\\d{8}-\\d{6}-\\d+\\.log";

    private final @Nullable Path file;
    private final PrintStream out;
    private long room = MAX_BYTES;

    private GameLog(@Nullable Path file, OutputStream out) {
        this.file = file;
        this.out = new PrintStream(out, true, UTF_8);
    }

    /**
     * Opens the log of a process in the first folder that can be written, and deletes old ones.
     *
     * @param resume whether to add to the log that the process has already begun
     */
    static GameLog open(List<Path> folders, long pid, boolean resume) {
        String ending = "-" + pid + ".log";
        String now =
                LocalDateTime.now(ZoneId.systemDefault())
                        .format(DateTimeFormatter.ofPattern("uuuuMMdd-HHmmss"));
        for (Path folder : folders) {
            try {
                List<Path> earlier = newestFirst(Files.createDirectories(folder));
                Path file =
                        earlier.stream()
                                .filter(log -> resume && log.toString().endsWith(ending))
                                .findFirst()
                                .orElse(folder.resolve(now + ending));
                // A stream from Files would close when a thread that writes to it is interrupted.
                var log = new GameLog(file, new FileOutputStream(file.toFile(), true));
                if (!resume) {
                    earlier.stream().skip(KEPT_RUNS - 1).forEach(old -> old.toFile().delete());
                }
                return log;
            } catch (IOException _) {
                // The next folder may do.
            }
        }
        return new GameLog(null, OutputStream.nullOutputStream());
    }

    /** Returns the file, unless none could be written. */
    Optional<Path> file() {
        return Optional.ofNullable(file);
    }

    synchronized void add(String text) {
        if (room > 0) {
            room -= text.getBytes(UTF_8).length;
            out.print(room > 0 ? text : "\nThe log is full, and takes only a failure from here.\n");
        }
    }

    synchronized void addFailure(String text) {
        out.print("\nThe game failed.\n" + text);
    }

    @Override
    public void close() {
        out.close();
    }

    private static List<Path> newestFirst(Path folder) throws IOException {
        try (var files = Files.list(folder)) {
            return files.filter(file -> file.getFileName().toString().matches(NAME))
                    .sorted(Comparator.reverseOrder())
                    .toList();
        }
    }
}
