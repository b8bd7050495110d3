package org.ragnavoxel.work;

import org.jspecify.annotations.Nullable;
import org.ragnavoxel.ecs.World;
import org.ragnavoxel.work.internal.StandIn;

/**
 * Refuses calls from the wrong thread with an {@link IllegalStateException}. An engine's guard is
 * among its resources, for plugins to protect their own with. Any thread may call it.
 */
public final class ThreadGuard {
    private final Thread owner = Thread.currentThread();
    private final @Nullable World world;

    /** Makes a guard for the calling thread alone. */
    public ThreadGuard() {
        world = null;
    }

    /** Makes a guard for the calling thread, and for the parallel work of its world. */
    public ThreadGuard(World world) {
        this.world = world;
    }

    /**
     * Throws on any thread but the owner.
     *
     * @param what the subject of the error's sentence, such as "The overlay"
     */
    public void requireOwner(String what) {
        if (!isOwner()) {
            throw new IllegalStateException(
                    "%s belongs to the thread '%s', and was called from '%s'"
                            .formatted(what, owner.getName(), Thread.currentThread().getName()));
        }
    }

    /**
     * Throws on any thread but the owner and those that it is waiting for: workers that run a
     * system with declared access, or a callback of a parallel query, of the engine's world.
     */
    public void requireOwnerOrSystem(String what) {
        if (!isOwner() && (world == null || !world.isInParallelWork())) {
            requireOwner(what);
        }
    }

    private boolean isOwner() {
        return StandIn.isCurrent(owner);
    }
}
