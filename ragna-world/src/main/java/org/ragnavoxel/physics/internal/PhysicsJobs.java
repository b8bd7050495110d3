package org.ragnavoxel.physics.internal;

import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.ragnavoxel.core.jobs.JobSystem;

/** Runs work on the job system, and what follows from it on the thread that owns the physics. */
public final class PhysicsJobs {
    private final JobSystem system;
    private final BlockingQueue<Runnable> finished = new LinkedBlockingQueue<>();
    private int underWay;

    public PhysicsJobs(JobSystem system) {
        this.system = system;
    }

    public JobSystem system() {
        return system;
    }

    /**
     * Starts a job. One of the two callbacks runs in a later {@link #takeIn}, which after {@code
     * failed} throws what the job did.
     */
    public <T> void run(boolean urgent, Supplier<T> work, Consumer<T> then, Runnable failed) {
        Runnable job =
                () -> {
                    try {
                        T result = work.get();
                        finished.add(() -> then.accept(result));
                    } catch (RuntimeException | Error failure) {
                        finished.add(
                                () -> {
                                    failed.run();
                                    throw failure;
                                });
                    }
                };
        var _ = urgent ? system.submitUrgent(job) : system.submit(job);
        underWay++;
    }

    public boolean isIdle() {
        return underWay == 0;
    }

    /** Follows up the jobs that have finished. */
    public void takeIn() {
        for (Runnable next = finished.poll(); next != null; next = finished.poll()) {
            underWay--;
            next.run();
        }
    }

    /** Waits for every job and follows each up, and then throws the first failure among them. */
    public void awaitAll() {
        RuntimeException first = null;
        while (underWay > 0) {
            try {
                awaitOne();
            } catch (RuntimeException | Error failure) {
                if (first == null) {
                    first =
                            failure instanceof RuntimeException e
                                    ? e
                                    : new IllegalStateException(failure);
                }
            }
        }
        if (first != null) {
            throw first;
        }
    }

    /** Waits for a job, if any is under way, and follows it up. An interrupt is kept for later. */
    public void awaitOne() {
        boolean interrupted = false;
        try {
            while (underWay > 0) {
                try {
                    Runnable next = finished.take();
                    underWay--;
                    next.run();
                    return;
                } catch (InterruptedException _) {
                    interrupted = true;
                }
            }
        } finally {
            if (interrupted) {
                Thread.currentThread().interrupt();
            }
        }
    }
}
