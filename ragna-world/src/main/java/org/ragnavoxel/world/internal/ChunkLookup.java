package org.ragnavoxel.world.internal;

import java.util.Arrays;
import java.util.Map;
import java.util.OptionalInt;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.cells.internal.Cells;
import org.ragnavoxel.voxel.ChunkCoord;
import org.ragnavoxel.voxel.Palette;
import org.ragnavoxel.voxel.Region;
import org.ragnavoxel.voxel.Units;
import org.ragnavoxel.voxel.VolumeBuilder;
import org.ragnavoxel.voxel.VoxelVolume;
import org.ragnavoxel.voxel.chunks.Chunk;
import org.ragnavoxel.voxel.query.VoxelFilter;
import org.ragnavoxel.world.LiquidOverlay;

/**
 * Finds the best that is known of a chunk: its buffered voxels, its edit, what is loaded, or its
 * classification. Answers are cached by place, so a read of a voxel needs no hash map. Several
 * threads may read at once while the world does not change.
 */
public final class ChunkLookup {
    /**
     * What is known of a chunk.
     *
     * @param cells null if it is uniform or unknown
     * @param uniformId MIXED unless it is uniform
     */
    record Entry(
            int x,
            int y,
            int z,
            @Nullable VoxelVolume cells,
            int level,
            int uniformId,
            @Nullable OpenChunk open) {}

    private record Fill(int level, int id) {}

    private static final int MOST_CLASSES = 1 << 15;

    /** The cache has a slot for each chunk of a box of 8 × 4 × 8, which repeats. */
    private final @Nullable Entry[] cache = new @Nullable Entry[256];

    /** Uniform chunks at the origin, whose blocks all others of their kind share. */
    private final Map<Fill, VoxelVolume> uniform = new ConcurrentHashMap<>();

    /**
     * What the source has said of chunks that no ring holds. Each search asks for dozens under it.
     */
    private final Map<ChunkCoord, Integer> classes = new ConcurrentHashMap<>();

    private final ChangedChunks changed;
    private final LoadedChunks loaded;
    private final Function<ChunkCoord, @Nullable OpenChunk> open;
    private final Palette palette;
    private boolean anyCached;

    /** Null while no liquid moves. */
    public @Nullable LiquidOverlay overlay;

    ChunkLookup(
            ChangedChunks changed,
            LoadedChunks loaded,
            Function<ChunkCoord, @Nullable OpenChunk> open) {
        this.changed = changed;
        this.loaded = loaded;
        this.open = open;
        palette = changed.cells().palette();
    }

    /** Drops the cached answers, after anything that they come from has changed. */
    public void forget() {
        if (anyCached) {
            anyCached = false;
            Arrays.fill(cache, null);
        }
    }

    /** Asks the source about a chunk again, since it may have changed. */
    public void forgetClass(ChunkCoord coord) {
        classes.remove(coord);
    }

    /** Returns a voxel's id, that of the cell around it, or air if nothing is known. */
    public int voxelAt(int x, int y, int z) {
        int stored = storedAt(x, y, z);
        return overlay == null ? stored : overlay.voxelAt(x, y, z, stored);
    }

    /** Returns what {@link #anyDetail} does, with moving liquid if a filter can see that. */
    public @Nullable VoxelVolume chunkAt(int x, int y, int z, VoxelFilter filter) {
        VoxelVolume stored = anyDetail(x, y, z);
        return overlay == null || filter == VoxelFilter.SOLID || filter == VoxelFilter.OPAQUE
                ? stored
                : overlay.chunkAt(new ChunkCoord(x, y, z), stored);
    }

    int storedAt(int x, int y, int z) {
        Entry entry = entry(x >> Units.CHUNK_LEVEL, y >> Units.CHUNK_LEVEL, z >> Units.CHUNK_LEVEL);
        VoxelVolume cells = entry.cells;
        if (cells == null) {
            return Math.max(entry.uniformId, Palette.AIR);
        }
        int i = x >> entry.level;
        int j = y >> entry.level;
        int k = z >> entry.level;
        return entry.open != null
                ? entry.open.get(i, j, k, cells.grid())
                : cells.grid().block(i >> 6, j >> 6, k >> 6).get(i, j, k);
    }

    /** Returns whether the source has failed to make a voxel, so that it reads as a coarse cell. */
    public boolean isRough(int x, int y, int z) {
        var _ = storedAt(x, y, z);
        Entry entry = entry(x >> Units.CHUNK_LEVEL, y >> Units.CHUNK_LEVEL, z >> Units.CHUNK_LEVEL);
        int shift = entry.level + Units.BLOCK_LEVEL;
        return entry.cells != null && !entry.cells.grid().has(x >> shift, y >> shift, z >> shift);
    }

    /** Returns the level at which a chunk is known, or nothing. A uniform one is known in full. */
    public OptionalInt levelOf(int x, int y, int z) {
        Entry entry = entry(x, y, z);
        return entry.cells == null && entry.uniformId == VoxelVolume.MIXED
                ? OptionalInt.empty()
                : OptionalInt.of(entry.level);
    }

    /** Returns the cells at any level, or null for air and for what is unknown. */
    public @Nullable VoxelVolume anyDetail(int x, int y, int z) {
        Entry entry = entry(x, y, z);
        if (entry.open != null) {
            return forQueries(entry.open.chunk().voxels());
        }
        return entry.uniformId > Palette.AIR
                ? filled(new ChunkCoord(x, y, z), Units.BLOCK_LEVEL, entry.uniformId)
                : entry.cells;
    }

    Entry entry(int x, int y, int z) {
        int slot = (x & 7) | ((z & 7) << 3) | ((y & 3) << 6);
        Entry entry = cache[slot];
        if (entry == null || entry.x != x || entry.y != y || entry.z != z) {
            entry = find(new ChunkCoord(x, y, z));
            cache[slot] = entry;
            anyCached = true;
        }
        return entry;
    }

    boolean hasFullDetail(ChunkCoord coord) {
        return changed.coarse(coord) == null
                && (inMemory(coord) != null || uniformId(coord) != VoxelVolume.MIXED);
    }

    /** Returns a chunk as it was last published, if it is at hand in full detail. */
    @Nullable Chunk fullDetail(ChunkCoord coord) {
        if (changed.coarse(coord) != null) {
            return null;
        }
        Supplier<Chunk> chunk = loadedChunk(coord);
        chunk = chunk != null ? chunk : uniformChunk(coord, uniformId(coord));
        return chunk == null ? null : chunk.get();
    }

    /** The same without asking the source, and with a uniform chunk left for any thread to make. */
    @Nullable Supplier<Chunk> loadedChunk(ChunkCoord coord) {
        Chunk held = changed.held(coord);
        if (held != null) {
            return () -> held;
        }
        VoxelVolume cells = loaded.fullDetail(coord);
        return cells != null ? () -> Chunk.of(cells) : uniformChunk(coord, loaded.uniformId(coord));
    }

    private @Nullable Supplier<Chunk> uniformChunk(ChunkCoord coord, int id) {
        int level = changed.cells().finestLevel();
        return id == VoxelVolume.MIXED ? null : () -> Chunk.of(filled(coord, level, id));
    }

    /** Returns a chunk's cells in full detail, or null if it has none in memory. */
    @Nullable VoxelVolume inMemory(ChunkCoord coord) {
        Chunk held = changed.held(coord);
        return held != null ? held.voxels() : loaded.fullDetail(coord);
    }

    private Entry find(ChunkCoord coord) {
        OpenChunk buffered = open.apply(coord);
        Chunk chunk = buffered != null ? buffered.published() : changed.held(coord);
        chunk = chunk != null ? chunk : changed.coarse(coord);
        VoxelVolume cells = chunk != null ? chunk.voxels() : loaded.anyDetail(coord);
        int id = cells != null ? VoxelVolume.MIXED : uniformId(coord);
        if (cells == null && id == VoxelVolume.MIXED) {
            cells = loaded.buried(coord);
        }
        int level = cells == null ? changed.cells().finestLevel() : cells.region().level();
        return new Entry(
                coord.x(),
                coord.y(),
                coord.z(),
                cells == null ? null : forQueries(cells),
                level,
                id,
                buffered);
    }

    /** A query gets coarse cells where the source fails, and an edit or a snapshot never does. */
    private static VoxelVolume forQueries(VoxelVolume cells) {
        return cells.grid().isComplete() ? cells : cells.with(cells.grid().forgiving());
    }

    private int uniformId(ChunkCoord coord) {
        int id = loaded.uniformId(coord);
        Cells cells = changed.cells();
        if (id != VoxelVolume.MIXED || cells.changed(coord) != null) {
            return id;
        }
        Integer known = classes.get(coord);
        if (known == null) {
            known = cells.classify(Region.ofChunk(coord, Units.BLOCK_LEVEL));
            if (classes.size() >= MOST_CLASSES) {
                classes.clear();
            }
            classes.put(coord, known);
        }
        return known;
    }

    private VoxelVolume filled(ChunkCoord coord, int level, int id) {
        int shift = Units.CHUNK_LEVEL - Units.BLOCK_LEVEL - level;
        if (shift <= 0) {
            return build(coord, level, id);
        }
        VoxelVolume first =
                uniform.computeIfAbsent(
                        new Fill(level, id), _ -> build(new ChunkCoord(0, 0, 0), level, id));
        return first.with(
                first.grid()
                        .movedByBlocks(coord.x() << shift, coord.y() << shift, coord.z() << shift));
    }

    private VoxelVolume build(ChunkCoord coord, int level, int id) {
        return new VolumeBuilder(palette, Region.ofChunk(coord, level)).fill(id).build();
    }
}
