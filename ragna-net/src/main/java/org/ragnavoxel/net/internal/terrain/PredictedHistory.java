package org.ragnavoxel.net.internal.terrain;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.voxel.ChunkCoord;
import org.ragnavoxel.voxel.Palette;
import org.ragnavoxel.voxel.chunks.Chunk;
import org.ragnavoxel.voxel.internal.storage.BlockChanges;
import org.ragnavoxel.voxel.internal.storage.Grid;

/**
 * A client's guess at its undo history, which is kept on the server. It serves only to predict an
 * undo, so a wrong guess is put right by the answer.
 */
final class PredictedHistory {
    private static final int MAX_STEPS = 256;
    private static final long MAX_BYTES = 32 << 20;

    /** The changes of a step, oldest first. */
    private static final class Step {
        final List<Map<ChunkCoord, BlockChanges>> parts = new ArrayList<>();
        final long number;
        long bytes;

        Step(long number) {
            this.number = number;
        }
    }

    private static final Comparator<Step> OLDEST_FIRST =
            Comparator.comparingLong(step -> step.number);

    /** 1 for air and each liquid that flows, between which an undo sees no difference. */
    private final int[] fluids;

    private final List<Step> past = new ArrayList<>();
    private final List<Step> future = new ArrayList<>();
    private long numbered;
    private boolean kept;
    private boolean open;

    PredictedHistory(Palette palette) {
        fluids = palette.fluids();
    }

    void checkpoint() {
        kept = true;
        open = false;
    }

    /** Returns whether any was kept. */
    boolean clear() {
        boolean any = kept;
        kept = false;
        past.clear();
        future.clear();
        return any;
    }

    /** Adds an edit that has been shown. */
    void edited(Prediction prediction) {
        if (kept) {
            add(prediction.changes);
            prediction.whenRefused = prediction.changes::clear;
        }
    }

    /** Adds what the server has made follow from this client's doings, such as a blast's hole. */
    void followed(Map<ChunkCoord, BlockChanges> changes) {
        if (kept && future.isEmpty()) {
            add(changes);
        }
    }

    /**
     * Returns the prediction of an undo or a redo, or null if there seems to be no step. It must be
     * {@linkplain #moved noted} once it is shown.
     */
    @Nullable Prediction next(boolean undo) {
        List<Step> from = undo ? past : future;
        while (!from.isEmpty() && isEmpty(from.getLast())) {
            from.removeLast();
        }
        if (from.isEmpty()) {
            return null;
        }
        List<Map<ChunkCoord, BlockChanges>> parts = List.copyOf(from.getLast().parts.reversed());
        return new Prediction(
                parts.stream().flatMap(part -> part.keySet().stream()).toList(),
                cells -> {
                    ChunkCoord coord = Chunk.of(cells).coord();
                    Grid grid = cells.grid();
                    for (Map<ChunkCoord, BlockChanges> part : parts) {
                        BlockChanges changes = part.get(coord);
                        grid = changes == null ? grid : changes.revert(grid, fluids);
                    }
                    return cells.with(grid);
                });
    }

    void moved(boolean undo, Prediction prediction) {
        List<Step> from = undo ? past : future;
        List<Step> to = undo ? future : past;
        Step step = from.removeLast();
        var opposite = new Step(step.number);
        opposite.parts.add(prediction.changes);
        opposite.bytes = step.bytes;
        to.add(opposite);
        open = false;
        prediction.whenRefused =
                () -> {
                    if (to.remove(opposite)) {
                        from.add(step);
                        from.sort(undo ? OLDEST_FIRST : OLDEST_FIRST.reversed());
                    }
                };
    }

    private void add(Map<ChunkCoord, BlockChanges> changes) {
        if (!open || past.isEmpty()) {
            open = true;
            past.add(new Step(numbered++));
        }
        future.clear();
        Step step = past.getLast();
        step.parts.add(changes);
        step.bytes += changes.values().stream().mapToLong(BlockChanges::bytes).sum();
        while (past.size() > MAX_STEPS
                || past.stream().mapToLong(each -> each.bytes).sum() > MAX_BYTES) {
            past.removeFirst();
        }
    }

    private static boolean isEmpty(Step step) {
        return step.parts.stream()
                .flatMap(part -> part.values().stream())
                .allMatch(BlockChanges::isEmpty);
    }
}
