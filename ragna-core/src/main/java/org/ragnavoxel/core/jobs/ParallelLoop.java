package org.ragnavoxel.core.jobs;

import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicIntegerArray;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.locks.LockSupport;
import java.util.function.IntConsumer;
import org.jspecify.annotations.Nullable;

/**
 * One call of {@code parallelFor}. Its range has a part for each thread, which takes that from the
 * front in shrinking bites and then helps with the others. So a thread that runs the same loop
 * again finds its data in its own cache.
 */
final class ParallelLoop {
    /** Parking and waking cost tens of microseconds, and the last bite is usually shorter. */
    private static final int SPINS_BEFORE_PARKING = 1 << 11;

    /** Keeps each part's counter in a cache line of its own. */
    private static final int PADDING = 16;

    private final int count;
    private final int batch;
    private final int batches;
    private final int parts;
    private final IntConsumer body;
    private final RangeLoops.Range range;
    private final Thread caller = Thread.currentThread();

    /** The first batch of each part that nobody has taken. */
    private final AtomicIntegerArray next;

    private final AtomicInteger unfinished;
    private final AtomicReference<@Nullable Throwable> failure = new AtomicReference<>();
    private volatile boolean allTaken;
    private volatile boolean parked;

    ParallelLoop(int count, int batch, int threads, IntConsumer body) {
        this.count = count;
        this.batch = batch;
        batches = Math.ceilDiv(count, batch);
        parts = Math.min(threads, batches);
        next = new AtomicIntegerArray((parts + 1) * PADDING);
        for (int part = 0; part < parts; part++) {
            next.setPlain(counter(part), start(part));
        }
        this.body = body;
        range = RangeLoops.of(body, count);
        unfinished = new AtomicInteger(batches);
    }

    boolean hasBatches() {
        return !allTaken;
    }

    /**
     * Runs batches until none is left to take. The caller is thread 0, and workers count from 1.
     */
    void work(int thread) {
        int own = thread == 0 ? 0 : 1 + (thread - 1) % (parts - 1);
        int done = 0;
        for (int i = 0; i < parts && !allTaken; i++) {
            done += workOn((own + i) % parts);
        }
        allTaken = true;
        if (done > 0 && unfinished.addAndGet(-done) == 0 && parked) {
            LockSupport.unpark(caller);
        }
    }

    /** Returns how many batches it took. After a failure it takes them without running them. */
    private int workOn(int part) {
        int end = start(part + 1);
        int done = 0;
        for (int from = next.get(counter(part)); from < end; from = next.get(counter(part))) {
            // Many at first, for few atomic steps, and one at last, for an even finish.
            int to = from + Math.max(1, (end - from) / 4);
            if (next.compareAndSet(counter(part), from, to)) {
                done += to - from;
                try {
                    if (failure.get() == null) {
                        range.run(body, from * batch, (int) Math.min(count, (long) to * batch));
                    }
                } catch (Throwable thrown) {
                    failure.compareAndSet(null, thrown);
                }
            }
        }
        return done;
    }

    private int start(int part) {
        return (int) ((long) batches * part / parts);
    }

    private static int counter(int part) {
        return (part + 1) * PADDING - 1;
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
