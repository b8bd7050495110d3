package org.ragnavoxel.streaming;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.cells.internal.Cells;
import org.ragnavoxel.cells.internal.Change;
import org.ragnavoxel.streaming.ChangedChunks.Edited;
import org.ragnavoxel.voxel.ChunkCoord;
import org.ragnavoxel.voxel.Region;
import org.ragnavoxel.voxel.VolumeBuilder;
import org.ragnavoxel.voxel.VoxelVolume;
import org.ragnavoxel.voxel.chunks.Chunk;
import org.ragnavoxel.work.internal.Cost;
import org.ragnavoxel.work.internal.Viewpoints;
import org.ragnavoxel.work.internal.WorkQueue;

/**
 * Makes edits, each whole or not at all. Every chunk has a line of the edits that wait for it, and
 * an edit starts when it is first in all of its lines: edits that share a chunk keep their order,
 * and a slow one far away holds up no other.
 */
final class EditQueue {
    private static final System.Logger LOG = System.getLogger(EditQueue.class.getName());

    private final class Edit {
        final Set<ChunkCoord> coords;
        final Consumer<VolumeBuilder> brush;
        final CompletableFuture<List<Chunk>> future = newFuture();
        final List<Edited> results = new ArrayList<>();
        final List<Part> parts = new ArrayList<>();
        EditHistory.@Nullable Step step;
        long number;
        @Nullable Throwable failure;
        boolean unwatched;
        boolean started;
        int partsLeft;

        Edit(Set<ChunkCoord> coords, Consumer<VolumeBuilder> brush) {
            this.coords = coords;
            this.brush = brush;
        }
    }

    /** Something that waits for the edits up to a number. */
    private record Follower(long number, Runnable action) {}

    final EditHistory history = new EditHistory(this::isWaitedFor);

    /** Writes the saves that were asked for, and returns whether there were any. */
    BooleanSupplier finishSaves = () -> false;

    private final ChangedChunks changed;
    private final Lookup lookup;
    private final WorkQueue queue;
    private final Viewpoints foci;
    private final Cost nearCost = new Cost();
    private final Cost farCost = new Cost();
    private final Set<Edit> unfinished = new LinkedHashSet<>();
    private final Map<ChunkCoord, ArrayDeque<Edit>> lines = new HashMap<>();
    private final ArrayDeque<Edit> finished = new ArrayDeque<>();
    private final ArrayDeque<Follower> followers = new ArrayDeque<>();
    private long lastNumber;

    EditQueue(ChangedChunks changed, Lookup lookup, WorkQueue queue, Viewpoints foci) {
        this.changed = changed;
        this.lookup = lookup;
        this.queue = queue;
        this.foci = foci;
    }

    /**
     * Returns a future that this thread may join, by finishing the edits and saves it waits for.
     */
    <T extends @Nullable Object> CompletableFuture<T> newFuture() {
        return new OwnedFuture<T>(Thread.currentThread(), this::finishSome);
    }

    private boolean finishSome() {
        if (unfinished.isEmpty() && finished.isEmpty() && followers.isEmpty()) {
            return finishSaves.getAsBoolean();
        }
        finishAll();
        return true;
    }

    boolean isEmpty() {
        return unfinished.isEmpty();
    }

    boolean isWaitedFor(ChunkCoord coord) {
        return lines.containsKey(coord);
    }

    /** Returns a chunk that cannot be edited at once, if there is one among these. */
    @Nullable ChunkCoord firstNotAtHand(Collection<ChunkCoord> coords) {
        for (ChunkCoord coord : coords) {
            if (isWaitedFor(coord) || !lookup.hasFullDetail(coord)) {
                return coord;
            }
        }
        return null;
    }

    /** Edits on this thread, bringing in any chunk that is not at hand. */
    List<Chunk> makeNow(Collection<ChunkCoord> coords, Consumer<VolumeBuilder> brush) {
        return commit(paintAll(coords, brush));
    }

    /** Makes an undo or a redo, after the earlier edits of its chunks. Returns false for null. */
    boolean make(EditHistory.@Nullable Move move) {
        if (move == null) {
            return false;
        }
        if (firstNotAtHand(move.coords()) == null) {
            changed.commit(paintAll(move.coords(), move.taken()::restore), move.opposite());
        } else {
            line(move.coords(), move.taken()::restore, move.opposite()).unwatched = true;
        }
        return true;
    }

    private List<Edited> paintAll(Collection<ChunkCoord> coords, Consumer<VolumeBuilder> brush) {
        List<Edited> results = new ArrayList<>();
        for (ChunkCoord coord : coords) {
            Edited edited = paint(lookup.fullDetail(coord), changed.cells(), coord, brush);
            if (edited != null) {
                results.add(edited);
            }
        }
        return results;
    }

    /** Edits on workers, after the earlier edits of the same chunks. */
    CompletableFuture<List<Chunk>> makeLater(
            Set<ChunkCoord> coords, Consumer<VolumeBuilder> brush) {
        return line(coords, brush, history.stepFor(coords)).future;
    }

    private Edit line(
            Set<ChunkCoord> coords,
            Consumer<VolumeBuilder> brush,
            EditHistory.@Nullable Step step) {
        var edit = new Edit(coords, brush);
        edit.step = step;
        edit.number = ++lastNumber;
        unfinished.add(edit);
        for (ChunkCoord coord : coords) {
            lines.computeIfAbsent(coord, _ -> new ArrayDeque<>()).add(edit);
        }
        startIfFirst(edit);
        return edit;
    }

    /** Runs an action once the edits so far are finished, and after the actions before it. */
    void afterPending(Runnable action) {
        followers.add(new Follower(lastNumber, action));
        runFollowers();
    }

    private void runFollowers() {
        while (!followers.isEmpty()
                && (unfinished.isEmpty()
                        || followers.getFirst().number < unfinished.iterator().next().number)) {
            followers.remove().action.run();
        }
    }

    /** Completes the futures of finished edits, whose callbacks may edit again. */
    void announce() {
        runFollowers();
        for (Edit edit = finished.poll(); edit != null; edit = finished.poll()) {
            if (edit.failure == null) {
                edit.future.complete(chunksOf(edit.results));
            } else if (edit.unwatched) {
                throw SaveQueue.unchecked(edit.failure);
            } else {
                if (edit.future.getNumberOfDependents() == 0) {
                    LOG.log(
                            System.Logger.Level.WARNING,
                            "An edit failed and changed nothing",
                            edit.failure);
                }
                edit.future.completeExceptionally(edit.failure);
            }
        }
    }

    /** Makes all that is unfinished on this thread, and drops what workers have of it. */
    void finishAll() {
        for (Edit edit : unfinished) {
            // A part that has been taken in is past cancelling, and comes to no harm by it.
            edit.parts.forEach(queue::cancel);
            edit.results.clear();
            edit.failure = null;
            try {
                edit.results.addAll(paintAll(edit.coords, edit.brush));
                changed.commit(edit.results, edit.step);
            } catch (RuntimeException failure) {
                edit.failure = failure;
            }
            finished.add(edit);
        }
        unfinished.clear();
        lines.clear();
        announce();
    }

    /** Returns a chunk with new cells, or null if they are the same. */
    static @Nullable Edited compare(Chunk before, VoxelVolume cells) {
        Chunk after = before.with(cells);
        Change change = Change.between(before.voxels(), cells);
        return change == null ? null : new Edited(after, change, cells.bytes(), before.voxels());
    }

    private static @Nullable Edited paint(
            @Nullable Chunk atHand, Cells cells, ChunkCoord coord, Consumer<VolumeBuilder> brush) {
        Chunk before = atHand != null ? atHand : bringIn(cells, coord);
        VolumeBuilder builder = before.voxels().toBuilder();
        brush.accept(builder);
        return compare(before, builder.build());
    }

    private static Chunk bringIn(Cells cells, ChunkCoord coord) {
        Region region = Region.ofChunk(coord, cells.finestLevel());
        var whole = new VolumeBuilder(cells.palette(), region);
        int id = cells.classify(region);
        if (id == VoxelVolume.MIXED) {
            VoxelLoad.partsOf(region).forEach(part -> whole.paste(cells.read(part)));
        } else {
            whole.fill(id);
        }
        return Chunk.of(whole.build());
    }

    List<Chunk> commit(List<Edited> results) {
        if (!results.isEmpty()) {
            var coords = results.stream().map(edited -> edited.chunk().coord()).toList();
            changed.commit(results, history.stepFor(coords));
        }
        return chunksOf(results);
    }

    private static List<Chunk> chunksOf(List<Edited> results) {
        return results.stream().map(Edited::chunk).toList();
    }

    private void startIfFirst(Edit edit) {
        if (edit.started || !edit.coords.stream().allMatch(coord -> edit.equals(firstFor(coord)))) {
            return;
        }
        edit.started = true;
        edit.partsLeft = edit.coords.size();
        for (ChunkCoord coord : edit.coords) {
            edit.parts.add(new Part(edit, coord, lookup.fullDetail(coord)));
            queue.add(edit.parts.getLast());
        }
    }

    private @Nullable Edit firstFor(ChunkCoord coord) {
        ArrayDeque<Edit> line = lines.get(coord);
        return line == null ? null : line.peek();
    }

    private void finish(Edit edit) {
        if (edit.failure == null) {
            changed.commit(edit.results, edit.step);
        }
        unfinished.remove(edit);
        finished.add(edit);
        for (ChunkCoord coord : edit.coords) {
            lines.computeIfPresent(
                    coord, (_, line) -> line.remove(edit) && line.isEmpty() ? null : line);
        }
        for (ChunkCoord coord : edit.coords) {
            Edit next = firstFor(coord);
            if (next != null) {
                startIfFirst(next);
            }
        }
    }

    private final class Part extends ChunkTask {
        private final Edit edit;
        private final @Nullable Chunk atHand;
        private final Cells cells = changed.cells();
        private @Nullable Edited result;
        private @Nullable Throwable failure;

        Part(Edit edit, ChunkCoord coord, @Nullable Chunk atHand) {
            super(Need.EDIT, atHand == null ? farCost : nearCost, foci, coord);
            this.edit = edit;
            this.atHand = atHand;
        }

        @Override
        protected void work() {
            try {
                result = paint(atHand, cells, coord, edit.brush);
            } catch (RuntimeException | Error e) {
                failure = e;
            }
        }

        @Override
        protected boolean takeIn() {
            if (result != null) {
                edit.results.add(result);
            }
            if (failure != null) {
                edit.failure = failure;
            }
            if (--edit.partsLeft == 0) {
                finish(edit);
            }
            return true;
        }
    }
}
