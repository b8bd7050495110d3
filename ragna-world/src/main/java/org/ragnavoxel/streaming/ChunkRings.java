package org.ragnavoxel.streaming;

import static org.ragnavoxel.voxel.Units.CHUNK_METRES;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.voxel.ChunkCoord;
import org.ragnavoxel.voxel.Units;
import org.ragnavoxel.voxel.VoxelVolume;
import org.ragnavoxel.work.internal.ColumnMap;
import org.ragnavoxel.work.internal.Cost;
import org.ragnavoxel.work.internal.Task;
import org.ragnavoxel.work.internal.Viewpoint;
import org.ragnavoxel.work.internal.WorkQueue;

/**
 * Keeps each chunk in memory at the level of its ring. A column of chunks has one coarse level, and
 * those of its chunks that are in the first ring hold voxels on top, so leaving that ring is free.
 */
final class ChunkRings implements ColumnMap.Keeper<ChunkRings.Column> {
    static final class Column {
        private final ChunkCoord place;
        private final List<Chunk> chunks = new ArrayList<>();
        private int level = Rings.NO_LEVEL;
        private int wantedLevel = Rings.NO_LEVEL;
        private boolean touchesFirstRing;
        private @Nullable Task load;

        private Column(ChunkCoord place) {
            this.place = place;
        }
    }

    private static final class Chunk {
        final ChunkCoord coord;
        VoxelVolume coarse;
        boolean hasVoxels;
        @Nullable VoxelLoad load;

        Chunk(ChunkCoord coord, VoxelVolume coarse) {
            this.coord = coord;
            this.coarse = coarse;
        }
    }

    private final CheckedTerrain terrain;
    private final Rings rings;
    private final WorkQueue queue;
    private final Viewpoint viewpoint;
    private final ChunkEntities entities;
    private final Cost[] costs = Cost.forLevels(Units.BLOCK_LEVEL + 1);

    ChunkRings(
            CheckedTerrain terrain,
            Rings rings,
            WorkQueue queue,
            Viewpoint viewpoint,
            ChunkEntities entities) {
        this.terrain = terrain;
        this.rings = rings;
        this.queue = queue;
        this.viewpoint = viewpoint;
        this.entities = entities;
    }

    @Override
    public Column enter(int x, int z) {
        return new Column(new ChunkCoord(x, 0, z));
    }

    @Override
    public void review(Column column, double distance) {
        int level = rings.columnLevel(distance, column.wantedLevel);
        if (level != column.wantedLevel) {
            column.wantedLevel = level;
            queue.cancel(column.load);
            column.load = level == column.level ? null : startLoad(column, level);
        }
        if (column.touchesFirstRing || rings.isInFirstRing(distance, 0, false)) {
            column.touchesFirstRing = false;
            for (Chunk chunk : column.chunks) {
                column.touchesFirstRing |= reviewVoxels(chunk, distance);
            }
        }
    }

    @Override
    public void leave(Column column) {
        queue.cancel(column.load);
        column.chunks.forEach(this::drop);
    }

    private Task startLoad(Column column, int level) {
        var load =
                new ColumnLoad(
                        level < column.level ? Task.Need.DATA : Task.Need.THINNING,
                        costs[level],
                        terrain,
                        column.place,
                        level,
                        loaded -> receive(column, level, loaded));
        queue.add(load);
        return load;
    }

    private void receive(Column column, int level, Map<ChunkCoord, VoxelVolume> loaded) {
        column.level = level;
        column.load = null;
        for (var each = column.chunks.iterator(); each.hasNext(); ) {
            Chunk chunk = each.next();
            VoxelVolume coarse = loaded.remove(chunk.coord);
            if (coarse == null) {
                drop(chunk);
                each.remove();
            } else {
                chunk.coarse = coarse;
            }
        }
        loaded.forEach((coord, coarse) -> column.chunks.add(new Chunk(coord, coarse)));
        for (Chunk chunk : column.chunks) {
            if (!chunk.hasVoxels) {
                entities.put(chunk.coord, chunk.coarse);
            }
        }
        ChunkCoord place = column.place;
        review(
                column,
                viewpoint.distanceToColumn(
                        place.x() * CHUNK_METRES, place.z() * CHUNK_METRES, CHUNK_METRES));
    }

    /** Brings in or drops a chunk's voxels, and returns whether it is in the first ring. */
    private boolean reviewVoxels(Chunk chunk, double distance) {
        double centre = (chunk.coord.y() + 0.5) * CHUNK_METRES;
        double height = Math.abs(viewpoint.position().y() - centre) - CHUNK_METRES / 2.0;
        boolean soFar = chunk.hasVoxels || chunk.load != null;
        boolean wanted = rings.isInFirstRing(distance, height, soFar);
        if (wanted && !soFar) {
            Cost cost = costs[terrain.finestLevel()];
            chunk.load =
                    new VoxelLoad(cost, terrain, chunk.coord, all -> receiveVoxels(chunk, all));
            chunk.load.start(queue);
        } else if (!wanted && soFar) {
            cancelVoxels(chunk);
            chunk.hasVoxels = false;
            entities.put(chunk.coord, chunk.coarse);
        }
        return wanted;
    }

    private void receiveVoxels(Chunk chunk, VoxelVolume voxels) {
        chunk.load = null;
        chunk.hasVoxels = true;
        entities.put(chunk.coord, voxels);
    }

    private void cancelVoxels(Chunk chunk) {
        if (chunk.load != null) {
            chunk.load.cancel(queue);
            chunk.load = null;
        }
    }

    private void drop(Chunk chunk) {
        cancelVoxels(chunk);
        entities.remove(chunk.coord);
    }
}
