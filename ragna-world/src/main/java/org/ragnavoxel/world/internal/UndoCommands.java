package org.ragnavoxel.world.internal;

import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import org.ragnavoxel.world.Author;
import org.ragnavoxel.world.Cause;
import org.ragnavoxel.world.UndoAction;

/**
 * A world's checkpoints, undos and redos. Each first finishes the edits that it depends on, and a
 * replica passes it on to its authority.
 */
public final class UndoCommands {
    private final WorldCore core;
    private final EditGuard guard;
    private final UndoHistory history;
    private final EditQueue queue;
    private final Undoer undoer;

    UndoCommands(WorldCore core, UndoHistory history) {
        this.core = core;
        this.history = history;
        guard = core.guard;
        queue = core.queue;
        undoer = new Undoer(history, queue, core.painter, core.committer, guard);
    }

    public void checkpoint(Author author) {
        try (var _ = guard.enterToEdit()) {
            core.publishBuffer();
            Objects.requireNonNull(author, "author");
            if (core.replica != null) {
                core.replica.authority.checkpoint();
            } else {
                history.checkpoint(author);
            }
        }
    }

    public boolean undo(Author author) {
        return move(author, true);
    }

    public boolean redo(Author author) {
        return move(author, false);
    }

    public CompletableFuture<Boolean> moveInBackground(Author author, boolean undo) {
        if (core.replica != null) {
            return core.futures.completed(move(author, undo));
        }
        try (var _ = guard.enterToEdit()) {
            undoer.requireIdle();
            core.publishBuffer();
            guard.requireNotClosed();
            return new BackgroundUndo(core, queue, undoer)
                    .start(
                            author,
                            undo,
                            read -> {
                                core.finishThrough(edit -> edit.author.equals(author));
                                guard.requireNotClosed();
                                return undoer.move(author, undo, core::publishBuffer, read);
                            });
        }
    }

    public boolean addUndoAction(Cause cause, Author author, UndoAction action) {
        Objects.requireNonNull(action, "action");
        try (var _ = guard.enterToEdit()) {
            core.publishBuffer();
            UndoHistory.Step step = history.stepFor(cause, author);
            if (step != null) {
                history.record(step, action);
            }
            return step != null;
        }
    }

    public void clearHistory(Author author) {
        try (var _ = guard.enterToEdit()) {
            core.publishBuffer();
            history.clear(author);
            if (core.replica != null) {
                core.replica.authority.clearHistory();
            }
        }
    }

    private boolean move(Author author, boolean undo) {
        try (var _ = guard.enterToEdit()) {
            undoer.requireIdle();
            if (core.replica != null) {
                core.publishBuffer();
                boolean any = undo ? core.replica.authority.undo() : core.replica.authority.redo();
                core.publishBuffer();
                return any;
            }
            core.finishThrough(edit -> edit.author.equals(author));
            core.finishThrough(edit -> undoer.dependsOn(author, undo, edit.coords));
            guard.requireNotClosed();
            core.relieveMemory();
            return undoer.move(author, undo, core::publishBuffer, Painter.ReadAhead.NONE);
        }
    }
}
