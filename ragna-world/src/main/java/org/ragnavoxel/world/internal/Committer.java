package org.ragnavoxel.world.internal;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.world.Author;
import org.ragnavoxel.world.Cause;
import org.ragnavoxel.world.ChangeSet;
import org.ragnavoxel.world.Edit;
import org.ragnavoxel.world.LiquidOverlay;
import org.ragnavoxel.world.UndoAction;

/** Makes painted chunks the world's next version, and lets everything that follows it know. */
final class Committer {
    /** Held while the world moves on, so that a thread that saves at exit sees it in one state. */
    final Object lock = new Object();

    final ChangeFeed feed = new ChangeFeed();

    final LiquidEdits liquid;

    private final ChangedChunks changed;
    private final ChunkLookup lookup;
    private final UndoHistory history;
    private final List<Consumer<ChangeSet>> recorders = new ArrayList<>();

    Committer(ChangedChunks changed, ChunkLookup lookup, UndoHistory history) {
        this.changed = changed;
        this.lookup = lookup;
        this.history = history;
        liquid = new LiquidEdits(lookup, history, changed.cells().finestLevel());
        recorders.add(liquid::changed);
    }

    void addRecorder(Consumer<ChangeSet> recorder) {
        recorders.add(recorder);
    }

    /** Tells of a shape that is about to be committed, since moving liquid may lie in it. */
    void announce(Edit.Operation operation, Cause cause, Stroke stroke) {
        liquid.announce(operation, cause, stroke, feed);
    }

    /** Commits an edit that is made as it is submitted. */
    void commit(
            List<ChunkEdit> edits,
            Cause cause,
            Author author,
            Optional<Edit.Operation> operation,
            @Nullable UndoAction tied) {
        if (!edits.isEmpty() || tied != null) {
            commit(edits, cause, author, operation, tied, history.stepFor(cause, author));
        }
    }

    void commit(
            List<ChunkEdit> edits,
            Cause cause,
            Author author,
            Optional<Edit.Operation> operation,
            @Nullable UndoAction tied,
            UndoHistory.@Nullable Step step) {
        advance(edits, cause, author, operation);
        if (step != null) {
            history.record(step, edits, tied);
        }
        if (tied != null) {
            long version = changed.version();
            feed.postFirst(() -> tied.committed(version));
        }
    }

    /** Commits what a stroke of {@link LiquidEdits} has painted. */
    void commitLiquid(List<ChunkEdit> edits) {
        advance(edits, LiquidOverlay.CAUSE, LiquidOverlay.AUTHOR, Optional.empty());
    }

    /** Commits without a word to the history. */
    void advance(
            List<ChunkEdit> edits, Cause cause, Author author, Optional<Edit.Operation> operation) {
        if (edits.isEmpty()) {
            return;
        }
        synchronized (lock) {
            changed.commit(edits);
            lookup.forget();
            var changes =
                    new ChangeSet(
                            changed.version(),
                            cause,
                            author,
                            edits.stream().map(ChunkEdit::toChange).toList(),
                            operation);
            recorders.forEach(recorder -> recorder.accept(changes));
            feed.post(listener -> listener.changed(changes));
        }
    }
}
