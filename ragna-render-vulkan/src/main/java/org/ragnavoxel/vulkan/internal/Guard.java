package org.ragnavoxel.vulkan.internal;

import org.jspecify.annotations.Nullable;
import org.ragnavoxel.render.GraphicsException;

/** Refuses calls to a renderer from another thread, after it has closed and after it has failed. */
final class Guard {
    private final Thread owner = Thread.currentThread();
    private boolean closed;
    private @Nullable RuntimeException failure;

    boolean isUsable() {
        requireOwner();
        return !closed && failure == null;
    }

    void fail(RuntimeException cause) {
        failure = cause;
    }

    /** Returns whether this call was the first. */
    boolean close() {
        requireOwner();
        if (closed) {
            return false;
        }
        closed = true;
        return true;
    }

    void requireOwner() {
        if (!owner.equals(Thread.currentThread())) {
            throw new IllegalStateException(
                    "The renderer belongs to the thread \"%s\", but was called from \"%s\""
                            .formatted(owner.getName(), Thread.currentThread().getName()));
        }
    }

    void requireOpen() {
        requireOwner();
        if (closed) {
            throw new IllegalStateException("The renderer has been closed");
        }
    }

    void requireUsable() {
        requireOpen();
        if (failure != null) {
            throw new GraphicsException(
                    "The renderer stopped after an earlier failure. " + failure.getMessage(),
                    failure);
        }
    }
}
