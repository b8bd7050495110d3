package org.ragnavoxel.engine;

import java.util.ArrayDeque;
import java.util.Deque;

/** Runs closing actions once each, the newest first, whichever of them throw. */
final class CloseStack {
    private final Deque<Runnable> actions = new ArrayDeque<>();

    void push(Runnable action) {
        actions.push(action);
    }

    /** Throws the first failure unchanged, with any later ones suppressed in it. */
    void close() {
        while (!actions.isEmpty()) {
            try {
                actions.pop().run();
            } catch (Throwable failure) {
                closeAfter(failure);
                throw failure;
            }
        }
    }

    /** Closes because of a failure, in which any further ones are suppressed. */
    @SuppressWarnings("ReferenceEquality") // A throwable cannot suppress itself.
    void closeAfter(Throwable failure) {
        while (!actions.isEmpty()) {
            try {
                actions.pop().run();
            } catch (Throwable another) {
                if (another != failure) {
                    failure.addSuppressed(another);
                }
            }
        }
    }
}
