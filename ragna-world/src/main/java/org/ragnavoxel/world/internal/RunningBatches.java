package org.ragnavoxel.world.internal;

import java.util.LinkedHashSet;
import java.util.Optional;
import java.util.Set;
import java.util.function.ToDoubleFunction;
import org.ragnavoxel.cells.internal.Cells;
import org.ragnavoxel.voxel.ChunkCoord;

/** The batches that workers are painting, among which it shares out the heap that is left. */
final class RunningBatches {
    private final EditBatch.Context context;
    private final MemoryAccount memory;
    private final ToDoubleFunction<Stroke> likelyBytes;
    private final Set<EditBatch> batches = new LinkedHashSet<>();
    private double reservedBytes;
    private int largeCount;

    RunningBatches(
            EditBatch.Context context, MemoryAccount memory, ToDoubleFunction<Stroke> likelyBytes) {
        this.context = context;
        this.memory = memory;
        this.likelyBytes = likelyBytes;
    }

    /**
     * Returns false if the edit has to wait for the memory that others have set aside. It passes
     * those that wait already only beside a large batch, which they wait for in any case.
     */
    boolean start(PendingEdit edit, boolean othersWait, Cells cells) {
        if (othersWait && largeCount == 0) {
            return false;
        }
        long room = memory.room();
        double free = room - reservedBytes;
        boolean mayShare =
                !edit.needsAllRoom
                        && (likelyBytes.applyAsDouble(edit.stroke()) <= free
                                || (free > room / 2.0 && !othersWait));
        if (!batches.isEmpty() && !mayShare) {
            return false;
        }
        var batch = new EditBatch(edit, likelyBytes, free, batches.isEmpty());
        batches.add(batch);
        reservedBytes += batch.reservedBytes;
        largeCount += batch.large ? 1 : 0;
        batch.start(context, cells);
        return true;
    }

    Optional<EditBatch> touching(ChunkCoord coord) {
        return batches.stream().filter(batch -> batch.touches(coord)).findAny();
    }

    void cancel(EditBatch batch) {
        batch.cancel(context.queue());
        end(batch);
    }

    void end(EditBatch batch) {
        batches.remove(batch);
        reservedBytes = batches.isEmpty() ? 0 : reservedBytes - batch.reservedBytes;
        largeCount -= batch.large ? 1 : 0;
        batch.edits.forEach(edit -> edit.batch = null);
    }
}
