package org.ragnavoxel.importer.internal.work;

import java.io.IOException;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReadWriteLock;
import java.util.concurrent.locks.ReentrantLock;
import java.util.concurrent.locks.ReentrantReadWriteLock;

/** Counts an import's large arrays before they are made. Any thread may call it. */
public final class HeapBudget {
    /** An import shares this with others, unless it has found too little room beside them. */
    private static final ReadWriteLock HEAP = new ReentrantReadWriteLock(true);

    /** Held while one waits for its turn, so that later ones cannot keep it out for ever. */
    private static final Lock ENTRY = new ReentrantLock(true);

    private static final AtomicLong SPENT_BY_ALL = new AtomicLong();

    /** The work of an import, which may be broken off and started again. */
    public interface Work<T> {
        T run(HeapBudget budget) throws IOException;
    }

    /** Breaks an import off. Code that catches other exceptions must let it pass. */
    public static final class Crowded extends RuntimeException {
        private static final long serialVersionUID = 1;

        private Crowded() {}
    }

    private final long limit;
    private final boolean alone;
    private final AtomicLong spent = new AtomicLong();

    private HeapBudget(long limit, boolean alone) {
        this.limit = limit;
        this.alone = alone;
    }

    /**
     * Runs an import. If it passes its limit together with those that run beside it, it starts
     * again once it can run alone. Waiting halfway would keep its memory, and the shared workers.
     */
    public static <T> T run(long limit, Progress progress, Work<T> work) throws IOException {
        try {
            return new HeapBudget(limit, false).attempt(progress, work);
        } catch (Crowded _) {
            return new HeapBudget(limit, true).attempt(progress, work);
        }
    }

    private <T> T attempt(Progress progress, Work<T> work) throws IOException {
        Lock turn = alone ? HEAP.writeLock() : HEAP.readLock();
        progress.await(ENTRY::tryLock);
        try {
            progress.await(turn::tryLock);
        } finally {
            ENTRY.unlock();
        }
        try {
            return work.run(this);
        } finally {
            refund(spent.get());
            turn.unlock();
        }
    }

    /** Returns half the JVM's largest heap. */
    public static long defaultBytes() {
        return Runtime.getRuntime().maxMemory() / 2;
    }

    public long limit() {
        return limit;
    }

    public void spend(long bytes, String what) {
        long byAll = SPENT_BY_ALL.addAndGet(bytes);
        if (spent.addAndGet(bytes) > limit) {
            throw new Refusal(
                    "its %s need more than the %s MiB of memory that an import may use; raise -Xmx"
                            .formatted(what, limit >> 20));
        }
        if (!alone && byAll > limit) {
            throw new Crowded();
        }
    }

    /** Checks that there is room for what is soon dropped again. */
    public void requireRoom(long bytes, String what) {
        spend(bytes, what);
        refund(bytes);
    }

    public void refund(long bytes) {
        spent.addAndGet(-bytes);
        SPENT_BY_ALL.addAndGet(-bytes);
    }
}
