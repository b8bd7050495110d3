package org.ragnavoxel.streaming;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.cells.internal.VoxelBoxes;
import org.ragnavoxel.streaming.ChangedChunks.Edited;
import org.ragnavoxel.voxel.ChunkCoord;
import org.ragnavoxel.voxel.Region;
import org.ragnavoxel.voxel.VolumeBuilder;
import org.ragnavoxel.voxel.VoxelVolume;

/**
 * What undo and redo put back. A step keeps only the blocks that its edits replaced, so it holds no
 * chunk in memory. An edit joins the step in which it was asked for, whenever it is made.
 */
final class EditHistory {
    static final int MAX_STEPS = 256;

    /** The edits between two checkpoints, or one undo or redo. */
    static final class Step {
        /** Whether its edit goes back to an earlier state. */
        boolean restoring;

        private final Set<ChunkCoord> asked = new LinkedHashSet<>();
        // Newest first. A worker reads a chunk's list once that chunk's earlier edits are made.
        private final Map<ChunkCoord, List<VoxelVolume>> replaced = new ConcurrentHashMap<>();

        void note(Edited edited, VoxelVolume before) {
            int level = before.region().level();
            Region cells = VoxelBoxes.regionOf(level, edited.change().voxels().touched(level));
            ChunkCoord coord = edited.chunk().coord();
            var all = new ArrayList<>(replaced.getOrDefault(coord, List.of()));
            if (all.stream().noneMatch(older -> covers(older.region(), cells))) {
                all.addFirst(before.slice(cells));
                replaced.put(coord, all);
            }
        }

        /** Puts back what it replaced in a chunk, on any thread. */
        void restore(VolumeBuilder chunk) {
            Region cells = chunk.region();
            int level = cells.level();
            var coord =
                    ChunkCoord.ofVoxel(
                            cells.minX() << level, cells.minY() << level, cells.minZ() << level);
            replaced.getOrDefault(coord, List.of()).forEach(chunk::paste);
        }

        private static boolean covers(Region outer, Region inner) {
            return outer.contains(inner.minX(), inner.minY(), inner.minZ())
                    && outer.contains(inner.maxX() - 1, inner.maxY() - 1, inner.maxZ() - 1);
        }
    }

    /** An edit that takes {@code taken} back in some chunks, and is noted in {@code opposite}. */
    record Move(Step taken, Set<ChunkCoord> coords, Step opposite) {}

    private final Predicate<ChunkCoord> pending;
    private final ArrayDeque<Step> past = new ArrayDeque<>();
    private final ArrayDeque<Step> future = new ArrayDeque<>();
    private boolean recording;
    private boolean open;

    /** Takes a test of whether an edit of a chunk has yet to be made. */
    EditHistory(Predicate<ChunkCoord> pending) {
        this.pending = pending;
    }

    void checkpoint() {
        recording = true;
        open = false;
    }

    /** Returns the step for a new edit, or null before the first checkpoint. */
    @Nullable Step stepFor(Collection<ChunkCoord> coords) {
        if (!recording) {
            return null;
        }
        if (!open) {
            open = true;
            future.clear();
            if (!past.isEmpty() && changedBy(past.getLast()).isEmpty()) {
                past.removeLast();
            }
            past.addLast(new Step());
            if (past.size() > MAX_STEPS) {
                past.removeFirst();
            }
        }
        past.getLast().asked.addAll(coords);
        return past.getLast();
    }

    @Nullable Move undo() {
        return move(past, future);
    }

    @Nullable Move redo() {
        return move(future, past);
    }

    private @Nullable Move move(ArrayDeque<Step> from, ArrayDeque<Step> to) {
        open = false;
        for (Step step = from.pollLast(); step != null; step = from.pollLast()) {
            Set<ChunkCoord> coords = changedBy(step);
            if (!coords.isEmpty()) {
                var opposite = new Step();
                opposite.restoring = true;
                opposite.asked.addAll(coords);
                to.addLast(opposite);
                return new Move(step, coords, opposite);
            }
        }
        return null;
    }

    private Set<ChunkCoord> changedBy(Step step) {
        var coords = new LinkedHashSet<>(step.asked);
        coords.removeIf(coord -> !step.replaced.containsKey(coord) && !pending.test(coord));
        return coords;
    }
}
