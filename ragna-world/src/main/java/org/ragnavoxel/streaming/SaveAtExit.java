package org.ragnavoxel.streaming;

import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import org.ragnavoxel.ecs.World;
import org.ragnavoxel.saving.internal.ExitHook;
import org.ragnavoxel.work.internal.StandIn;
import org.ragnavoxel.world.internal.WorldCore;

/**
 * Saves a streamer that nobody closed when the JVM exits. A thread that still updates it is asked
 * to do that itself, between two frames. Otherwise the exit's own thread does it.
 */
final class SaveAtExit {
    private static final long PATIENCE_MILLIS = 1000;
    private static final long RETRY_MILLIS = 5;

    private final Thread owner = Thread.currentThread();
    private final CountDownLatch saved = new CountDownLatch(1);
    private final WorldCore world;
    private final SaveQueue queue;
    private final KeptEntities entities;
    private final ExitHook hook;
    private volatile boolean asking;

    SaveAtExit(WorldCore world, SaveQueue queue, KeptEntities entities) {
        this.world = world;
        this.queue = queue;
        this.entities = entities;
        hook = new ExitHook(queue::writer, this::run);
    }

    /** Returns whether the owner is to save now, and then call {@link #done}. */
    boolean isAsking() {
        return asking && saved.getCount() > 0;
    }

    boolean isCurrentThread() {
        return hook.isCurrentThread();
    }

    void done() {
        saved.countDown();
    }

    void close() {
        hook.close();
    }

    /**
     * Has the world's subscribers make their last edits, in the owner's place if need be.
     *
     * @return false if the owner is at work just now
     */
    boolean finishFollowUps() {
        World ecs = entities.world();
        return ecs == null
                || StandIn.act(owner, () -> ecs.borrow(() -> tryTo(world::flushFollowUps)));
    }

    private void run() {
        boolean canPaint = !WorldCore.hasPaintingExited();
        asking = canPaint;
        if (canPaint
                && entities.world() != null
                && StandIn.mayRunAgain(owner)
                && await(PATIENCE_MILLIS)) {
            return;
        }
        asking = false;
        boolean standsIn = canPaint && entities.world() != null && persist(this::finishFollowUps);
        BooleanSupplier write = () -> queue.writeAtExit(world, canPaint, this::capture);
        // The listeners that hear of the save may use the terrain and the physics.
        if (!(standsIn && persist(() -> StandIn.act(owner, write))) && !persist(write)) {
            queue.writeAtExit(world, canPaint, () -> true);
            throw new IllegalStateException("The game never let go of its entities");
        }
        if (!canPaint) {
            throw new IllegalStateException(
                    "A terrain source or an edit called System.exit, so pending edits are left out");
        }
    }

    /** Tries a step for a while, and returns whether it was taken or the owner has saved. */
    private boolean persist(BooleanSupplier step) {
        for (long waited = 0; waited <= PATIENCE_MILLIS; waited += RETRY_MILLIS) {
            if (saved.getCount() == 0 || step.getAsBoolean() || await(RETRY_MILLIS)) {
                return true;
            }
        }
        return false;
    }

    /** Returns false if the owner is at work in the ECS world just now. */
    private boolean capture() {
        World ecs = entities.world();
        return ecs == null
                || !entities.isAttached()
                || ecs.borrow(
                        () -> {
                            tryTo(entities::announceEnd);
                            tryTo(entities::announceSave);
                            tryTo(() -> queue.handOver(entities.capture()));
                        });
    }

    private static void tryTo(Runnable step) {
        try {
            step.run();
        } catch (RuntimeException failure) {
            ExitHook.report(failure);
        }
    }

    private boolean await(long millis) {
        try {
            return saved.await(millis, TimeUnit.MILLISECONDS);
        } catch (InterruptedException _) {
            return false; // Nothing else would save, so it goes on.
        }
    }
}
