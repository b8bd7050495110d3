package org.ragnavoxel.ecs.internal.run;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Lets one thread at a time use a world, and refuses a second one where a lock would wait.
 *
 * <p>It is biased towards the last user, since an atomic instruction would slow every creation,
 * move and write. That thread marks its claim as in use and then checks that the claim still
 * stands, with no fence between. A thread that takes over withdraws the claim, makes the last user
 * pass a fence, and then looks at the mark. So at least one of the two sees the other.
 */
@SuppressWarnings("ReferenceEquality")
final class Ownership {
    private static final VarHandle CLAIM = claimHandle();
    private static final Claim NOBODY = new Claim(null);

    private Claim claim = NOBODY;
    private @Nullable Thread confinedTo;

    /** Returns the calling thread's claim, entered, or null if it is not the last user. */
    @Nullable Claim tryEnter() {
        Claim last = claim;
        if (last.thread == Thread.currentThread()) {
            Claim entered = last.enter();
            if ((Claim) CLAIM.getOpaque(this) == last) {
                return entered;
            }
            entered.exit();
        }
        return null;
    }

    /** Returns the calling thread's claim, entered, or throws if another thread uses the world. */
    synchronized Claim takeOver() {
        checkNotConfinedElsewhere();
        return take();
    }

    synchronized void confine() {
        Claim mine = take();
        confinedTo = Thread.currentThread();
        mine.exit();
    }

    /** Any other thread that calls meanwhile waits for this monitor. */
    synchronized boolean borrow(Runnable action) {
        Claim last = claim;
        Thread owner = confinedTo;
        withdraw(last);
        try {
            if (last.inUse() && isRunning(last) && last.thread != Thread.currentThread()) {
                return false;
            }
            confinedTo = null;
            action.run();
            return true;
        } finally {
            confinedTo = owner;
            CLAIM.setVolatile(this, last);
        }
    }

    boolean confinedElsewhere() {
        return confinedTo != null && confinedTo != Thread.currentThread();
    }

    /** Throws unless the calling thread is the one that is inside a call now. */
    synchronized void checkNotInUseElsewhere() {
        if (claim.thread != Thread.currentThread() && claim.inUse()) {
            throw inUse(claim);
        }
    }

    boolean isLastUser() {
        return claim.thread == Thread.currentThread();
    }

    void checkNotConfinedElsewhere() {
        Thread owner = confinedTo;
        if (owner != null && owner != Thread.currentThread()) {
            throw new IllegalStateException(
                    "This world belongs to thread \"%s\", not \"%s\". Other threads use commands()."
                            .formatted(owner.getName(), Thread.currentThread().getName()));
        }
    }

    private Claim take() {
        Claim last = claim;
        if (last.thread == Thread.currentThread()) {
            return last.enter();
        }
        if (last.inUse()) {
            throw inUse(last);
        }
        withdraw(last);
        if (last.inUse()) {
            CLAIM.setVolatile(this, last);
            throw inUse(last);
        }
        Claim mine = new Claim(Thread.currentThread()).enter();
        CLAIM.setVolatile(this, mine);
        return mine;
    }

    private void withdraw(Claim last) {
        CLAIM.setVolatile(this, NOBODY);
        if (isRunning(last)) {
            // The JVM stops a thread to read its stack. One that waits has passed a fence already.
            var _ = Objects.requireNonNull(last.thread).getStackTrace();
        }
    }

    private static boolean isRunning(Claim claim) {
        return claim.thread != null && claim.thread.getState() == Thread.State.RUNNABLE;
    }

    private static IllegalStateException inUse(Claim other) {
        return new IllegalStateException(
                ("Another thread, \"%s\", is in a change or an iteration of this world. Use"
                                + " commands(), parallelForEachChunk or systems with declared Access.")
                        .formatted(other.thread == null ? "" : other.thread.getName()));
    }

    private static VarHandle claimHandle() {
        try {
            return MethodHandles.lookup().findVarHandle(Ownership.class, "claim", Claim.class);
        } catch (ReflectiveOperationException missing) {
            throw new LinkageError("claim", missing);
        }
    }
}
