package org.ragnavoxel.nav.internal.mesh;

import java.util.concurrent.BlockingQueue;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.ragnavoxel.core.jobs.JobSystem;

/** Runs work on the job system, and what follows from it on the world's thread. */
public final class Jobs {
    private static final long MOMENT_MS = 100;

    /**
     * A step takes results in once, so each worker needs a few jobs to stay busy until the next.
     */
    private static final int JOBS_A_WORKER = 4;

    private final JobSystem system;
    private final BlockingQueue<Runnable> finished = new LinkedBlockingQueue<>();
    private int underWay;
    private volatile boolean cancelled;

    public Jobs(JobSystem system) {
        this.system = system;
    }

    /** Returns whether another job should start. Some room is kept for urgent ones. */
    public boolean hasRoom(boolean urgent) {
        return underWay < (urgent ? 2 : 1) * JOBS_A_WORKER * Math.max(1, system.workers());
    }

    public boolean isIdle() {
        return underWay == 0;
    }

    /** Starts a job. A later {@link #takeIn} runs one of the callbacks. */
    public <T> void run(
            boolean urgent, Callable<T> work, Consumer<T> then, Consumer<RuntimeException> failed) {
        Callable<Runnable> job =
                () -> {
                    if (cancelled) {
                        return () -> {};
                    }
                    T result = work.call();
                    return () -> then.accept(result);
                };
        CompletableFuture<Runnable> future = urgent ? system.submitUrgent(job) : system.submit(job);
        underWay++;
        var _ =
                future.whenComplete(
                        (result, failure) ->
                                finished.add(
                                        failure == null
                                                ? result
                                                : () ->
                                                        failed.accept(
                                                                failure
                                                                                instanceof
                                                                                RuntimeException
                                                                                        unchecked
                                                                        ? unchecked
                                                                        : new IllegalStateException(
                                                                                failure))));
    }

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
            Runnable next = isIdle() ? null : finished.poll(MOMENT_MS, TimeUnit.MILLISECONDS);
            if (next != null) {
                underWay--;
                if (!cancelled) {
                    next.run();
                }
            }
        } catch (InterruptedException _) {
            interrupted = true;
        } finally {
            if (interrupted) {
                Thread.currentThread().interrupt();
            }
        }
    }

    /** Drops the jobs, and waits for those that are running, which may be reading a save. */
    public void cancel() {
        cancelled = true;
        while (!isIdle()) {
            awaitOne();
        }
    }
}
