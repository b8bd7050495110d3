package org.ragnavoxel.streaming;

import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.ObjLongConsumer;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.cells.internal.Cells;
import org.ragnavoxel.cells.internal.VoxelBoxes;
import org.ragnavoxel.voxel.ChunkCoord;
import org.ragnavoxel.voxel.Region;
import org.ragnavoxel.voxel.VolumeBuilder;
import org.ragnavoxel.voxel.VoxelVolume;
import org.ragnavoxel.work.internal.ChunkTask;
import org.ragnavoxel.work.internal.Cost;
import org.ragnavoxel.work.internal.Task;
import org.ragnavoxel.work.internal.Viewpoints;
import org.ragnavoxel.work.internal.WorkQueue;

/**
 * Brings in one chunk in full detail. That is a million columns, so it goes in upright parts of a
 * few milliseconds each, which workers share and more urgent jobs can pass.
 */
final class VoxelLoad {
    private final Cells cells;
    private final UnaryOperator<VoxelVolume> finish;
    private final ObjLongConsumer<@Nullable VoxelVolume> receiver;
    private final List<Task> parts = new ArrayList<>();
    private final Queue<VoxelVolume> done = new ConcurrentLinkedQueue<>();
    private final AtomicInteger partsDone = new AtomicInteger();
    private final Region chunk;
    private long bytesSoFar;
    private boolean delivered;

    /**
     * The receiver gets null and the bytes so far for each part, and in the end the chunk and its
     * size.
     *
     * @param finish gives the same cells, perhaps in a smaller form, on a worker
     */
    VoxelLoad(
            Cost cost,
            Cells cells,
            Viewpoints foci,
            ChunkCoord coord,
            UnaryOperator<VoxelVolume> finish,
            ObjLongConsumer<@Nullable VoxelVolume> receiver) {
        this.cells = cells;
        this.finish = finish;
        this.receiver = receiver;
        chunk = Region.ofChunk(coord, cells.finestLevel());
        for (Region part : VoxelBoxes.uprightParts(chunk)) {
            parts.add(new Part(cost, foci, coord, part));
        }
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

        private long wholeBytes;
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
            VoxelVolume part = cells.read(region);
            bytes = part.bytes();
            done.add(part);
            if (partsDone.incrementAndGet() == parts.size()) {
                var out = new VolumeBuilder(cells.palette(), chunk);
                done.forEach(out::paste);
                whole = finish.apply(out.build());
                wholeBytes = whole.grid().ownBytes();
            }
        }

        @Override
        protected long resultBytes() {
            return bytes;
        }

        @Override
        protected boolean takeIn() {
            if (!delivered) {
                delivered = whole != null;
                bytesSoFar += bytes;
                receiver.accept(whole, delivered ? wholeBytes : bytesSoFar);
            }
            return true;
        }
    }
}
