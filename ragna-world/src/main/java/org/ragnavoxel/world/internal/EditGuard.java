package org.ragnavoxel.world.internal;

import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.work.internal.StandIn;

/**
 * Says who may edit a world now: its owner if it has one, and else one thread at a time, and nobody
 * from within the function of an edit or once it is closed.
 */
public final class EditGuard implements AutoCloseable {
    private static final ScopedValue<Boolean> BESIDE_THE_OWNER = ScopedValue.newInstance();

    private final String what;
    private final AtomicReference<@Nullable Thread> inside = new AtomicReference<>();
    private volatile @Nullable Thread owner;
    private volatile boolean closed;
    private int depth;
    private boolean painting;

    /** Takes the world's name in messages, such as "scene". */
    public EditGuard(String what) {
        this.what = what;
    }

    /** Gives the world to this thread for good. */
    public void confine() {
        owner = Thread.currentThread();
    }

    /** Starts a call that leaves the voxels as they are. Closing the guard ends it. */
    public EditGuard enter() {
        requireOpen();
        Thread thread = Thread.currentThread();
        if (owner == null && !thread.equals(inside.get())) {
            Thread other = inside.compareAndExchange(null, thread);
            if (other != null) {
                throw new IllegalStateException(
                        "One thread at a time may edit a %s, and the thread '%s' is doing so"
                                .formatted(what, other.getName()));
            }
        }
        depth++;
        return this;
    }

    /** Starts a call that may change voxels. Closing the guard ends it. */
    public EditGuard enterToEdit() {
        enter();
        if (painting) {
            close();
            throw new IllegalStateException(
                    "The function of an edit cannot change its own %s. Make the other edit afterwards."
                            .formatted(what));
        }
        return this;
    }

    @Override
    public void close() {
        if (--depth == 0) {
            inside.setRelease(null);
        }
    }

    /** Runs work that calls a game's functions, which may not edit meanwhile. */
    <T> T whilePainting(Supplier<T> work) {
        painting = true;
        try {
            return work.get();
        } finally {
            painting = false;
        }
    }

    /** Runs work that calls a game's functions while the owner goes on changing the world. */
    static void besideTheOwner(Runnable work) {
        ScopedValue.where(BESIDE_THE_OWNER, true).run(work);
    }

    /** Throws if the world is closed, or this thread is known to run beside its owner. */
    public void requireReadable() {
        requireNotClosed();
        if (!Thread.currentThread().equals(owner) && BESIDE_THE_OWNER.isBound()) {
            throw new IllegalStateException(
                    "A function that workers call for an edit cannot query a %s, which changes meanwhile. Read a snapshot() there, or use edit(), whose function is given each voxel."
                            .formatted(what));
        }
    }

    public void markClosed() {
        closed = true;
    }

    public boolean isClosed() {
        return closed;
    }

    @Nullable Thread owner() {
        return owner;
    }

    /** Throws if another thread owns the world, or it is closed. */
    public void requireOpen() {
        requireOwner();
        requireNotClosed();
    }

    public void requireNotClosed() {
        if (closed) {
            throw new IllegalStateException("The " + what + " is closed");
        }
    }

    public void requireOwner() {
        Thread thread = owner;
        if (thread != null && !StandIn.isCurrent(thread)) {
            throw new IllegalStateException(
                    "The %s belongs to the thread '%s'".formatted(what, thread.getName()));
        }
    }
}
