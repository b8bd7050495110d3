package org.ragnavoxel.streaming;

import static org.ragnavoxel.voxel.Units.CHUNK_METRES;

import java.util.HashMap;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.cells.internal.Cells;
import org.ragnavoxel.cells.internal.ChunkHandle;
import org.ragnavoxel.streaming.ChunkColumn.Entry;
import org.ragnavoxel.voxel.ChunkCoord;
import org.ragnavoxel.voxel.Palette;
import org.ragnavoxel.voxel.Region;
import org.ragnavoxel.voxel.Units;
import org.ragnavoxel.voxel.VoxelVolume;
import org.ragnavoxel.voxel.chunks.Chunk;
import org.ragnavoxel.voxel.query.ChunkBounds;
import org.ragnavoxel.work.internal.ColumnMap;
import org.ragnavoxel.work.internal.Cost;
import org.ragnavoxel.work.internal.Task;
import org.ragnavoxel.work.internal.Viewpoint;
import org.ragnavoxel.work.internal.Viewpoints;
import org.ragnavoxel.work.internal.WorkQueue;
import org.ragnavoxel.world.internal.LoadedChunks;
import org.ragnavoxel.world.internal.MemoryAccount;

/** Keeps each chunk around the foci in memory at the level of its ring. */
final class ChunkRings implements ColumnMap.Keeper<ChunkColumn>, LoadedChunks, MemoryAccount.User {
    /** About what a chunk's entity, components and bookkeeping take. */
    private static final long BYTES_A_CHUNK = 700;

    /**
     * The same for a column with the task that loads it, for each of its layers, and for a tile.
     */
    private static final long BYTES_A_COLUMN = 400;

    private static final long BYTES_A_LAYER = 8;
    private static final long BYTES_A_TILE = 700;

    private static final int[] NO_LAYERS = {};

    private final Supplier<Cells> cells;
    private final Rings rings;
    private final WorkQueue queue;
    private final ChunkEntities entities;
    private final ColumnMap<ChunkColumn> columns;
    private final Cost[] costs = Cost.forLevels(Units.BLOCK_LEVEL + 1);
    private final LazyMemory lazyBytes;

    /** The voxels of edited chunks that have left the first ring, and are still held. */
    private final Map<ChunkCoord, LazyVoxels> outside = new HashMap<>();

    private final Queue<LazyVoxels.Failure> failures = new ConcurrentLinkedQueue<>();
    private final Prefetcher prefetcher;
    private long bytes;
    private int chunksLeft;
    private boolean changed;

    ChunkRings(
            Supplier<Cells> cells,
            Rings rings,
            WorkQueue queue,
            Viewpoints foci,
            ChunkEntities entities,
            long budgetBytes) {
        lazyBytes = new LazyMemory(budgetBytes);
        this.cells = cells;
        this.rings = rings;
        this.queue = queue;
        this.entities = entities;
        columns = new ColumnMap<>(foci, CHUNK_METRES, this);
        prefetcher = new Prefetcher(columns, rings, queue);
        resize();
    }

    /** Takes note that the rings have another size. */
    void resize() {
        columns.setReach(rings.outerRadius(), rings.outerKeepRadius(), rings.borders());
    }

    /** Catches up with the foci, and lets about so many chunks come in until the next call. */
    void follow(int chunkBudget, long deadline) {
        chunksLeft = chunkBudget;
        columns.follow(deadline);
        for (var each = outside.entrySet().iterator(); each.hasNext(); ) {
            var voxels = each.next();
            if (held(voxels.getKey()) == null) {
                voxels.getValue().drop();
                each.remove();
            }
        }
        changed |= lazyBytes.trim();
    }

    /** Gets the voxels ready that the game is likely to read around its camera. */
    void prefetch(Viewpoint camera) {
        prefetcher.follow(camera);
    }

    /**
     * Hears of an edit, and while there is room has the rest of its chunk generated, so that saving
     * need not wait for the source.
     */
    void edited(Chunk chunk) {
        ChunkCoord coord = chunk.coord();
        ChunkColumn column = columns.get(coord.x(), coord.z());
        Entry entry = column == null ? null : column.entry(coord.y());
        if (column != null && entry != null && entry.lazy != null) {
            entry.lazy.setEdited(chunk);
            if (entry.lazy.mayPrefetch() && !lazyBytes.isTight()) {
                prefetcher.start(Task.Need.PREFETCH, entry.lazy, column);
            }
        }
    }

    /** Returns whether a query has been given coarse cells since the last report. */
    boolean hasFailures() {
        return !failures.isEmpty();
    }

    /** Has workers try the chunks that queries could not read, and throws the first failure. */
    void reportFailures() {
        LazyVoxels.Failure first = failures.peek();
        if (first == null) {
            return;
        }
        for (var failure = failures.poll(); failure != null; failure = failures.poll()) {
            ChunkCoord coord = failure.coord();
            ChunkColumn column = columns.get(coord.x(), coord.z());
            Entry entry = column == null ? null : column.entry(coord.y());
            if (column != null && entry != null && entry.lazy != null) {
                prefetcher.start(Task.Need.DATA, entry.lazy, column);
            }
        }
        throw first.cause();
    }

    /** Takes how many more bytes the voxels that are generated on demand may use. */
    void setRoom(long room) {
        lazyBytes.setRoom(room);
    }

    /** Returns whether generated voxels have had to be let go. Any thread may ask. */
    boolean isTight() {
        return lazyBytes.isTight();
    }

    boolean isBehind() {
        return columns.isBehind();
    }

    @Override
    public long bytes() {
        return bytes
                + lazyBytes.bytes()
                + BYTES_A_COLUMN * columns.size()
                + BYTES_A_TILE * columns.tileCount();
    }

    /** Returns whether what it knows of any chunk has changed since the last call. */
    boolean takeChanged() {
        boolean any = changed;
        changed = false;
        return any;
    }

    /** Returns whether a chunk is in some focus's first ring, or has only just left it. */
    boolean isInFirstRing(ChunkCoord coord) {
        ChunkColumn column = columns.get(coord.x(), coord.z());
        return column != null && rings.isInFirstRing(column.near, coord, true);
    }

    int laggingChunks() {
        int[] lagging = {0};
        columns.forEach(
                column -> {
                    for (Entry entry : column.entries) {
                        boolean tooCoarse =
                                entry.voxels == null && column.level > column.wantedLevel;
                        lagging[0] += tooCoarse || entry.load != null ? 1 : 0;
                    }
                });
        return lagging[0];
    }

    @Override
    public @Nullable VoxelVolume anyDetail(ChunkCoord coord) {
        ChunkColumn column = columns.get(coord.x(), coord.z());
        Entry entry = column == null ? null : column.entry(coord.y());
        return entry == null ? null : entry.voxels != null ? entry.voxels : entry.coarse;
    }

    /** Returns the coarse cells of a chunk whose voxels are generated on demand, or else null. */
    @Nullable VoxelVolume coarseIfLazy(ChunkCoord coord) {
        ChunkColumn column = columns.get(coord.x(), coord.z());
        Entry entry = column == null ? null : column.entry(coord.y());
        return entry == null || entry.lazy == null ? null : entry.coarse;
    }

    /** No surface lies there, so blocks tell solid from air, and they take microseconds to make. */
    @Override
    public @Nullable VoxelVolume buried(ChunkCoord coord) {
        ChunkColumn column = columns.get(coord.x(), coord.z());
        if (column == null
                || !column.isBuried(coord.y())
                || column.airBelow
                || Math.abs(coord.y()) >= ChunkBounds.WORLD.maxY()) {
            return null;
        }
        VoxelVolume blocks = cells.get().read(Region.ofChunk(coord, Units.BLOCK_LEVEL));
        column.airBelow = blocks.uniformId() == Palette.AIR;
        return blocks;
    }

    @Override
    public @Nullable VoxelVolume fullDetail(ChunkCoord coord) {
        ChunkColumn column = columns.get(coord.x(), coord.z());
        Entry entry = column == null ? null : column.entry(coord.y());
        if (column == null || entry == null) {
            return null;
        }
        return column.level == rings.finestLevel() && !column.invalid ? entry.coarse : entry.voxels;
    }

    @Override
    public int uniformId(ChunkCoord coord) {
        ChunkColumn column = columns.get(coord.x(), coord.z());
        return column == null || column.entry(coord.y()) != null
                ? VoxelVolume.MIXED
                : column.uniformId(coord.y());
    }

    /** Takes a chunk that differs from what was loaded, and is in the newest cells. */
    void adopt(Chunk chunk) {
        ChunkCoord coord = chunk.coord();
        ChunkColumn column = columns.get(coord.x(), coord.z());
        if (column != null) {
            if (column.level != Rings.NO_LEVEL) {
                VoxelVolume coarse = chunk.atLevel(column.level);
                put(column, new ColumnLoad.Loaded(coord, coarse, coarse.bytes()));
            }
            restart(column, coord);
        }
    }

    /** Loads a chunk anew. What is here serves until then. */
    void reload(ChunkCoord coord) {
        ChunkColumn column = columns.get(coord.x(), coord.z());
        if (column != null) {
            column.invalid = true;
            restart(column, coord);
        }
    }

    /** Drops whatever a chunk has got, or is getting, from older cells. */
    private void restart(ChunkColumn column, ChunkCoord coord) {
        Entry entry = column.entry(coord.y());
        if (entry != null) {
            dropVoxels(entry);
        }
        load(column);
        review(column);
    }

    void clear() {
        columns.clear();
        outside.clear();
    }

    @Override
    public ChunkColumn enter(int x, int z, Viewpoints near) {
        return new ChunkColumn(new ChunkCoord(x, 0, z), near);
    }

    @Override
    public void review(ChunkColumn column, double distance) {
        int level = rings.columnLevel(distance, column.wantedLevel);
        if (level != column.wantedLevel) {
            column.wantedLevel = level;
            load(column);
        }
        if (column.load == null
                && rings.mayBeInFirstRing(distance)
                && rings.reachesBuriedLayer(column)) {
            load(column);
        }
        if (column.touchesFirstRing || rings.mayBeInFirstRing(distance)) {
            column.touchesFirstRing = false;
            for (Entry entry : column.entries) {
                column.touchesFirstRing |= reviewVoxels(column, entry);
            }
        }
    }

    private void review(ChunkColumn column) {
        ChunkCoord place = column.place;
        review(
                column,
                column.near.distanceToColumn(
                        place.x() * CHUNK_METRES, place.z() * CHUNK_METRES, CHUNK_METRES));
    }

    @Override
    public void leave(ChunkColumn column) {
        queue.cancel(column.load);
        column.entries.forEach(this::drop);
        bytes -= BYTES_A_LAYER * column.classes.length;
        changed = true;
    }

    private void load(ChunkColumn column) {
        queue.cancel(column.load);
        column.load = null;
        int level = column.wantedLevel;
        boolean innermost = level == rings.columnLevel(0, Rings.NO_LEVEL);
        if (level != column.level
                || column.invalid
                || (innermost && rings.reachesBuriedLayer(column))) {
            column.load =
                    new ColumnLoad(
                            level > column.level && !column.invalid
                                    ? Task.Need.THINNING
                                    : Task.Need.DATA,
                            costs[level],
                            cells.get(),
                            column.near,
                            Region.ofChunk(column.place, level),
                            innermost
                                    ? rings.firstRingLayers(column.near, column.place).toArray()
                                    : NO_LAYERS,
                            loaded -> receive(column, loaded));
            queue.add(column.load);
        }
    }

    private boolean receive(ChunkColumn column, ColumnLoad loaded) {
        if (chunksLeft <= 0) {
            return false;
        }
        chunksLeft -= loaded.chunks.size();
        column.level = loaded.level;
        column.layers = loaded.layers;
        column.airBelow = false;
        changed = true;
        bytes += BYTES_A_LAYER * (loaded.classes.length - column.classes.length);
        column.classes = loaded.classes;
        column.invalid = false;
        column.load = null;
        for (var each = column.entries.iterator(); each.hasNext(); ) {
            Entry entry = each.next();
            int y = entry.coord.y();
            if (column.isBuried(y) || column.uniformId(y) != VoxelVolume.MIXED) {
                drop(entry);
                each.remove();
            }
        }
        loaded.chunks.forEach(chunk -> put(column, chunk));
        review(column);
        return true;
    }

    private void put(ChunkColumn column, ColumnLoad.Loaded chunk) {
        Entry entry = column.entry(chunk.coord().y());
        if (entry == null) {
            entry = new Entry(chunk.coord(), chunk.cells());
            column.entries.add(entry);
        }
        entry.coarse = chunk.cells();
        bytes += chunk.bytes() + BYTES_A_CHUNK - entry.coarseBytes;
        entry.coarseBytes = chunk.bytes() + BYTES_A_CHUNK;
        if (entry.voxels == null) {
            entities.setFromRings(entry.coord, entry.coarse);
        }
    }

    /** Brings in or drops a chunk's voxels, and returns whether it is in the first ring. */
    private boolean reviewVoxels(ChunkColumn column, Entry entry) {
        boolean soFar = entry.voxels != null || entry.load != null;
        boolean wanted =
                rings.finestLevel() < Units.BRICK_LEVEL
                        && rings.isInFirstRing(column.near, entry.coord, soFar);
        Chunk held = wanted && !soFar ? held(entry.coord) : null;
        if (wanted && !soFar && cells.get().changed(entry.coord) == null) {
            entry.lazy = lazyVoxels(entry);
            setVoxels(entry, entry.lazy.volume(), BYTES_A_CHUNK);
        } else if (held != null) {
            entry.lazy = outside.remove(entry.coord);
            setVoxels(entry, held.voxels(), 0);
        } else if (wanted && !soFar) {
            entry.lazy = lazyBytes.isCrowdedBy(bytes) ? lazyVoxels(entry) : null;
            entry.load =
                    new VoxelLoad(
                            costs[rings.finestLevel()],
                            cells.get(),
                            column.near,
                            entry.coord,
                            entry.lazy == null ? UnaryOperator.identity() : entry.lazy::under,
                            (voxels, size) -> receive(entry, voxels, size));
            entry.load.start(queue);
        } else if (!wanted && soFar) {
            dropVoxels(entry);
        }
        return wanted;
    }

    private LazyVoxels lazyVoxels(Entry entry) {
        return new LazyVoxels(
                cells.get().generated(), () -> entry.coarse, entry.coord, lazyBytes, failures::add);
    }

    /** Returns an edited chunk in full detail that has not been left to the store. */
    private @Nullable Chunk held(ChunkCoord coord) {
        ChunkHandle handle = cells.get().changed(coord);
        return handle == null
                ? null
                : handle.held()
                        .filter(chunk -> chunk.voxels().region().level() == rings.finestLevel())
                        .orElse(null);
    }

    private void receive(Entry entry, @Nullable VoxelVolume voxels, long size) {
        if (voxels == null) {
            count(entry, size);
        } else {
            setVoxels(entry, voxels, size);
        }
    }

    private void count(Entry entry, long voxelBytes) {
        bytes += voxelBytes - entry.voxelBytes;
        entry.voxelBytes = voxelBytes;
    }

    private void setVoxels(Entry entry, @Nullable VoxelVolume voxels, long size) {
        entry.load = null;
        changed = true;
        entry.voxels = voxels;
        count(entry, size);
        entities.setFromRings(entry.coord, voxels != null ? voxels : entry.coarse);
    }

    private void dropVoxels(Entry entry) {
        if (entry.load != null) {
            entry.load.cancel(queue);
        }
        if (entry.lazy != null) {
            entry.lazy.stopPrefetching(queue);
            if (entry.lazy.isEdited() && held(entry.coord) != null) {
                outside.put(entry.coord, entry.lazy);
            } else {
                entry.lazy.drop();
            }
            entry.lazy = null;
        }
        setVoxels(entry, null, 0);
    }

    private void drop(Entry entry) {
        dropVoxels(entry);
        bytes -= entry.coarseBytes;
        entities.setFromRings(entry.coord, null);
    }
}
