package org.ragnavoxel.saving.internal;

import org.jspecify.annotations.Nullable;

/** Runs steps whichever of them throw, so that one failure costs a last save nothing else. */
public final class Attempts {
    private @Nullable Throwable first;

    @SuppressWarnings("ReferenceEquality") // A throwable cannot suppress itself.
    public void attempt(Runnable step) {
        try {
            step.run();
        } catch (RuntimeException | Error failure) {
            if (first == null) {
                first = failure;
            } else if (first != failure) {
                first.addSuppressed(failure);
            }
        }
    }

    /** Throws the first failure, if there was one, with the later ones suppressed in it. */
    public void throwFirst() {
        if (first instanceof Error error) {
            throw error;
        }
        if (first instanceof RuntimeException exception) {
            throw exception;
        }
    }
}
