package org.ragnavoxel.nav.internal.mesh;

import java.util.concurrent.Callable;
import java.util.function.Consumer;
import org.ragnavoxel.core.internal.jobs.FollowUps;
import org.ragnavoxel.core.jobs.JobSystem;

/** Runs work on the job system, and what follows from it on the world's thread. */
public final class Jobs {

    /**
     * A step takes results in once, so each worker needs a few jobs to stay busy until the next.
     */
    private static final int JOBS_A_WORKER = 4;

    private final JobSystem system;
    private final FollowUps followUps = new FollowUps();
    private volatile boolean cancelled;

    public Jobs(JobSystem system) {
        this.system = system;
    }

    /** Returns whether another job should start. Some room is kept for urgent ones. */
    public boolean hasRoom(boolean urgent) {
        return followUps.underWay()
                < (urgent ? 2 : 1) * JOBS_A_WORKER * Math.max(1, system.workers());
    }

    public boolean isIdle() {
        return followUps.underWay() == 0;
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
        followUps.add(
                urgent ? system.submitUrgent(job) : system.submit(job),
                this::follow,
                failure ->
                        follow(
                                () ->
                                        failed.accept(
                                                failure instanceof RuntimeException unchecked
                                                        ? unchecked
                                                        : new IllegalStateException(failure))));
    }

    public void takeIn() {
        followUps.takeIn();
    }

    /** Waits a moment for a job, if any is under way, and follows it up. An interrupt is kept. */
    public void awaitOne() {
        followUps.awaitOne();
    }

    /** Drops the jobs, and waits for those that are running, which may be reading a save. */
    public void cancel() {
        cancelled = true;
        while (!isIdle()) {
            awaitOne();
        }
    }

    private void follow(Runnable next) {
        if (!cancelled) {
            next.run();
        }
    }
}
