package org.ragnavoxel.work;

import java.util.function.BooleanSupplier;

/**
 * Work on other threads that {@link PendingWork} waits for, such as terrain that is being
 * generated. Its methods are called on the waiting thread.
 */
public interface BackgroundWork {
    /** Returns work that is made of three functions, for the methods of the same names. */
    static BackgroundWork of(Runnable update, BooleanSupplier isSettled, Runnable awaitProgress) {
        return new BackgroundWork() {
            @Override
            public void update() {
                update.run();
            }

            @Override
            public boolean isSettled() {
                return isSettled.getAsBoolean();
            }

            @Override
            public void awaitProgress() {
                awaitProgress.run();
            }
        };
    }

    /** Takes in what has finished and starts more, without waiting. */
    default void update() {}

    /** Returns whether nothing is left to do. */
    boolean isSettled();

    /**
     * Called while it is not settled. Waits until an update can get further, but only for a moment,
     * such as the length of one job: a stop and the time limit are noticed between calls.
     */
    void awaitProgress();

    /** Called before each wait, for whichever work. A window handles its events here. */
    default void beforeWait() {}
}
