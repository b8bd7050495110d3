package org.ragnavoxel.world.internal;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.function.ToDoubleFunction;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.cells.internal.Cells;
import org.ragnavoxel.cells.internal.VoxelBoxes;
import org.ragnavoxel.voxel.ChunkCoord;
import org.ragnavoxel.voxel.chunks.Chunk;
import org.ragnavoxel.voxel.internal.storage.Box;
import org.ragnavoxel.work.internal.ChunkTask;
import org.ragnavoxel.work.internal.Cost;
import org.ragnavoxel.work.internal.Viewpoints;
import org.ragnavoxel.work.internal.WorkQueue;
import org.ragnavoxel.world.internal.MemoryAccount.Allowance;

/**
 * Edits that workers paint in one go: the first that can start, and those that wait only for edits
 * of the batch. Each chunk is one task, which paints its edits in order. So a run of edits on one
 * chunk takes one trip to a worker, and not a frame for each.
 */
final class EditBatch {
    private static final int MOST_EDITS = 64;

    /** An edit that may take all the room leaves this share of it for small ones to pass in. */
    private static final double PASSING_SHARE = 1.0 / 8;

    /** The edits, each after those that it waits for. */
    final List<PendingEdit> edits = new ArrayList<>();

    /** The heap that is set aside for the results. */
    double reservedBytes;

    /** Whether it may take more than that. */
    final boolean large;

    private final boolean allRoom;
    private final Allowance allowance;

    private final List<Painting> paintings = new ArrayList<>();
    private final Map<ChunkCoord, Part> parts = new LinkedHashMap<>();
    private int partsLeft;

    /** What has become of one edit. */
    static final class Painting {
        final List<ChunkEdit> results = new ArrayList<>();
        @Nullable Throwable failure;
        private final Stroke stroke;
        private final Box within;

        private Painting(Stroke stroke) {
            this.stroke = stroke;
            within = stroke.bounds();
        }
    }

    /**
     * Gathers edits for as long as they are likely to fit in some bytes.
     *
     * @param allRoom whether no other batch has set any aside
     */
    EditBatch(
            PendingEdit first, ToDoubleFunction<Stroke> likelyBytes, double room, boolean allRoom) {
        this.allRoom = allRoom;
        allowance = new Allowance((long) room);
        Map<PendingEdit, Integer> cleared = new HashMap<>();
        reservedBytes = likelyBytes.applyAsDouble(first.stroke());
        large = reservedBytes > room;
        if (large) {
            reservedBytes = (1 - PASSING_SHARE) * room;
        }
        add(first);
        for (int i = 0; i < edits.size() && !large && !first.needsAllRoom; i++) {
            for (PendingEdit next : edits.get(i).successors) {
                if (cleared.merge(next, 1, Integer::sum) == next.waitingFor
                        && edits.size() < MOST_EDITS) {
                    double bytes = likelyBytes.applyAsDouble(next.stroke());
                    if (reservedBytes + bytes <= room) {
                        reservedBytes += bytes;
                        add(next);
                    }
                }
            }
        }
    }

    /** What a batch needs of its world. */
    record Context(
            ChunkLookup lookup,
            WorkQueue queue,
            Viewpoints foci,
            Cost nearCost,
            Cost farCost,
            Consumer<EditBatch> whenPainted) {}

    void start(Context context, Cells cells) {
        for (int i = 0; i < edits.size(); i++) {
            for (ChunkCoord coord : edits.get(i).coords) {
                parts.computeIfAbsent(
                                coord,
                                _ ->
                                        new Part(
                                                context,
                                                cells,
                                                coord,
                                                context.lookup.loadedChunk(coord)))
                        .due
                        .add(paintings.get(i));
            }
        }
        partsLeft = parts.size();
        parts.values().forEach(context.queue::add);
    }

    /** Returns whether it ran out of memory that its first edit did not have to itself. */
    boolean wasCrowdedOut() {
        return allowance.isSpent() && (!allRoom || edits.size() > 1);
    }

    boolean touches(ChunkCoord coord) {
        return parts.containsKey(coord);
    }

    /** Returns what became of an edit. After one that failed, the later ones mean nothing. */
    Painting painting(int index) {
        return paintings.get(index);
    }

    void cancel(WorkQueue queue) {
        parts.values().forEach(queue::cancel);
    }

    private void add(PendingEdit edit) {
        edit.batch = this;
        edit.takesCells = false;
        edits.add(edit);
        paintings.add(new Painting(edit.stroke()));
    }

    private final class Part extends ChunkTask {
        final List<Painting> due = new ArrayList<>();
        private final Consumer<EditBatch> whenPainted;
        private final Cells cells;
        private final @Nullable Supplier<Chunk> atHand;
        private final List<Optional<ChunkEdit>> results = new ArrayList<>();
        private @Nullable Throwable failure;

        Part(Context context, Cells cells, ChunkCoord coord, @Nullable Supplier<Chunk> atHand) {
            super(
                    Need.EDIT,
                    atHand == null ? context.farCost : context.nearCost,
                    context.foci,
                    coord);
            whenPainted = context.whenPainted;
            this.cells = cells;
            this.atHand = atHand;
        }

        @Override
        protected void work() {
            EditGuard.besideTheOwner(this::paint);
        }

        private void paint() {
            try {
                allowance.take(0);
                Chunk chunk =
                        atHand != null
                                ? atHand.get()
                                : ChunkPainter.bringIn(cells, coord, allowance);
                for (Painting painting : due) {
                    ChunkEdit edit =
                            ChunkPainter.paint(chunk, painting.stroke, painting.within, allowance);
                    results.add(Optional.ofNullable(edit));
                    chunk = edit == null ? chunk : edit.after();
                }
            } catch (RuntimeException | Error e) {
                failure = e;
            }
        }

        @Override
        protected boolean takeIn() {
            for (int i = 0; i < results.size(); i++) {
                results.get(i).ifPresent(due.get(i).results::add);
            }
            if (failure != null) {
                due.get(results.size()).failure = failure;
            }
            if (--partsLeft == 0) {
                // Parts finish in any order, and subscribers hear of the chunks in one.
                paintings.forEach(
                        painting ->
                                painting.results.sort(
                                        Comparator.comparing(
                                                ChunkEdit::coord, VoxelBoxes.LOWEST_FIRST)));
                whenPainted.accept(EditBatch.this);
            }
            return true;
        }
    }
}
