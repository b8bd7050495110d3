package org.ragnavoxel.core.internal.jobs;

import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;

/** Runs what follows from jobs on the one thread that has started them, when that asks. */
public final class FollowUps {
    private static final long MOMENT_MS = 100;

    private final BlockingQueue<Runnable> finished = new LinkedBlockingQueue<>();
    private int underWay;

    /** Has one of the callbacks run in a later {@link #takeIn} or {@link #awaitOne}. */
    public <T> void add(CompletableFuture<T> job, Consumer<T> then, Consumer<Throwable> failed) {
        underWay++;
        var _ =
                job.whenComplete(
                        (result, failure) ->
                                finished.add(
                                        failure == null
                                                ? () -> then.accept(result)
                                                : () -> failed.accept(failure)));
    }

    /** Returns how many jobs have yet to be followed up. */
    public int underWay() {
        return underWay;
    }

    /** Follows up the jobs that have finished. */
    public void takeIn() {
        for (Runnable next = finished.poll(); next != null; next = finished.poll()) {
            underWay--;
            next.run();
        }
    }

    /** Waits a moment for a job, if any is under way, and follows it up. An interrupt is kept. */
    public void awaitOne() {
        boolean interrupted = Thread.interrupted();
        try {
            Runnable next = underWay == 0 ? null : finished.poll(MOMENT_MS, TimeUnit.MILLISECONDS);
            if (next != null) {
                underWay--;
                next.run();
            }
        } catch (InterruptedException _) {
            interrupted = true;
        } finally {
            if (interrupted) {
                Thread.currentThread().interrupt();
            }
        }
    }
}
