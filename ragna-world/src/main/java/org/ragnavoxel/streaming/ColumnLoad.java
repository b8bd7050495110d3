package org.ragnavoxel.streaming;

import static org.ragnavoxel.voxel.Units.CHUNK_METRES;

import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Consumer;
import org.ragnavoxel.terrain.HeightBand;
import org.ragnavoxel.voxel.ChunkCoord;
import org.ragnavoxel.voxel.Region;
import org.ragnavoxel.voxel.VoxelVolume;
import org.ragnavoxel.work.internal.Cost;
import org.ragnavoxel.work.internal.Task;
import org.ragnavoxel.work.internal.Viewpoint;

/** Generates the chunks of one column that may hold a surface, each stack of them as one region. */
final class ColumnLoad extends Task {
    private static final int MAX_STACK = 16;

    private final CheckedTerrain terrain;
    private final ChunkCoord column;
    private final int level;
    private final Consumer<Map<ChunkCoord, VoxelVolume>> receiver;
    private final Map<ChunkCoord, VoxelVolume> chunks = new LinkedHashMap<>();

    ColumnLoad(
            Need need,
            Cost cost,
            CheckedTerrain terrain,
            ChunkCoord column,
            int level,
            Consumer<Map<ChunkCoord, VoxelVolume>> receiver) {
        super(need, cost);
        this.terrain = terrain;
        this.column = column;
        this.level = level;
        this.receiver = receiver;
    }

    @Override
    protected double distance(Viewpoint viewpoint) {
        return viewpoint.distanceToColumn(
                column.x() * CHUNK_METRES, column.z() * CHUNK_METRES, CHUNK_METRES);
    }

    @Override
    protected void work() {
        HeightBand band = terrain.columnBand(regionAt(0));
        int last = CheckedTerrain.lastLayer(band, CHUNK_METRES);
        int from = CheckedTerrain.firstLayer(band, CHUNK_METRES);
        for (int y = from; y <= last; y++) {
            if (terrain.classify(regionAt(y)) != VoxelVolume.MIXED) {
                generateStack(from, y);
                from = y + 1;
            } else if (y - from == MAX_STACK) {
                generateStack(from, y);
                from = y;
            }
        }
        generateStack(from, last + 1);
    }

    private void generateStack(int from, int to) {
        if (from == to) {
            return;
        }
        Region bottom = regionAt(from);
        VoxelVolume stack =
                terrain.generate(
                        new Region(
                                level,
                                bottom.minX(),
                                bottom.minY(),
                                bottom.minZ(),
                                bottom.maxX(),
                                regionAt(to).minY(),
                                bottom.maxZ()));
        for (int y = from; y < to; y++) {
            chunks.put(new ChunkCoord(column.x(), y, column.z()), stack.slice(regionAt(y)));
        }
    }

    private Region regionAt(int y) {
        return Region.ofChunk(new ChunkCoord(column.x(), y, column.z()), level);
    }

    @Override
    protected boolean takeIn() {
        receiver.accept(chunks);
        return true;
    }
}
