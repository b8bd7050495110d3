package org.ragnavoxel.world.internal;

import java.util.ArrayDeque;

/** Completes the futures of finished edits, at a moment when their callbacks may edit again. */
final class EditAnnouncer {
    private static final System.Logger LOG = System.getLogger(EditAnnouncer.class.getName());

    /** A callback that flushes runs the next within itself, which must not exhaust the stack. */
    private static final int MOST_NESTED = 16;

    private final ArrayDeque<PendingEdit> finished = new ArrayDeque<>();
    private int nested;

    void add(PendingEdit edit) {
        finished.add(edit);
    }

    boolean isEmpty() {
        return finished.isEmpty();
    }

    /** Deep within callbacks, it leaves the futures to an outer call. */
    void announceAll() {
        while (!finished.isEmpty() && nested < MOST_NESTED) {
            announce(finished.removeFirst());
        }
    }

    /** Serves a join at any depth, which is most likely for the edit that was just submitted. */
    void announceNewest() {
        if (!finished.isEmpty()) {
            announce(finished.removeLast());
        }
    }

    private void announce(PendingEdit edit) {
        nested++;
        try {
            if (edit.failure == null) {
                edit.future.complete(edit.changed);
                return;
            }
            if (edit.future.getNumberOfDependents() == 0) {
                LOG.log(
                        System.Logger.Level.WARNING,
                        "An edit failed and changed nothing",
                        edit.failure);
            }
            edit.future.completeExceptionally(edit.failure);
        } finally {
            nested--;
        }
    }
}
