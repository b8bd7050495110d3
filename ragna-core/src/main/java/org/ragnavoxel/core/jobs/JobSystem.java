package org.ragnavoxel.core.jobs;

import java.util.Objects;
import java.util.Queue;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.ForkJoinWorkerThread;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import java.util.concurrent.locks.StampedLock;
import java.util.function.IntConsumer;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.core.internal.os.ThreadPriority;

/**
 * A pool of daemon workers for background jobs and parallel loops. Any thread may call any method.
 * Whoever makes one closes it; nobody needs to close the {@link #global()} one.
 *
 * <p>A free worker first helps with open parallel loops, then starts the oldest urgent job, then
 * the oldest normal one. A job whose future is cancelled before it starts never runs, and
 * cancelling does not interrupt one that runs. Whatever a job throws completes its future.
 */
public final class JobSystem implements AutoCloseable {
    private static final int MAX_WORKERS = 0x7fff;

    /** How long a worker looks out for another loop. Waking it would take about as long. */
    private static final long SPIN_NANOS = 20_000;

    // The pool holds only anonymous turns, one a job, so these queues alone decide the order.
    private final ForkJoinPool pool;
    private final Queue<Job<?>> urgent = new ConcurrentLinkedQueue<>();
    private final Queue<Job<?>> normal = new ConcurrentLinkedQueue<>();
    private final Queue<ParallelLoop> loops = new ConcurrentLinkedQueue<>();
    private final AtomicInteger waitingLoopTurns = new AtomicInteger();
    private final Runnable jobTurn = this::takeJobTurn;
    private final Runnable loopTurn = this::takeLoopTurn;

    /** Those who submit share it, so none waits for a worker that the system has put aside. */
    private final StampedLock admission = new StampedLock();

    private final Thread atExit = new Thread(this::outlastWorkers, "ragna-jobs-on-exit");
    private final int workers;

    /** How many workers a loop calls. More threads than cores would only wait for each other. */
    private final int helpers;

    private final boolean shared;
    private volatile boolean closed;

    /**
     * Makes a job system of its own, which the caller closes.
     *
     * @param workers the number of worker threads, at least 1
     */
    public JobSystem(int workers) {
        this(workers, false);
    }

    private JobSystem(int workers, boolean shared) {
        if (workers < 1 || workers > MAX_WORKERS) {
            throw new IllegalArgumentException(
                    "A job system needs 1 to " + MAX_WORKERS + " workers, not " + workers);
        }
        this.workers = workers;
        this.shared = shared;
        helpers =
                shared
                        ? Math.clamp(Runtime.getRuntime().availableProcessors() - 1, 1, workers)
                        : workers;
        AtomicInteger number = new AtomicInteger();
        pool = new ForkJoinPool(workers, p -> new Worker(p, number.incrementAndGet()), null, true);
        try {
            Runtime.getRuntime().addShutdownHook(atExit);
        } catch (IllegalStateException _) {
            // The JVM was exiting before there were workers.
        }
    }

    /**
     * {@return the job system that the whole JVM shares} It leaves one core to the main thread,
     * except on two cores, where it has two workers. Closing it does nothing.
     */
    public static JobSystem global() {
        return Global.INSTANCE;
    }

    static int defaultWorkers(int cores) {
        return cores <= 2 ? cores : cores - 1;
    }

    /** {@return the number of worker threads} */
    public int workers() {
        return workers;
    }

    /**
     * Queues a job behind all others.
     *
     * @param <T> the type of the result
     * @param job the work
     * @return its result, or what it threw
     */
    public <T extends @Nullable Object> CompletableFuture<T> submit(Callable<T> job) {
        return enqueue(normal, job);
    }

    /**
     * Queues a job that has no result behind all others.
     *
     * @param job the work
     * @return its completion, or what it threw
     */
    public CompletableFuture<@Nullable Void> submit(Runnable job) {
        return this.<@Nullable Void>enqueue(normal, withoutResult(job));
    }

    /**
     * Queues a job behind the urgent ones and ahead of the normal ones.
     *
     * @param <T> the type of the result
     * @param job the work
     * @return its result, or what it threw
     */
    public <T extends @Nullable Object> CompletableFuture<T> submitUrgent(Callable<T> job) {
        return enqueue(urgent, job);
    }

    /**
     * Queues a job that has no result behind the urgent ones and ahead of the normal ones.
     *
     * @param job the work
     * @return its completion, or what it threw
     */
    public CompletableFuture<@Nullable Void> submitUrgent(Runnable job) {
        return this.<@Nullable Void>enqueue(urgent, withoutResult(job));
    }

    /**
     * Calls {@code body} once for each index in {@code [0, count)} and returns when all calls have.
     * The caller works too, and waits only for batches that a worker has already begun. So loops
     * nest, and finish even while every worker is busy with a long job.
     *
     * <p>If {@code body} throws, batches not yet taken are skipped, and the first exception is
     * thrown here once the others have ended.
     *
     * @param count the number of indices
     * @param batch how many consecutive indices stay together on one thread, at least 1
     * @param body the work for one index
     */
    public void parallelFor(int count, int batch, IntConsumer body) {
        Objects.requireNonNull(body, "body");
        if (count < 0) {
            throw new IllegalArgumentException("count is negative: " + count);
        }
        if (batch < 1) {
            throw new IllegalArgumentException("batch must be at least 1, not " + batch);
        }
        checkOpen();
        if (count <= batch) {
            RangeLoops.of(body, count).run(body, 0, count);
            return;
        }
        ParallelLoop loop = new ParallelLoop(count, batch, helpers + 1, body);
        loops.add(loop);
        try {
            callWorkers(Math.min(helpers, Math.ceilDiv(count, batch) - 1));
            loop.work(0);
        } finally {
            loops.remove(loop);
        }
        loop.await();
    }

    /**
     * Refuses new work, and waits until the queued jobs have run. Cancel those that are no longer
     * wanted first. If the waiting thread is interrupted, running jobs are too, and queued ones are
     * cancelled. Closing twice is harmless.
     *
     * @throws IllegalStateException if called from one of this system's own jobs
     */
    @Override
    public void close() {
        if (shared) {
            return;
        }
        if (Thread.currentThread() instanceof Worker worker && pool.equals(worker.getPool())) {
            throw new IllegalStateException(
                    "A job cannot close its own job system: it would wait for itself");
        }
        long stamp = admission.writeLock();
        closed = true;
        admission.unlockWrite(stamp);
        pool.close();
        try {
            Runtime.getRuntime().removeShutdownHook(atExit);
        } catch (IllegalStateException _) {
            // The JVM is exiting, and the hook finds it closed.
        }
        // Jobs are left only if this thread was interrupted, which stops the pool early.
        urgent.forEach(job -> job.future().cancel(false));
        normal.forEach(job -> job.future().cancel(false));
    }

    private <T extends @Nullable Object> CompletableFuture<T> enqueue(
            Queue<Job<?>> queue, Callable<T> work) {
        Job<T> job = new Job<>(Objects.requireNonNull(work, "job"), new CompletableFuture<>());
        long stamp = admission.readLock();
        try {
            checkOpen();
            queue.add(job);
            pool.execute(jobTurn);
        } finally {
            admission.unlockRead(stamp);
        }
        return job.future();
    }

    /**
     * Workers that have called {@code System.exit} never come back, and the last save still needs
     * its jobs done. So one more thread does jobs, and keeps out of the loops that may have exited.
     */
    private void outlastWorkers() {
        loops.clear();
        Runnable help =
                () -> {
                    while (!closed) {
                        var _ = pool.awaitQuiescence(1, TimeUnit.SECONDS);
                        LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(10));
                    }
                };
        Thread.ofPlatform().name("ragna-last-worker").daemon().start(help);
    }

    /** Turns that still wait serve any loop, so they never pile up behind long jobs. */
    private void callWorkers(int wanted) {
        for (int i = waitingLoopTurns.get(); i < wanted; i++) {
            waitingLoopTurns.incrementAndGet();
            try {
                pool.execute(loopTurn);
            } catch (RejectedExecutionException _) {
                return; // Closed meanwhile: the caller runs the whole loop.
            }
        }
    }

    /** Loops often come in runs. While it looks out for the next, this turn counts as waiting. */
    private void takeLoopTurn() {
        boolean found;
        do {
            found = awaitLoop();
            waitingLoopTurns.decrementAndGet();
            helpLoops();
            if (found) {
                waitingLoopTurns.incrementAndGet();
            }
        } while (found);
    }

    /** Returns whether a loop has batches to take. It gives up soon, and at once for a job. */
    private boolean awaitLoop() {
        long start = System.nanoTime();
        while (urgent.isEmpty() && normal.isEmpty() && System.nanoTime() - start < SPIN_NANOS) {
            if (anyLoopHasBatches()) {
                return true;
            }
            Thread.onSpinWait();
        }
        return false;
    }

    private boolean anyLoopHasBatches() {
        for (ParallelLoop loop : loops) {
            if (loop.hasBatches()) {
                return true;
            }
        }
        return false;
    }

    private void takeJobTurn() {
        if (!closed && anyLoopHasBatches()) {
            // A loop's body may exit the JVM and never return, which must not cost a job its turn.
            pool.execute(jobTurn);
            helpLoops();
            return;
        }
        Job<?> job;
        do {
            job = urgent.poll();
            if (job == null) {
                job = normal.poll();
            }
            // A job is queued for every turn, but other turns can make this one miss it.
        } while (job == null);
        job.run();
        Thread.interrupted(); // One job's interrupt must not fail the next.
    }

    private void helpLoops() {
        if (!loops.isEmpty()) {
            for (ParallelLoop loop : loops) {
                loop.work(Thread.currentThread() instanceof Worker worker ? worker.number : 1);
            }
        }
    }

    private void checkOpen() {
        if (closed) {
            throw new IllegalStateException("The job system is closed");
        }
    }

    private static Callable<@Nullable Void> withoutResult(Runnable job) {
        Objects.requireNonNull(job, "job");
        return () -> {
            job.run();
            return null;
        };
    }

    private record Job<T extends @Nullable Object>(Callable<T> work, CompletableFuture<T> future) {
        void run() {
            if (future.isDone()) {
                return;
            }
            try {
                future.complete(work.call());
            } catch (Throwable failure) {
                future.completeExceptionally(failure);
            }
        }
    }

    private static final class Worker extends ForkJoinWorkerThread {
        final int number;

        Worker(ForkJoinPool pool, int number) {
            super(pool);
            this.number = number;
            setName("ragna-worker-" + number);
        }

        @Override
        protected void onStart() {
            ThreadPriority.lower();
        }
    }

    private static final class Global {
        static final JobSystem INSTANCE =
                new JobSystem(defaultWorkers(Runtime.getRuntime().availableProcessors()), true);
    }
}
