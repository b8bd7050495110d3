package org.ragnavoxel.net.internal.terrain;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.PriorityQueue;
import java.util.function.Consumer;
import org.ragnavoxel.core.jobs.JobSystem;

/**
 * Runs the server's jobs on the shared workers, the lowest rank first. It leaves a quarter of those
 * free and queues no more there, so that a crowd that joins cannot put off the streamer's and the
 * physics' jobs.
 */
final class RankedJobs {
    private static final System.Logger LOG = System.getLogger(RankedJobs.class.getName());

    private record Job(double rank, long number, Runnable work, Consumer<Boolean> takeIn) {}

    private final JobSystem workers = JobSystem.global();

    // Both under the lock of this object.
    private final PriorityQueue<Job> waiting =
            new PriorityQueue<>(
                    Comparator.comparingDouble(Job::rank).thenComparingLong(Job::number));
    private final List<Runnable> finished = new ArrayList<>();

    private int running;
    private long started;
    private int unfinished;

    /**
     * The last argument is told on the engine's thread whether the work has ended without throwing.
     */
    synchronized void start(double rank, Runnable work, Consumer<Boolean> takeIn) {
        waiting.add(new Job(rank, started++, work, takeIn));
        unfinished++;
        if (running < Math.max(1, workers.workers() - workers.workers() / 4)) {
            running++;
            var _ = workers.submit(this::runNext);
        }
    }

    /** Starts a short job that a player waits for, ahead of all ranks and of the streamer's. */
    synchronized void startUrgent(Runnable work, Consumer<Boolean> takeIn) {
        var job = new Job(Double.NEGATIVE_INFINITY, started++, work, takeIn);
        unfinished++;
        var _ = workers.submitUrgent(() -> run(job));
    }

    void takeIn() {
        List<Runnable> results;
        synchronized (this) {
            results = List.copyOf(finished);
            finished.clear();
            unfinished -= results.size();
        }
        results.forEach(Runnable::run);
    }

    synchronized boolean isIdle() {
        return unfinished == 0;
    }

    /** Waits a moment for a result. */
    @SuppressWarnings("WaitNotInLoop") // The caller asks again.
    synchronized void awaitResult() {
        try {
            if (finished.isEmpty() && unfinished > 0) {
                wait(100);
            }
        } catch (InterruptedException _) {
            Thread.currentThread().interrupt();
        }
    }

    /** Drops the jobs that have not begun, and waits for the rest, which may be reading a store. */
    synchronized void close() {
        unfinished -= waiting.size();
        waiting.clear();
        while (unfinished > finished.size() && !Thread.currentThread().isInterrupted()) {
            unfinished -= finished.size();
            finished.clear();
            awaitResult();
        }
    }

    private void runNext() {
        Job job;
        synchronized (this) {
            job = waiting.poll();
            if (job == null) {
                running--;
                return;
            }
        }
        try {
            run(job);
        } finally {
            var _ = workers.submit(this::runNext);
        }
    }

    private void run(Job job) {
        boolean done = false;
        try {
            job.work.run();
            done = true;
        } catch (RuntimeException failure) {
            LOG.log(
                    System.Logger.Level.WARNING,
                    "A chunk could not be prepared for the players",
                    failure);
        } finally {
            finish(job, done);
        }
    }

    private synchronized void finish(Job job, boolean done) {
        finished.add(() -> job.takeIn.accept(done));
        notifyAll();
    }
}
