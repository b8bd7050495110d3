package org.ragnavoxel.streaming;

import static org.ragnavoxel.voxel.Units.CHUNK_METRES;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import org.ragnavoxel.cells.internal.Cells;
import org.ragnavoxel.voxel.ChunkCoord;
import org.ragnavoxel.voxel.Region;
import org.ragnavoxel.voxel.VoxelVolume;
import org.ragnavoxel.work.internal.Cost;
import org.ragnavoxel.work.internal.Task;
import org.ragnavoxel.work.internal.Viewpoints;

/** Brings in the chunks of one column that may hold a surface, each stack of them as one region. */
final class ColumnLoad extends Task {
    /** A chunk's cells, and its share of the memory of the stack that they came in. */
    record Loaded(ChunkCoord coord, VoxelVolume cells, long bytes) {}

    private static final int MAX_STACK = 16;

    final int level;
    final List<Loaded> chunks = new ArrayList<>();

    /** The lowest layer of the column's band, and what each layer from there was classified as. */
    int firstLayer;

    int[] classes = {};

    private final Cells cells;
    private final Viewpoints foci;
    private final ChunkCoord column;
    private final Predicate<ColumnLoad> receiver;

    /** The receiver returns false if it has no room for the chunks in this frame. */
    ColumnLoad(
            Need need,
            Cost cost,
            Cells cells,
            Viewpoints foci,
            Region groundChunk,
            Predicate<ColumnLoad> receiver) {
        super(need, cost);
        this.cells = cells;
        this.foci = foci;
        this.receiver = receiver;
        level = groundChunk.level();
        column =
                new ChunkCoord(
                        groundChunk.minX() / groundChunk.sizeX(),
                        0,
                        groundChunk.minZ() / groundChunk.sizeZ());
    }

    @Override
    public Region region() {
        return regionAt(0);
    }

    @Override
    protected double distance() {
        return foci.distanceToColumn(
                column.x() * CHUNK_METRES, column.z() * CHUNK_METRES, CHUNK_METRES);
    }

    @Override
    protected double order() {
        return foci.orderOfColumn(
                column.x() * CHUNK_METRES, column.z() * CHUNK_METRES, CHUNK_METRES);
    }

    @Override
    protected void work() {
        Cells.Layers layers = cells.layers(regionAt(0));
        firstLayer = layers.first();
        classes = new int[layers.last() - firstLayer + 1];
        int from = firstLayer;
        for (int y = firstLayer; y <= layers.last(); y++) {
            classes[y - firstLayer] = cells.classify(regionAt(y));
            if (classes[y - firstLayer] != VoxelVolume.MIXED) {
                readStack(from, y);
                from = y + 1;
            } else if (y - from == MAX_STACK) {
                readStack(from, y);
                from = y;
            }
        }
        readStack(from, layers.last() + 1);
    }

    private void readStack(int from, int to) {
        if (from == to) {
            return;
        }
        Region bottom = regionAt(from);
        VoxelVolume stack =
                cells.read(
                        new Region(
                                level,
                                bottom.minX(),
                                bottom.minY(),
                                bottom.minZ(),
                                bottom.maxX(),
                                regionAt(to - 1).maxY(),
                                bottom.maxZ()));
        long bytes = stack.bytes() / (to - from);
        for (int y = from; y < to; y++) {
            chunks.add(new Loaded(coordAt(y), stack.slice(regionAt(y)), bytes));
        }
    }

    private ChunkCoord coordAt(int y) {
        return new ChunkCoord(column.x(), y, column.z());
    }

    private Region regionAt(int y) {
        return Region.ofChunk(coordAt(y), level);
    }

    @Override
    protected boolean takeIn() {
        return receiver.test(this);
    }
}
