package org.ragnavoxel.storage;

import java.io.IOException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.ragnavoxel.core.internal.os.Disk;
import org.ragnavoxel.core.internal.os.UserFolders;
import org.ragnavoxel.storage.internal.codec.Blob;
import org.ragnavoxel.storage.internal.codec.MetaCodec;
import org.ragnavoxel.storage.internal.tiledb.ChunkArray;
import org.ragnavoxel.voxel.chunks.WorldMeta;

/**
 * A scratch array that TileDB works in, whose files are then moved into the save. TileDB takes only
 * short paths in ASCII on every system, so it is never given the save's own array. For one thread.
 */
final class Staging implements AutoCloseable {
    static final String PREFIX = "staging-";

    /** TileDB's own names take the rest of what the system allows. */
    private static final int MAX_PATH_LENGTH = Disk.WINDOWS ? 110 : 800;

    /** Only a killed process leaves an array in the cache for this long. */
    private static final Duration ABANDONED = Duration.ofHours(1);

    private final Path root;
    private final Path folder;
    private final ChunkArray array;

    private Staging(Path parent) throws IOException {
        root = Files.createTempDirectory(parent, PREFIX);
        folder = root.resolve("a");
        array = new ChunkArray(folder);
    }

    /** Stages inside a save if TileDB can take its path, so that a move is only a rename. */
    private static Staging near(SaveFolder save) throws IOException {
        return isPlain(save.path.toString()) ? new Staging(save.path) : inCache();
    }

    private static Staging inCache() throws IOException {
        Path cache = UserFolders.cache(Staging::isPlain);
        long longAgo = Instant.now().minus(ABANDONED).toEpochMilli();
        for (Path other : Disk.entries(cache)) {
            if (other.getFileName().toString().startsWith(PREFIX)
                    && other.toFile().lastModified() < longAgo) {
                Disk.tryDeleteTree(other);
            }
        }
        return new Staging(cache);
    }

    private static boolean isPlain(String path) {
        return path.length() <= MAX_PATH_LENGTH
                && !path.startsWith("\\\\")
                && path.chars().allMatch(c -> c >= ' ' && c <= '~');
    }

    /** Makes a save's array, durably, and returns its schema. */
    static FileSum createArray(SaveFolder save) throws IOException {
        try (Staging staging = near(save)) {
            staging.array.create();
            save.createArrayFolders();
            return staging.deliverFile(save.schema);
        }
    }

    /** Writes a durable fragment into a save's array. */
    static Fragment writeFragment(
            SaveFolder save, FileSum schema, long timestamp, Map<Blob.Cell, List<Blob>> cells)
            throws IOException {
        try (Staging staging = near(save)) {
            staging.mirror(save, schema);
            staging.array.write(timestamp, cells);
            Path written = staging.onlyEntryFor(save.fragments);
            long blobBytes =
                    cells.values().stream().flatMap(List::stream).mapToLong(Blob::length).sum();
            Fragment fragment = Fragment.of(written, cells.size(), blobBytes);
            // TileDB marks a fragment as complete once it has synced its files.
            staging.onlyEntryFor(save.commits);
            Path target = save.fragments.resolve(fragment.name());
            try {
                move(written, target);
                Disk.syncFolder(target);
                Files.createFile(save.commitFile(fragment.name()));
            } catch (IOException e) {
                Disk.tryDeleteTree(target);
                throw e;
            }
            return fragment;
        }
    }

    /** Writes a durable file of metadata into a save's array. */
    static FileSum writeWorld(SaveFolder save, FileSum schema, long timestamp, WorldMeta world)
            throws IOException {
        try (Staging staging = near(save)) {
            staging.mirror(save, schema);
            staging.array.writeMeta(timestamp, Format1.WORLD_KEY, MetaCodec.encode(world));
            return staging.deliverFile(save.meta);
        }
    }

    /** Reads a file of metadata, and leaves its save as it is. */
    static Map<String, byte[]> readMeta(Path file, long timestamp) throws IOException {
        try (Staging staging = inCache()) {
            staging.array.create();
            Files.write(
                    staging.folder.resolve("__meta").resolve(file.getFileName()),
                    SaveFiles.readAll(file));
            return staging.array.readMeta(timestamp);
        }
    }

    /** A fragment names its schema's file, so the scratch array must have the save's own. */
    private void mirror(SaveFolder save, FileSum schema) throws IOException {
        String problem = schema.problemIn(save.schema);
        if (problem != null) {
            throw SaveException.damaged(save.path, problem);
        }
        for (Path inner : List.of(save.schema, save.fragments, save.commits, save.meta)) {
            Files.createDirectories(folder.resolve(inner.getFileName()));
        }
        Files.write(
                folder.resolve(save.schema.getFileName()).resolve(schema.name()),
                SaveFiles.readAll(save.schema.resolve(schema.name())));
    }

    private FileSum deliverFile(Path target) throws IOException {
        Path file = onlyEntryFor(target);
        SaveFiles.copyDurably(file, target.resolve(file.getFileName()));
        Disk.syncFolder(target);
        return FileSum.of(target, file.getFileName().toString());
    }

    /** Returns what TileDB has written to the folder that stands for one of the save's. */
    private Path onlyEntryFor(Path target) throws IOException {
        Path twin = folder.resolve(target.getFileName());
        List<String> names =
                Disk.names(twin).stream().filter(name -> name.matches("__[0-9].*")).toList();
        if (names.size() != 1) {
            throw new IOException("TileDB left %s in %s, not one entry".formatted(names, twin));
        }
        return twin.resolve(names.getFirst());
    }

    private static void move(Path fragment, Path target) throws IOException {
        try {
            Files.move(fragment, target, StandardCopyOption.ATOMIC_MOVE);
        } catch (FileSystemException _) {
            // The save is on another volume, or on Windows another program has a file open.
            Files.createDirectory(target);
            for (String name : FileSum.plainNames(fragment)) {
                SaveFiles.copyDurably(fragment.resolve(name), target.resolve(name));
            }
        }
    }

    @Override
    public void close() {
        Disk.tryDeleteTree(root);
    }
}
