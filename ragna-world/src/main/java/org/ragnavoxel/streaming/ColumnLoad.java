package org.ragnavoxel.streaming;

import static org.ragnavoxel.voxel.Units.CHUNK_METRES;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.IntStream;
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

    /** The layers that it looked at, and what each of them was classified as. */
    Cells.Layers layers = new Cells.Layers(0, 0, new int[0]);

    int[] classes = {};

    private final int[] nearLayers;
    private final Cells cells;
    private final Viewpoints foci;
    private final ChunkCoord column;
    private final Predicate<ColumnLoad> receiver;

    /**
     * Makes a load.
     *
     * @param nearLayers those in a first ring, which are wanted even under all surfaces
     * @param receiver returns false if it has no room for the chunks in this frame
     */
    ColumnLoad(
            Need need,
            Cost cost,
            Cells cells,
            Viewpoints foci,
            Region groundChunk,
            int[] nearLayers,
            Predicate<ColumnLoad> receiver) {
        super(need, cost);
        this.cells = cells;
        this.foci = foci;
        this.receiver = receiver;
        this.nearLayers = nearLayers;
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
        chunks.clear();
        Cells.Layers surfaces = cells.layers(regionAt(0));
        layers =
                nearLayers.length == 0
                        ? surfaces
                        : surfaces.and(IntStream.of(nearLayers).filter(y -> y < surfaces.first()));
        int[] all = layers.all();
        classes = new int[all.length];
        int from = all[0];
        int to = from;
        for (int i = 0; i < all.length; i++) {
            classes[i] = cells.classify(regionAt(all[i]));
            if (classes[i] == VoxelVolume.MIXED) {
                if (all[i] != to || to - from == MAX_STACK) {
                    readStack(from, to);
                    from = all[i];
                }
                to = all[i] + 1;
            }
        }
        readStack(from, to);
    }

    @Override
    protected long resultBytes() {
        return chunks.stream().mapToLong(Loaded::bytes).sum();
    }

    private void readStack(int from, int to) {
        if (from == to) {
            return;
        }
        Region bottom = regionAt(from);
        VoxelVolume stack =
                cells.readBehindHeld(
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
