package org.ragnavoxel.streaming;

import java.util.Arrays;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.saving.internal.ExitHook;
import org.ragnavoxel.saving.internal.StreamedEntities;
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
    private final Supplier<@Nullable StreamedEntities> entities;
    private final ExitHook hook;
    private volatile boolean asking;

    SaveAtExit(WorldCore world, SaveQueue queue, Supplier<@Nullable StreamedEntities> entities) {
        this.world = world;
        this.queue = queue;
        this.entities = entities;
        hook = new ExitHook(this::run);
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

    private void run() {
        asking = true;
        if (entities.get() != null && mayRunAgain() && await(PATIENCE_MILLIS)) {
            return;
        }
        asking = false;
        for (long waited = 0; !queue.writeAtExit(world, this::capture); waited += RETRY_MILLIS) {
            if (await(RETRY_MILLIS)) {
                return;
            }
            if (waited > PATIENCE_MILLIS) {
                queue.writeAtExit(world, () -> true);
                throw new IllegalStateException("The game never let go of its entities");
            }
        }
    }

    /** Returns false if the owner is at work in the ECS world just now. */
    private boolean capture() {
        StreamedEntities open = entities.get();
        return open == null
                || open.world()
                        .borrow(
                                () -> {
                                    tryTo(open::announceEnd);
                                    tryTo(open::announceSave);
                                    tryTo(() -> queue.handOver(open.capture()));
                                });
    }

    private static void tryTo(Runnable step) {
        try {
            step.run();
        } catch (RuntimeException failure) {
            ExitHook.report(failure);
        }
    }

    /** A thread that has called {@code System.exit} never comes back from it. */
    private boolean mayRunAgain() {
        return owner.isAlive()
                && Arrays.stream(owner.getStackTrace())
                        .noneMatch(frame -> frame.getClassName().equals("java.lang.Shutdown"));
    }

    private boolean await(long millis) {
        try {
            return saved.await(millis, TimeUnit.MILLISECONDS);
        } catch (InterruptedException _) {
            return false; // Nothing else would save, so it goes on.
        }
    }
}
