package org.ragnavoxel.saving.internal;

import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.ecs.World;
import org.ragnavoxel.work.internal.StandIn;
import org.ragnavoxel.world.internal.WorldCore;

/**
 * Saves a terrain that nobody closed when the JVM exits. A thread that still updates it is asked to
 * do that itself, between two frames. Otherwise the exit's own thread does it.
 */
public final class SaveAtExit {
    /** The terrain's side. */
    public interface Target {
        /** Returns the ECS world that the terrain runs with, while that is open. */
        @Nullable World ecs();

        /** Returns whether that world's entities are saved with the terrain. */
        boolean keepsEntities();

        /** Returns the thread that is writing to the store, if one is. */
        @Nullable Thread writer();

        /** Tells the game of the last unload and the last save. */
        void announceEnd();

        /** Copies the entities for {@link #write}. */
        void copyEntities();

        /**
         * Writes all that is unsaved, unless the last argument returns false.
         *
         * @param pendingToo whether to paint the edits that workers have
         * @param prepare runs while no edit can be committed
         */
        boolean write(boolean pendingToo, BooleanSupplier prepare);
    }

    private static final long PATIENCE_MILLIS = 1000;
    private static final long RETRY_MILLIS = 5;

    private final Thread owner = Thread.currentThread();
    private final CountDownLatch saved = new CountDownLatch(1);
    private final WorldCore world;
    private final Target target;
    private final ExitHook hook;
    private volatile boolean asking;

    public SaveAtExit(WorldCore world, Target target) {
        this.world = world;
        this.target = target;
        hook = new ExitHook(target::writer, this::run);
    }

    /** Returns whether the owner is to call {@link #saveOnOwner} now. */
    public boolean isAsking() {
        return asking && saved.getCount() > 0;
    }

    /** Saves between two frames. If that throws, the exit's own thread tries. */
    public void saveOnOwner(Runnable announceEnd, Runnable flush) {
        finishFollowUps();
        announceEnd.run();
        flush.run();
        done();
    }

    public boolean isCurrentThread() {
        return hook.isCurrentThread();
    }

    public void done() {
        saved.countDown();
    }

    public void close() {
        hook.close();
    }

    /**
     * Has the world's subscribers make their last edits, in the owner's place if need be.
     *
     * @return false if the owner is at work just now
     */
    private boolean finishFollowUps() {
        World ecs = target.ecs();
        return ecs == null
                || StandIn.act(owner, () -> ecs.borrow(() -> tryTo(world::flushFollowUps)));
    }

    private void run() {
        boolean canPaint = !WorldCore.hasPaintingExited();
        asking = canPaint;
        if (canPaint
                && target.ecs() != null
                && StandIn.mayRunAgain(owner)
                && await(PATIENCE_MILLIS)) {
            return;
        }
        asking = false;
        boolean standsIn = canPaint && target.ecs() != null && persist(this::finishFollowUps);
        BooleanSupplier write = () -> target.write(canPaint, this::capture);
        // The listeners that hear of the save may use the terrain and the physics.
        if (!(standsIn && persist(() -> StandIn.act(owner, write))) && !persist(write)) {
            target.write(canPaint, () -> true);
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
        World ecs = target.ecs();
        return ecs == null
                || !target.keepsEntities()
                || ecs.borrow(
                        () -> {
                            tryTo(target::announceEnd);
                            tryTo(target::copyEntities);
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
