package org.ragnavoxel.ecs.internal.run;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import org.jspecify.annotations.Nullable;

/** One thread's use of a world, which counts the calls that the thread is inside. */
public final class Claim {
    private static final VarHandle DEPTH = depthHandle();

    /** Null for a claim that no thread can find as its own. */
    final @Nullable Thread thread;

    private int depth;

    Claim(@Nullable Thread thread) {
        this.thread = thread;
    }

    void enter() {
        DEPTH.setOpaque(this, depth + 1);
    }

    /** Ends the call that {@link Contexts#claim} began. */
    public void exit() {
        DEPTH.setRelease(this, depth - 1);
    }

    boolean inUse() {
        return (int) DEPTH.getAcquire(this) != 0;
    }

    private static VarHandle depthHandle() {
        try {
            return MethodHandles.lookup().findVarHandle(Claim.class, "depth", int.class);
        } catch (ReflectiveOperationException missing) {
            throw new LinkageError("depth", missing);
        }
    }
}
