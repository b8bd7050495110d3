package org.ragnavoxel.world.internal;

import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.voxel.ChunkCoord;
import org.ragnavoxel.world.Author;
import org.ragnavoxel.world.Cause;
import org.ragnavoxel.world.UndoAction;
import org.ragnavoxel.world.internal.UndoHistory.Step;
import org.ragnavoxel.world.internal.UndoHistory.Track;

/** Takes steps of the history back, and takes that back, on the caller's thread. */
final class Undoer {
    private final UndoHistory history;
    private final EditQueue queue;
    private final Painter painter;
    private final Committer committer;
    private boolean moving;

    Undoer(UndoHistory history, EditQueue queue, Painter painter, Committer committer) {
        this.history = history;
        this.queue = queue;
        this.painter = painter;
        this.committer = committer;
    }

    /** Returns whether there was a step to undo, or to redo. */
    boolean move(Author author, boolean undo, Runnable publish) {
        if (moving || committer.feed.isDelivering()) {
            throw new IllegalStateException(
                    "A change listener or an undo action cannot undo or redo. Do it afterwards.");
        }
        moving = true;
        try {
            publish.run();
            queue.finishThrough(edit -> edit.author.equals(author));
            queue.finishThrough(edit -> dependsOn(author, undo, edit.coords));
            publish.run();
            Track track = history.of(author);
            if (track == null || track.next(undo) == null) {
                return false;
            }
            Cause cause = undo ? Cause.UNDO : Cause.REDO;
            Step drift = track.drift();
            Step step = Objects.requireNonNull(track.next(undo));
            List<ChunkEdit> settled = drift == null ? List.of() : painter.revert(drift.changes);
            history.dropDrift(track);
            commit(settled, cause, author, null);
            boolean moved = false;
            try {
                List<ChunkEdit> edits = painter.revert(step.changes);
                commit(edits, cause, author, history.move(step, undo));
                moved = true;
            } finally {
                finish(drift, moved ? step : null, undo);
            }
            return true;
        } finally {
            moving = false;
        }
    }

    private boolean dependsOn(Author author, boolean undo, Set<ChunkCoord> coords) {
        Track track = history.of(author);
        return track != null
                && (touches(track.next(undo), coords) || touches(track.drift(), coords));
    }

    private static boolean touches(@Nullable Step step, Set<ChunkCoord> coords) {
        return step != null && coords.stream().anyMatch(step.changes::containsKey);
    }

    private void commit(List<ChunkEdit> edits, Cause cause, Author author, @Nullable Step step) {
        edits.forEach(edit -> queue.restart(edit.coord()));
        committer.commit(edits, cause, author, step);
    }

    /**
     * Subscribers hear of the voxels, and then the actions follow them, whatever a subscriber
     * throws.
     */
    private void finish(@Nullable Step drift, @Nullable Step step, boolean undo) {
        try {
            committer.feed.deliver();
        } finally {
            if (drift != null) {
                drift.actions.reversed().forEach(UndoAction::undo);
            }
            if (step != null && undo) {
                step.actions.reversed().forEach(UndoAction::undo);
            } else if (step != null) {
                step.actions.forEach(UndoAction::redo);
            }
        }
    }
}
