package org.ragnavoxel.streaming;

import static org.ragnavoxel.voxel.Units.CHUNK_METRES;

import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.cells.internal.Cells;
import org.ragnavoxel.streaming.ChunkColumn.Entry;
import org.ragnavoxel.voxel.ChunkCoord;
import org.ragnavoxel.voxel.Region;
import org.ragnavoxel.voxel.Units;
import org.ragnavoxel.voxel.VoxelVolume;
import org.ragnavoxel.voxel.chunks.Chunk;
import org.ragnavoxel.work.internal.ColumnMap;
import org.ragnavoxel.work.internal.Cost;
import org.ragnavoxel.work.internal.Task;
import org.ragnavoxel.work.internal.Viewpoints;
import org.ragnavoxel.work.internal.WorkQueue;

/** Keeps each chunk around the foci in memory at the level of its ring. */
final class ChunkRings implements ColumnMap.Keeper<ChunkColumn> {
    /** About what a chunk's entity, components and bookkeeping take. */
    private static final long BYTES_A_CHUNK = 700;

    private final Supplier<Cells> cells;
    private final Rings rings;
    private final WorkQueue queue;
    private final Viewpoints foci;
    private final ChunkEntities entities;
    private final ColumnMap<ChunkColumn> columns;
    private final Cost[] costs = Cost.forLevels(Units.BLOCK_LEVEL + 1);
    private long bytes;
    private int chunksLeft;

    ChunkRings(
            Supplier<Cells> cells,
            Rings rings,
            WorkQueue queue,
            Viewpoints foci,
            ChunkEntities entities) {
        this.cells = cells;
        this.rings = rings;
        this.queue = queue;
        this.foci = foci;
        this.entities = entities;
        columns = new ColumnMap<>(foci, CHUNK_METRES, this);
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
    }

    boolean isBehind() {
        return columns.isBehind();
    }

    long bytes() {
        return bytes;
    }

    int laggingChunks() {
        int lagging = 0;
        for (ChunkColumn column : columns.values()) {
            for (Entry entry : column.entries) {
                boolean tooCoarse = entry.voxels == null && column.level > column.wantedLevel;
                lagging += tooCoarse || entry.load != null ? 1 : 0;
            }
        }
        return lagging;
    }

    /** Returns a chunk's cells if they are here in full detail. */
    @Nullable VoxelVolume fullDetail(ChunkCoord coord) {
        ChunkColumn column = columns.get(coord.x(), coord.z());
        Entry entry = column == null ? null : column.entry(coord.y());
        if (column == null || entry == null) {
            return null;
        }
        return column.level == rings.finestLevel() && !column.invalid ? entry.coarse : entry.voxels;
    }

    /** Returns the id that fills a chunk, if its column is here and says so, or else MIXED. */
    int uniformId(ChunkCoord coord) {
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
    }

    @Override
    public ChunkColumn enter(int x, int z) {
        return new ChunkColumn(new ChunkCoord(x, 0, z));
    }

    @Override
    public void review(ChunkColumn column, double distance) {
        int level = rings.columnLevel(distance, column.wantedLevel);
        if (level != column.wantedLevel) {
            column.wantedLevel = level;
            load(column);
        }
        if (column.touchesFirstRing || rings.mayBeInFirstRing(distance)) {
            column.touchesFirstRing = false;
            for (Entry entry : column.entries) {
                column.touchesFirstRing |= reviewVoxels(entry);
            }
        }
    }

    private void review(ChunkColumn column) {
        ChunkCoord place = column.place;
        review(
                column,
                foci.distanceToColumn(
                        place.x() * CHUNK_METRES, place.z() * CHUNK_METRES, CHUNK_METRES));
    }

    @Override
    public void leave(ChunkColumn column) {
        queue.cancel(column.load);
        column.entries.forEach(this::drop);
    }

    private void load(ChunkColumn column) {
        queue.cancel(column.load);
        column.load = null;
        int level = column.wantedLevel;
        if (level != column.level || column.invalid) {
            column.load =
                    new ColumnLoad(
                            level > column.level && !column.invalid
                                    ? Task.Need.THINNING
                                    : Task.Need.DATA,
                            costs[level],
                            cells.get(),
                            foci,
                            Region.ofChunk(column.place, level),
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
        column.firstLayer = loaded.firstLayer;
        column.classes = loaded.classes;
        column.invalid = false;
        column.load = null;
        for (var each = column.entries.iterator(); each.hasNext(); ) {
            Entry entry = each.next();
            int y = entry.coord.y();
            if (y < column.firstLayer || column.uniformId(y) != VoxelVolume.MIXED) {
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
    private boolean reviewVoxels(Entry entry) {
        boolean soFar = entry.voxels != null || entry.load != null;
        boolean wanted =
                rings.finestLevel() < Units.BRICK_LEVEL
                        && rings.isInFirstRing(foci, entry.coord, soFar);
        if (wanted && !soFar) {
            entry.load =
                    new VoxelLoad(
                            costs[rings.finestLevel()],
                            cells.get(),
                            foci,
                            entry.coord,
                            (voxels, size) -> setVoxels(entry, voxels, size));
            entry.load.start(queue);
        } else if (!wanted && soFar) {
            dropVoxels(entry);
        }
        return wanted;
    }

    private void setVoxels(Entry entry, @Nullable VoxelVolume voxels, long size) {
        entry.load = null;
        entry.voxels = voxels;
        bytes += size - entry.voxelBytes;
        entry.voxelBytes = size;
        entities.setFromRings(entry.coord, voxels != null ? voxels : entry.coarse);
    }

    private void dropVoxels(Entry entry) {
        if (entry.load != null) {
            entry.load.cancel(queue);
        }
        setVoxels(entry, null, 0);
    }

    private void drop(Entry entry) {
        dropVoxels(entry);
        bytes -= entry.coarseBytes;
        entities.setFromRings(entry.coord, null);
    }
}
