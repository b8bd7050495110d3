package org.ragnavoxel.core.internal.os;

import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.IOException;
import java.nio.channels.AsynchronousFileChannel;
import java.nio.file.DirectoryIteratorException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.locks.LockSupport;

/**
 * What the engine asks of a file system besides reading and writing. An interrupt ends none of it,
 * which is why nothing here uses a {@code FileChannel}.
 */
public final class Disk {
    public static final boolean WINDOWS = System.getProperty("os.name", "").startsWith("Windows");

    private static final Duration PATIENCE = Duration.ofSeconds(3);
    private static final Duration PAUSE = Duration.ofMillis(20);

    /** Something to do with a file. */
    public interface Action<T> {
        T run() throws IOException;
    }

    private Disk() {}

    /** Returns the entries of a folder in order, and none if it is missing. */
    public static List<Path> entries(Path folder) throws IOException {
        List<Path> paths = new ArrayList<>();
        try (var entries = Files.newDirectoryStream(folder)) {
            entries.forEach(paths::add);
        } catch (NoSuchFileException _) {
            return List.of();
        } catch (DirectoryIteratorException e) {
            throw new IOException("Cannot list " + folder, e);
        }
        paths.sort(null);
        return paths;
    }

    /** The same, as names. */
    public static List<String> names(Path folder) throws IOException {
        return entries(folder).stream().map(entry -> entry.getFileName().toString()).toList();
    }

    public static void deleteTree(Path path) throws IOException {
        if (Files.isDirectory(path, LinkOption.NOFOLLOW_LINKS)) {
            for (Path entry : entries(path)) {
                deleteTree(entry);
            }
        }
        Files.deleteIfExists(path);
    }

    /** Deletes what it can and returns whether that was all. The rest is left for a later time. */
    public static boolean tryDeleteTree(Path path) {
        try {
            deleteTree(path);
            return true;
        } catch (IOException e) {
            System.getLogger(Disk.class.getName())
                    .log(System.Logger.Level.DEBUG, "Cannot delete " + path, e);
            return false;
        }
    }

    /** Makes a file's content survive a power cut. */
    public static void syncFile(Path file) throws IOException {
        try (var channel =
                patiently(() -> AsynchronousFileChannel.open(file, WINDOWS ? WRITE : READ))) {
            channel.force(true);
        }
    }

    /** Makes the names in a folder survive a power cut. Windows has no way to. */
    public static void syncFolder(Path folder) throws IOException {
        if (!WINDOWS) {
            syncFile(folder);
        }
    }

    /** Makes a folder and those above it, durably. */
    public static void createFolders(Path folder) throws IOException {
        Path parent = folder.getParent();
        if (parent != null && !Files.isDirectory(folder)) {
            createFolders(parent);
            Files.createDirectories(folder);
            syncFolder(parent);
        }
    }

    /** Renames a file in one step, in place of any that has the new name. */
    public static void rename(Path from, Path to) throws IOException {
        try {
            patiently(() -> Files.move(from, to, StandardCopyOption.ATOMIC_MOVE));
        } catch (FileSystemException e) {
            if (!WINDOWS || e instanceof NoSuchFileException) {
                throw e;
            }
            throw new IOException(to + " is read-only, or another program keeps it open", e);
        }
    }

    /**
     * Tries for some seconds on Windows, where a virus scanner or a sync client that reads a file
     * keeps others from changing it.
     */
    public static <T> T patiently(Action<T> action) throws IOException {
        long start = System.nanoTime();
        while (true) {
            try {
                return action.run();
            } catch (FileSystemException e) {
                if (!WINDOWS
                        || e instanceof NoSuchFileException
                        || System.nanoTime() - start > PATIENCE.toNanos()) {
                    throw e;
                }
                pause();
            }
        }
    }

    /** Waits a moment for another process. */
    static void pause() {
        boolean interrupted = Thread.interrupted();
        LockSupport.parkNanos(PAUSE.toNanos());
        if (interrupted) {
            Thread.currentThread().interrupt();
        }
    }
}
