package org.ragnavoxel.physics.internal;

import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import org.ragnavoxel.core.internal.jobs.FollowUps;
import org.ragnavoxel.core.jobs.JobSystem;

/** Runs work on the job system, and what follows from it on the thread that owns the physics. */
public final class PhysicsJobs {

    private final JobSystem system;
    private final double timeoutSeconds;
    private final FollowUps followUps = new FollowUps();

    /** Takes how long {@link #awaitAll} and {@link #repeatUntil} may last. */
    public PhysicsJobs(JobSystem system, double timeoutSeconds) {
        this.system = system;
        this.timeoutSeconds = timeoutSeconds;
    }

    public JobSystem system() {
        return system;
    }

    /**
     * Starts a job. One of the two callbacks runs in a later {@link #takeIn}, which after {@code
     * failed} throws what the job did. A job that its system refuses or cancels fails too.
     */
    public <T> void run(boolean urgent, Callable<T> work, Consumer<T> then, Runnable failed) {
        CompletableFuture<T> job;
        try {
            job = urgent ? system.submitUrgent(work) : system.submit(work);
        } catch (IllegalStateException refused) {
            job = CompletableFuture.failedFuture(refused);
        }
        followUps.add(job, then, failure -> fail(failed, failure));
    }

    public boolean isIdle() {
        return followUps.underWay() == 0;
    }

    /** Follows up the jobs that have finished. */
    public void takeIn() {
        followUps.takeIn();
    }

    /** Waits for every job and follows each up, and then throws the first failure among them. */
    public void awaitAll() {
        repeatUntil(this::isIdle, this::awaitOne);
    }

    /**
     * Repeats some work until a condition holds, whatever it throws, and then throws its first
     * failure. An interrupt does not end it, since saving waits here, but the time limit does.
     */
    public void repeatUntil(BooleanSupplier done, Runnable work) {
        RuntimeException first = null;
        long start = System.nanoTime();
        while (!done.getAsBoolean()) {
            if ((System.nanoTime() - start) * 1e-9 > timeoutSeconds) {
                throw new IllegalStateException(
                        "The physics has not finished its work within %s s, and waits for %d jobs"
                                .formatted(timeoutSeconds, followUps.underWay()),
                        first);
            }
            try {
                work.run();
            } catch (RuntimeException failure) {
                first = first == null ? failure : first;
            } catch (Error failure) {
                first = first == null ? new IllegalStateException(failure) : first;
            }
        }
        if (first != null) {
            throw first;
        }
    }

    /** Waits a moment for a job, if any is under way, and follows it up. An interrupt is kept. */
    public void awaitOne() {
        followUps.awaitOne();
    }

    private static void fail(Runnable failed, Throwable failure) {
        failed.run();
        if (failure instanceof Error error) {
            throw error;
        }
        throw failure instanceof RuntimeException unchecked
                ? unchecked
                : new IllegalStateException(failure);
    }
}
