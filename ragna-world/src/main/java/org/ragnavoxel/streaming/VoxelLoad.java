package org.ragnavoxel.streaming;

import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.ObjLongConsumer;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.cells.internal.Cells;
import org.ragnavoxel.voxel.ChunkCoord;
import org.ragnavoxel.voxel.Region;
import org.ragnavoxel.voxel.VolumeBuilder;
import org.ragnavoxel.voxel.VoxelVolume;
import org.ragnavoxel.work.internal.Cost;
import org.ragnavoxel.work.internal.Task;
import org.ragnavoxel.work.internal.Viewpoints;
import org.ragnavoxel.work.internal.WorkQueue;

/**
 * Brings in one chunk in full detail. That is a million columns, so it goes in upright parts of a
 * few milliseconds each, which workers share and more urgent jobs can pass.
 */
final class VoxelLoad {
    private static final int PART_CELLS = 256;

    private final Cells cells;
    private final ObjLongConsumer<VoxelVolume> receiver;
    private final List<Task> parts = new ArrayList<>();
    private final Queue<VoxelVolume> done = new ConcurrentLinkedQueue<>();
    private final AtomicInteger partsDone = new AtomicInteger();
    private final Region chunk;

    /** The receiver gets the chunk and its size in bytes. */
    VoxelLoad(
            Cost cost,
            Cells cells,
            Viewpoints foci,
            ChunkCoord coord,
            ObjLongConsumer<VoxelVolume> receiver) {
        this.cells = cells;
        this.receiver = receiver;
        chunk = Region.ofChunk(coord, cells.finestLevel());
        for (Region part : partsOf(chunk)) {
            parts.add(new Part(cost, foci, coord, part));
        }
    }

    static List<Region> partsOf(Region chunk) {
        List<Region> parts = new ArrayList<>();
        int edge = Math.min(PART_CELLS, chunk.sizeX());
        for (int z = chunk.minZ(); z < chunk.maxZ(); z += edge) {
            for (int x = chunk.minX(); x < chunk.maxX(); x += edge) {
                parts.add(
                        new Region(
                                chunk.level(),
                                x,
                                chunk.minY(),
                                z,
                                x + edge,
                                chunk.maxY(),
                                z + edge));
            }
        }
        return parts;
    }

    void start(WorkQueue queue) {
        parts.forEach(queue::add);
    }

    void cancel(WorkQueue queue) {
        parts.forEach(queue::cancel);
    }

    private final class Part extends ChunkTask {
        private final Region region;

        /** The part that finishes last puts the chunk together. */
        private @Nullable VoxelVolume whole;

        private long bytes;

        Part(Cost cost, Viewpoints foci, ChunkCoord coord, Region region) {
            super(Need.DATA, cost, foci, coord);
            this.region = region;
        }

        @Override
        public Region region() {
            return region;
        }

        @Override
        protected void work() {
            done.add(cells.read(region));
            if (partsDone.incrementAndGet() == parts.size()) {
                var out = new VolumeBuilder(cells.palette(), chunk);
                done.forEach(out::paste);
                whole = out.build();
                bytes = whole.bytes();
            }
        }

        @Override
        protected boolean takeIn() {
            if (whole != null) {
                receiver.accept(whole, bytes);
            }
            return true;
        }
    }
}
