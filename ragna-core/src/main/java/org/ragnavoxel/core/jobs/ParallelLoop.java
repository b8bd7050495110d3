package org.ragnavoxel.core.jobs;

import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.locks.LockSupport;
import java.util.function.IntConsumer;
import org.jspecify.annotations.Nullable;

/** One call of {@code parallelFor}: a range that threads take from the front in shrinking bites. */
final class ParallelLoop {
    /** Parking and waking cost tens of microseconds, and the last bite is usually shorter. */
    private static final int SPINS_BEFORE_PARKING = 1 << 11;

    private final int count;
    private final int batch;
    private final int threads;
    private final IntConsumer body;
    private final Thread caller = Thread.currentThread();
    private final AtomicInteger next = new AtomicInteger();
    private final AtomicInteger unfinished;
    private final AtomicReference<@Nullable Throwable> failure = new AtomicReference<>();
    private volatile boolean parked;

    ParallelLoop(int count, int batch, int threads, IntConsumer body) {
        this.count = count;
        this.batch = batch;
        this.threads = threads;
        this.body = body;
        unfinished = new AtomicInteger(count);
    }

    static void runRange(IntConsumer body, int from, int to) {
        for (int i = from; i < to; i++) {
            body.accept(i);
        }
    }

    /** Runs batches until none is left to take. */
    void work() {
        int done = 0;
        for (int from = next.get(); from < count; from = next.get()) {
            int to = from + bite(count - from, batch, threads);
            if (next.compareAndSet(from, to)) {
                done += to - from;
                try {
                    runRange(body, from, to);
                } catch (Throwable thrown) {
                    failure.compareAndSet(null, thrown);
                    done += count - next.getAndSet(count);
                }
            }
        }
        if (done > 0 && unfinished.addAndGet(-done) == 0 && parked) {
            LockSupport.unpark(caller);
        }
    }

    /** Whole batches: many at first, for few atomic steps, and one at last, for an even finish. */
    static int bite(int left, int batch, int threads) {
        return Math.min(left, Math.max(1, left / batch / (4 * threads)) * batch);
    }

    /** Waits for the batches that other threads took, and throws the first failure. */
    void await() {
        for (int spin = 0; spin < SPINS_BEFORE_PARKING && unfinished.get() != 0; spin++) {
            Thread.onSpinWait();
        }
        boolean interrupted = false;
        parked = true;
        while (unfinished.get() != 0) {
            LockSupport.park(this);
            interrupted |= Thread.interrupted();
        }
        if (interrupted) {
            caller.interrupt();
        }
        switch (failure.get()) {
            case null -> {}
            case RuntimeException unchecked -> throw unchecked;
            case Error error -> throw error;
            case Throwable other ->
                    throw new IllegalStateException("A parallel loop failed", other);
        }
    }
}
