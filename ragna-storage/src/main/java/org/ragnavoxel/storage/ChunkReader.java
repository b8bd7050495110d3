package org.ragnavoxel.storage;

import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.core.jobs.JobSystem;
import org.ragnavoxel.storage.internal.codec.FormatException;
import org.ragnavoxel.storage.internal.codec.RecentChunks;
import org.ragnavoxel.storage.internal.codec.StoredVoxels;
import org.ragnavoxel.voxel.ChunkCoord;
import org.ragnavoxel.voxel.Units;
import org.ragnavoxel.voxel.VoxelVolume;
import org.ragnavoxel.voxel.chunks.Chunk;
import org.ragnavoxel.voxel.chunks.WorldMeta;

/** Reads and decodes a save's chunks. Thread-safe. */
final class ChunkReader {
    private static final long COARSE_BYTES = 32 << 20;

    /** A bulk read holds this many decoded chunks for each thread. */
    private static final int CHUNKS_A_THREAD = 4;

    private record Version(ChunkEntry entry, StoredVoxels voxels) {}

    private final Commits commits;
    private final Baselines baselines;
    private final Supplier<@Nullable WorldMeta> world;

    /** The far rings and the far terrain ask for the same chunk at level after level. */
    private final RecentChunks<Version> coarse =
            new RecentChunks<>(COARSE_BYTES, kept -> kept.voxels.bytes());

    /** Makes a reader that gives the ids of a world's palette. */
    ChunkReader(Commits commits, Baselines baselines, Supplier<@Nullable WorldMeta> world) {
        this.commits = commits;
        this.baselines = baselines;
        this.world = world;
    }

    /** Returns null if nothing is stored. */
    @Nullable VoxelVolume read(ChunkCoord coord, int level) {
        Version version = level < Units.BRICK_LEVEL ? load(coord) : loadCoarse(coord, level);
        if (version == null) {
            return null;
        }
        StoredVoxels stored = version.voxels;
        if (level < stored.finestLevel()) {
            return Chunk.of(decode(stored, stored.finestLevel())).atLevel(level);
        }
        VoxelVolume cells = decode(stored, level);
        if (level == stored.finestLevel() && stored.isWhole()) {
            baselines.noteCells(coord, cells, version.entry);
        }
        return cells;
    }

    /** Returns a chunk in all its detail, or null if nothing is stored. */
    @Nullable Chunk read(ChunkCoord coord) {
        Version version = load(coord);
        return version == null
                ? null
                : Chunk.of(decode(version.voxels, version.voxels.finestLevel()));
    }

    /** Hands over the chunks that pass a test, in the order in which they lie on the disk. */
    void readMany(Predicate<ChunkCoord> wanted, Consumer<Chunk> receiver) {
        Objects.requireNonNull(receiver, "receiver");
        Comparator<Extent> onDisk =
                Comparator.comparingLong(Extent::file).thenComparingLong(Extent::offset);
        List<ChunkCoord> coords =
                commits.index().chunks(_ -> true).entrySet().stream()
                        .filter(entry -> wanted.test(entry.getKey()))
                        .sorted(
                                Comparator.comparing(
                                        entry -> entry.getValue().chain().getFirst(), onDisk))
                        .map(Map.Entry::getKey)
                        .toList();
        JobSystem jobs = JobSystem.global();
        int window = CHUNKS_A_THREAD * (jobs.workers() + 1);
        for (int from = 0; from < coords.size(); from += window) {
            List<ChunkCoord> some = coords.subList(from, Math.min(coords.size(), from + window));
            var chunks = new @Nullable Chunk[some.size()];
            jobs.parallelFor(chunks.length, 1, i -> chunks[i] = read(some.get(i)));
            for (Chunk chunk : chunks) {
                if (chunk != null) {
                    receiver.accept(chunk);
                }
            }
        }
    }

    void clear() {
        coarse.clear();
    }

    private @Nullable Version loadCoarse(ChunkCoord coord, int level) {
        ChunkEntry entry = commits.index().chunk(coord);
        Version known = coarse.get(coord);
        if (entry != null
                && known != null
                && known.entry.version().equals(entry.version())
                && known.voxels.finestLevel() <= level) {
            return known;
        }
        Version version = load(coord);
        if (version != null) {
            coarse.put(coord, new Version(version.entry, version.voxels.from(level)));
        }
        return version;
    }

    private @Nullable Version load(ChunkCoord coord) {
        return commits.<@Nullable Version>read(
                reader -> {
                    ChunkEntry entry = reader.index().chunk(coord);
                    return entry == null ? null : new Version(entry, reader.chunk(coord, entry));
                });
    }

    private VoxelVolume decode(StoredVoxels stored, int level) {
        WorldMeta meta = world.get();
        return BlobReader.decode(
                commits.folder.path,
                ChunkEntry.describe(stored.coord()),
                () -> {
                    if (meta == null) {
                        throw new FormatException("the save has no palette");
                    }
                    return stored.decode(level, meta.palette());
                });
    }
}
