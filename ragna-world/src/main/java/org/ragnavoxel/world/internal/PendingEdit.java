package org.ragnavoxel.world.internal;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.cells.internal.VoxelBoxes;
import org.ragnavoxel.voxel.ChunkCoord;
import org.ragnavoxel.voxel.chunks.Chunk;
import org.ragnavoxel.world.Author;
import org.ragnavoxel.world.Cause;
import org.ragnavoxel.world.Edit;
import org.ragnavoxel.world.UndoAction;

/** An edit that waits for workers, or for the earlier edits of its chunks. */
final class PendingEdit {
    final long number;
    final Cause cause;
    final Author author;
    final @Nullable UndoAction tied;
    final Set<ChunkCoord> coords;
    final CompletableFuture<List<Chunk>> future;

    /** The step that it was submitted in. A consequence finds its own when it is committed. */
    final UndoHistory.@Nullable Step step;

    /** The edits that come next in any of its chunks. */
    final List<PendingEdit> successors = new ArrayList<>();

    /** How many unfinished edits it is a successor of. */
    int waitingFor;

    /** Whether later single voxels of its chunk may join it, as they would a buffer. */
    boolean takesCells;

    /** Whether it has run out of memory beside other edits. */
    boolean needsAllRoom;

    @Nullable EditBatch batch;
    List<Chunk> changed = List.of();
    @Nullable Throwable failure;

    private final Edit.Operation operation;
    private final Stroke stroke;

    /** The x, y, z and id of single cells that come after the stroke. */
    private int[] cells = {};

    private int cellInts;

    PendingEdit(
            long number,
            Edit edit,
            @Nullable UndoAction tied,
            Stroke stroke,
            Set<ChunkCoord> coords,
            UndoHistory.@Nullable Step step,
            CompletableFuture<List<Chunk>> future) {
        this.number = number;
        operation = edit.operation();
        cause = edit.cause();
        author = edit.author();
        this.tied = tied;
        this.stroke = stroke;
        this.coords = coords;
        this.step = step;
        this.future = future;
        takesCells = tied == null && edit.operation() instanceof Edit.SetVoxel;
    }

    void addCell(int x, int y, int z, int id) {
        if (cellInts == cells.length) {
            cells = Arrays.copyOf(cells, Math.max(16, 2 * cellInts));
        }
        cells[cellInts++] = x;
        cells[cellInts++] = y;
        cells[cellInts++] = z;
        cells[cellInts++] = id;
    }

    Edit.Operation firstOperation() {
        return operation;
    }

    /** Returns nothing once further cells have joined it. */
    Optional<Edit.Operation> operation() {
        return cellInts == 0 ? Optional.of(operation) : Optional.empty();
    }

    long bytes() {
        return stroke.bytes() + (long) Integer.BYTES * cells.length;
    }

    /** Returns all that it paints so far. */
    Stroke stroke() {
        if (cellInts == 0) {
            return stroke;
        }
        int[] all = cells;
        int count = cellInts;
        return new Stroke(
                List.of(VoxelBoxes.voxelsOf(coords.iterator().next())),
                stroke.cubicMetres(),
                bytes(),
                Stroke.Manner.BY_CHUNK,
                stroke.brush()
                        .andThen(
                                out -> {
                                    for (int i = 0; i < count; i += 4) {
                                        out.set(all[i], all[i + 1], all[i + 2], all[i + 3]);
                                    }
                                }));
    }
}
