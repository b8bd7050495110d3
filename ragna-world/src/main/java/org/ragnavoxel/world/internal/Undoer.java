package org.ragnavoxel.world.internal;

import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.voxel.ChunkCoord;
import org.ragnavoxel.world.Author;
import org.ragnavoxel.world.Cause;
import org.ragnavoxel.world.UndoAction;
import org.ragnavoxel.world.internal.UndoHistory.Step;
import org.ragnavoxel.world.internal.UndoHistory.Track;

/** Takes steps of the history back, and takes that back, on the caller's thread. */
final class Undoer {
    private record Move(Author author, Cause cause, Runnable publish, Painter.ReadAhead read) {}

    private final UndoHistory history;
    private final EditQueue queue;
    private final Painter painter;
    private final Committer committer;
    private final EditGuard guard;
    private boolean moving;

    /**
     * The first that a subscriber or an action has thrown in this move, which goes on all the same.
     */
    private @Nullable RuntimeException failure;

    Undoer(
            UndoHistory history,
            EditQueue queue,
            Painter painter,
            Committer committer,
            EditGuard guard) {
        this.guard = guard;
        this.history = history;
        this.queue = queue;
        this.painter = painter;
        this.committer = committer;
    }

    boolean isIdle() {
        return !moving && !committer.feed.isDelivering();
    }

    void requireIdle() {
        if (!isIdle()) {
            throw new IllegalStateException(
                    "A change listener or an undo action cannot undo or redo. Do it afterwards.");
        }
    }

    /** Returns whether there was a step to undo, or to redo. */
    boolean move(Author author, boolean undo, Runnable publish, Painter.ReadAhead read) {
        moving = true;
        try {
            Track track = history.of(author);
            if (track == null || track.next(undo) == null) {
                return false;
            }
            Step drift = track.drift();
            Step step = Objects.requireNonNull(track.next(undo));
            var move = new Move(author, undo ? Cause.UNDO : Cause.REDO, publish, read);
            if (drift != null) {
                takeBackDrift(track, drift, move);
            }
            takeBack(step, undo, move);
            if (failure != null) {
                throw failure;
            }
            return true;
        } finally {
            moving = false;
            failure = null;
        }
    }

    /** Returns whether the next move changes any of some chunks. */
    boolean dependsOn(Author author, boolean undo, Set<ChunkCoord> coords) {
        Track track = history.of(author);
        return track != null
                && (touches(track.next(undo), coords) || touches(track.drift(), coords));
    }

    /** Returns the chunks that the next move changes, in a new set. */
    Set<ChunkCoord> chunksOf(Author author, boolean undo) {
        Set<ChunkCoord> coords = new LinkedHashSet<>();
        Track track = history.of(author);
        if (track != null) {
            Stream.of(track.next(undo), track.drift())
                    .filter(Objects::nonNull)
                    .flatMap(step -> step.parts.stream())
                    .forEach(part -> coords.addAll(part.changes.keySet()));
        }
        return coords;
    }

    private static boolean touches(@Nullable Step step, Set<ChunkCoord> coords) {
        return step != null && coords.stream().anyMatch(step::touches);
    }

    private void takeBackDrift(Track track, Step drift, Move move) {
        List<UndoPart> parts = List.copyOf(drift.parts).reversed();
        for (int i = 0; i < parts.size(); i++) {
            List<ChunkEdit> edits = revert(parts.get(i), true, move);
            if (i == 0) {
                history.dropDrift(track);
            }
            if (edits != null) {
                var _ = apply(parts.get(i), edits, true, move);
            }
        }
    }

    /** If a chunk cannot be read, the parts that are left stay a step of their own. */
    private void takeBack(Step step, boolean undo, Move move) {
        Step opposite = null;
        for (UndoPart part : List.copyOf(step.parts).reversed()) {
            List<ChunkEdit> edits = revert(part, undo, move);
            opposite = opposite == null ? history.startMove(step, undo) : opposite;
            history.removePart(step, part);
            if (edits != null) {
                UndoPart inverse = history.addPart(opposite, part.tied, edits);
                history.add(opposite, inverse, List.of(), apply(part, edits, undo, move));
            }
        }
    }

    /** Returns the edits that take a part back, or null if it has to stay. */
    private @Nullable List<ChunkEdit> revert(UndoPart part, boolean undo, Move move) {
        attempt(move.publish);
        if (guard.isClosed() || (part.tied && !allows(part.actions.getFirst().action(), undo))) {
            return null;
        }
        Stroke storing = part.tied ? null : committer.liquid.before(part.changes);
        if (storing != null) {
            storing.chunks().forEach(queue::restart);
            committer.commitLiquid(painter.paintChunks(storing, storing.chunks(), false));
        }
        List<ChunkEdit> edits = painter.revert(part.changes, move.read);
        return !part.tied || part.isRevertedWholeBy(edits) ? edits : null;
    }

    /** Commits, and returns the actions that have gone along. Those that are not tied come last. */
    private List<UndoPart.Action> apply(
            UndoPart part, List<ChunkEdit> edits, boolean undo, Move move) {
        edits.forEach(edit -> queue.restart(edit.coord()));
        committer.advance(edits, move.cause, move.author, Optional.empty());
        if (part.tied) {
            UndoAction action = part.actions.getFirst().action();
            committer.feed.postFirst(undo ? action::undo : action::redo);
        }
        attempt(committer.feed::deliver);
        if (part.tied) {
            return part.actions;
        }
        List<UndoPart.Action> done = new ArrayList<>();
        for (UndoPart.Action each : undo ? part.actions.reversed() : part.actions) {
            UndoAction action = each.action();
            if (allows(action, undo)) {
                attempt(undo ? action::undo : action::redo);
                done.add(each);
            }
        }
        return undo ? done.reversed() : done;
    }

    private static boolean allows(UndoAction action, boolean undo) {
        return undo ? action.canUndo() : action.canRedo();
    }

    private void attempt(Runnable work) {
        failure = ChangeFeed.attempt(work, failure);
    }
}
