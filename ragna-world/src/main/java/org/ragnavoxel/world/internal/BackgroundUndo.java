package org.ragnavoxel.world.internal;

import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.cells.internal.ChunkIndex;
import org.ragnavoxel.cells.internal.VoxelBoxes;
import org.ragnavoxel.voxel.ChunkCoord;
import org.ragnavoxel.voxel.chunks.Chunk;
import org.ragnavoxel.world.Author;
import org.ragnavoxel.world.Cause;
import org.ragnavoxel.world.Edit;

/**
 * Puts off an undo or a redo until it has nothing to wait for. It queues an edit that changes
 * nothing on the step's chunks, so that workers finish the earlier edits and bring in those that
 * are not at hand.
 */
final class BackgroundUndo {
    /** After this many waits, as when its chunks keep changing, it does what is left by itself. */
    private static final int MOST_ROUNDS = 3;

    private static final Edit NOTHING =
            Edit.of(new Edit.Replace(List.of())).because(Cause.consequence("undo"));

    /** Makes the undo or the redo, and returns whether there was a step. */
    interface Mover {
        boolean move(Painter.ReadAhead chunks);
    }

    private final WorldCore core;
    private final EditQueue queue;
    private final Undoer undoer;

    BackgroundUndo(WorldCore core, EditQueue queue, Undoer undoer) {
        this.core = core;
        this.queue = queue;
        this.undoer = undoer;
    }

    CompletableFuture<Boolean> start(Author author, boolean undo, Mover mover) {
        return attempt(author, undo, mover, new Reading(core.changed.index()), 0);
    }

    private CompletableFuture<Boolean> attempt(
            Author author, boolean undo, Mover mover, Reading last, int round) {
        Set<ChunkCoord> coords = undoer.chunksOf(author, undo);
        // Other authors' edits that have come since the first round are later than the undo.
        coords.removeIf(
                coord ->
                        core.lookup.hasFullDetail(coord)
                                && (round > 0 || !queue.isWaitedFor(coord)));
        Set<ChunkCoord> own = queue.chunksOf(author);
        boolean ready = own.isEmpty() && coords.stream().allMatch(coord -> last.get(coord) != null);
        if ((ready && undoer.isIdle()) || round >= MOST_ROUNDS) {
            undoer.requireIdle();
            return core.futures.completed(mover.move(last));
        }
        coords.addAll(own);
        var reading = new Reading(core.changed.index());
        var stroke =
                new Stroke(
                        coords.stream().map(VoxelBoxes::voxelsOf).toList(),
                        0,
                        0,
                        Stroke.Manner.BY_CHUNK,
                        out ->
                                reading.chunks.put(
                                        VoxelBoxes.chunkOf(out.region()), Chunk.of(out.build())));
        return queue.add(NOTHING.by(author), null, stroke, coords)
                .thenCompose(_ -> attempt(author, undo, mover, reading, round + 1));
    }

    /** The chunks that workers have brought in, each of use until it changes. */
    private final class Reading implements Painter.ReadAhead {
        final Map<ChunkCoord, Chunk> chunks = new ConcurrentHashMap<>();
        private final ChunkIndex index;

        Reading(ChunkIndex index) {
            this.index = index;
        }

        @Override
        @SuppressWarnings("ReferenceEquality") // Each change of a chunk gives it a new handle.
        public @Nullable Chunk get(ChunkCoord coord) {
            return index.get(coord) == core.changed.index().get(coord) ? chunks.get(coord) : null;
        }
    }
}
