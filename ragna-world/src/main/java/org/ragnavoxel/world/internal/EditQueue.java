package org.ragnavoxel.world.internal;

import java.util.ArrayDeque;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.SequencedSet;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.terrain.TerrainException;
import org.ragnavoxel.voxel.ChunkCoord;
import org.ragnavoxel.voxel.chunks.Chunk;
import org.ragnavoxel.work.internal.Cost;
import org.ragnavoxel.work.internal.Viewpoints;
import org.ragnavoxel.work.internal.WorkQueue;
import org.ragnavoxel.world.Author;
import org.ragnavoxel.world.Cause;
import org.ragnavoxel.world.Edit;
import org.ragnavoxel.world.UndoAction;

/**
 * The edits that cannot be made at once. Each waits for the last earlier edit of each of its
 * chunks: edits that share a chunk keep their order, and a slow one far away holds up no other.
 */
final class EditQueue implements MemoryAccount.User {

    /** An update looks this far past the edits that wait for memory, for a small one. */
    private static final int MOST_PASSED = 64;

    /** Something that waits for the edits up to a number. */
    private record Follower(long number, Runnable action) {}

    final EditAnnouncer announcer = new EditAnnouncer();

    private final ChangedChunks changed;
    private final Painter painter;
    private final Committer committer;
    private final UndoHistory history;
    private final MemoryAccount memory;
    private final WorldFutures futures;
    private final RunningBatches batches;

    /** In the order submitted. It changes under the committer's lock. */
    private final SequencedSet<PendingEdit> unfinished = new LinkedHashSet<>();

    private final Map<ChunkCoord, PendingEdit> lastOfChunk = new HashMap<>();

    /** Those that wait for no other edit, and have not been started. */
    private final SequencedSet<PendingEdit> ready = new LinkedHashSet<>();

    /** Those that have been looked at, and wait for the memory that batches have set aside. */
    private final SequencedSet<PendingEdit> heldUp = new LinkedHashSet<>();

    private final ArrayDeque<Follower> followers = new ArrayDeque<>();
    private long lastNumber;
    private long bytes;

    EditQueue(
            ChangedChunks changed,
            ChunkLookup lookup,
            Painter painter,
            Committer committer,
            UndoHistory history,
            MemoryAccount memory,
            WorldFutures futures,
            WorkQueue queue,
            Viewpoints foci) {
        this.changed = changed;
        this.painter = painter;
        this.committer = committer;
        this.history = history;
        this.memory = memory;
        this.futures = futures;
        batches =
                new RunningBatches(
                        new EditBatch.Context(
                                lookup, queue, foci, new Cost(), new Cost(), this::takeIn),
                        memory,
                        painter::likelyBytes);
    }

    @Override
    public long bytes() {
        return bytes;
    }

    boolean isEmpty() {
        return unfinished.isEmpty();
    }

    /** Returns whether nothing is left to make or to announce. */
    boolean isIdle() {
        return unfinished.isEmpty() && announcer.isEmpty() && followers.isEmpty();
    }

    boolean hasUnstarted() {
        return !ready.isEmpty() || !heldUp.isEmpty();
    }

    boolean isWaitedFor(ChunkCoord coord) {
        return lastOfChunk.containsKey(coord);
    }

    /** Returns the chunks of an author's unfinished edits. */
    Set<ChunkCoord> chunksOf(Author author) {
        Set<ChunkCoord> coords = new LinkedHashSet<>();
        unfinished.stream()
                .filter(edit -> edit.author.equals(author))
                .forEach(edit -> coords.addAll(edit.coords));
        return coords;
    }

    /** Takes the committer's lock for granted. */
    List<Stroke> unfinishedStrokes() {
        // A tied edit must not be saved without what its action does.
        return unfinished.stream()
                .filter(edit -> edit.tied == null)
                .map(PendingEdit::stroke)
                .toList();
    }

    CompletableFuture<List<Chunk>> add(
            Edit submitted, @Nullable UndoAction tied, Stroke stroke, Set<ChunkCoord> coords) {
        UndoHistory.Step step = stepFor(submitted.cause(), submitted.author());
        var edit =
                new PendingEdit(
                        ++lastNumber, submitted, tied, stroke, coords, step, futures.pending());
        if (step != null) {
            step.pending++;
        }
        Set<PendingEdit> earlier = new LinkedHashSet<>();
        for (ChunkCoord coord : coords) {
            PendingEdit last = lastOfChunk.put(coord, edit);
            if (last != null && earlier.add(last)) {
                last.successors.add(edit);
            }
        }
        edit.waitingFor = earlier.size();
        bytes += edit.bytes();
        synchronized (committer.lock) {
            unfinished.add(edit);
        }
        if (earlier.isEmpty()) {
            ready.add(edit);
        }
        return edit.future;
    }

    /** Adds a cell to the single voxels that wait last in its chunk, or else returns null. */
    @Nullable CompletableFuture<List<Chunk>> addCell(
            ChunkCoord coord, int x, int y, int z, int id, Cause cause, Author author) {
        PendingEdit last = lastOfChunk.get(coord);
        if (last == null
                || !last.takesCells
                || !last.cause.equals(cause)
                || !last.author.equals(author)
                || !Objects.equals(last.step, stepFor(cause, author))) {
            return null;
        }
        memory.require(last.bytes());
        bytes -= last.bytes();
        synchronized (committer.lock) {
            last.addCell(x, y, z, id);
        }
        bytes += last.bytes();
        return last.future;
    }

    /**
     * Makes the small edits that no longer wait, and hands others to workers while memory lasts.
     */
    void startReady() {
        int passed = 0;
        for (var each = heldUp.iterator(); each.hasNext() && passed < MOST_PASSED; ) {
            if (batches.start(each.next(), passed > 0, changed.cells())) {
                each.remove();
            } else {
                passed++;
            }
        }
        while (!ready.isEmpty()) {
            PendingEdit edit = ready.removeFirst();
            if (isQuick(edit)) {
                makeNow(edit, false);
            } else if (!batches.start(edit, !heldUp.isEmpty(), changed.cells())) {
                heldUp.add(edit);
            }
        }
    }

    /**
     * Has the edits that workers are painting on a chunk painted again, as it is about to change.
     */
    void restart(ChunkCoord coord) {
        if (isWaitedFor(coord)) {
            batches.touching(coord).ifPresent(this::cancel);
        }
    }

    /** Runs an action once the edits so far are finished, and after the actions before it. */
    void afterPending(Runnable action) {
        followers.add(new Follower(lastNumber, action));
        runFollowers();
    }

    /** Makes on this thread the edits that pass a test, and those that they wait for. */
    void finishThrough(Predicate<PendingEdit> test, Runnable afterEach) {
        SequencedSet<PendingEdit> due = new LinkedHashSet<>();
        for (PendingEdit edit : unfinished.reversed()) {
            if (test.test(edit) || edit.successors.stream().anyMatch(due::contains)) {
                due.addFirst(edit);
            }
        }
        while (!due.isEmpty()) {
            PendingEdit edit = due.removeFirst();
            // A subscriber or a callback may have flushed.
            if (!unfinished.contains(edit)) {
                continue;
            }
            if (edit.batch != null) {
                cancel(edit.batch);
            }
            makeNow(edit, true);
            committer.feed.deliver();
            afterEach.run();
        }
    }

    /** Completes the futures of finished edits, whose callbacks may edit again. */
    void announce() {
        runFollowers();
        announcer.announceAll();
    }

    private UndoHistory.@Nullable Step stepFor(Cause cause, Author author) {
        return cause.isConsequence() ? null : history.stepFor(cause, author);
    }

    private void runFollowers() {
        while (!followers.isEmpty()
                && (unfinished.isEmpty()
                        || followers.getFirst().number < unfinished.getFirst().number)) {
            followers.remove().action.run();
        }
    }

    /** A source that throws is left to the worker, which fails the edit if it does so again. */
    private boolean isQuick(PendingEdit edit) {
        try {
            return painter.isQuick(edit.stroke(), edit.coords);
        } catch (TerrainException _) {
            return false;
        }
    }

    private void cancel(EditBatch batch) {
        batches.cancel(batch);
        ready.addFirst(batch.edits.getFirst());
    }

    private void makeNow(PendingEdit edit, boolean inParallel) {
        List<ChunkEdit> results = List.of();
        try {
            results = painter.paintChunks(edit.stroke(), edit.coords, inParallel);
        } catch (RuntimeException failure) {
            edit.failure = failure;
        }
        finish(edit, results);
    }

    /** An edit that may have failed for the memory that others took gets a turn alone. */
    private void takeIn(EditBatch batch) {
        batches.end(batch);
        for (int i = 0; i < batch.edits.size(); i++) {
            EditBatch.Painting painting = batch.painting(i);
            if (painting.failure == null) {
                finish(batch.edits.get(i), painting.results);
                continue;
            }
            if (i == 0 && batch.wasCrowdedOut()) {
                batch.edits.getFirst().needsAllRoom = true;
                ready.addFirst(batch.edits.getFirst());
            } else if (i == 0) {
                batch.edits.getFirst().failure = painting.failure;
                finish(batch.edits.getFirst(), List.of());
            }
            break;
        }
    }

    private void finish(PendingEdit edit, List<ChunkEdit> results) {
        UndoAction tied = edit.failure == null ? edit.tied : null;
        if (edit.failure == null) {
            committer.announce(edit.firstOperation(), edit.cause, edit.stroke());
        }
        synchronized (committer.lock) {
            if (edit.cause.isConsequence()) {
                committer.commit(results, edit.cause, edit.author, edit.operation(), tied);
            } else {
                committer.commit(
                        results, edit.cause, edit.author, edit.operation(), tied, edit.step);
            }
            unfinished.remove(edit);
        }
        if (edit.step != null) {
            edit.step.pending--;
        }
        edit.changed = ChunkEdit.chunksOf(results);
        bytes -= edit.bytes();
        ready.remove(edit);
        heldUp.remove(edit);
        announcer.add(edit);
        edit.coords.forEach(coord -> lastOfChunk.remove(coord, edit));
        for (PendingEdit next : edit.successors) {
            if (--next.waitingFor == 0) {
                ready.add(next);
            }
        }
    }
}
