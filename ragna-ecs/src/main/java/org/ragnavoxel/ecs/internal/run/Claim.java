package org.ragnavoxel.ecs.internal.run;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import org.jspecify.annotations.Nullable;

/**
 * One thread's use of a world, marked while the thread is inside a call. It is a flag and no count
 * of nested calls, which would make each call wait for the last one's store.
 */
public final class Claim {
    private static final VarHandle IN_USE = inUseHandle();

    /** Null for a claim that no thread can find as its own, and whose mark means nothing. */
    final @Nullable Thread thread;

    /** What a call within a call gets, so that its end leaves the mark. */
    private final Claim nested;

    private boolean inUse;

    Claim(@Nullable Thread thread) {
        this.thread = thread;
        nested = thread == null ? this : new Claim(null);
    }

    /** Returns the claim to exit. Only this claim's thread calls it. */
    Claim enter() {
        if (inUse) {
            return nested;
        }
        IN_USE.setOpaque(this, true);
        return this;
    }

    /** Ends the call that {@link Contexts#claim} began. */
    public void exit() {
        IN_USE.setRelease(this, false);
    }

    boolean inUse() {
        return (boolean) IN_USE.getAcquire(this);
    }

    private static VarHandle inUseHandle() {
        try {
            return MethodHandles.lookup().findVarHandle(Claim.class, "inUse", boolean.class);
        } catch (ReflectiveOperationException missing) {
            throw new LinkageError("inUse", missing);
        }
    }
}
