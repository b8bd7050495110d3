package org.ragnavoxel.core.internal.simd;

import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.LongSupplier;
import java.util.function.Supplier;
import java.util.function.ToIntFunction;

/**
 * Decides when vector kernels take over from scalar ones. Until the JIT has compiled them they box
 * every vector and are 20 to 400 times slower, and it compiles only what runs. So one thread at a
 * time, for a part of the time, holds a <em>race</em>: it does some work both ways. A few wins in a
 * row end the warm-up. Both ways give the same bits, so none of this shows in a result. Any thread
 * may call it.
 */
public final class VectorWarmUp {
    /**
     * When races are held. Work is counted in the caller's own unit.
     *
     * @param leastWork a smaller job takes too little time to tell the kernels apart
     * @param workBeforeRaces the races and the compiling cost time, which less work never repays
     * @param rests how many times its own length the rest after a race is at first
     */
    public record Terms(int leastWork, long workBeforeRaces, int rests) {}

    static final int WINS_NEEDED = 3;

    /** The rest after a race grows by its length with each so many, in case none is ever won. */
    static final int PATIENCE = 1024;

    private final LongSupplier nanoClock;
    private final Terms terms;
    private final AtomicLong workToGo;

    /** Held for a race. It guards the counts. */
    private final AtomicBoolean racing = new AtomicBoolean();

    private int races;
    private int wins;
    private volatile long nextRaceNanos;
    private volatile boolean over;

    public VectorWarmUp(LongSupplier nanoClock, Terms terms) {
        this.nanoClock = nanoClock;
        this.terms = terms;
        workToGo = new AtomicLong(terms.workBeforeRaces);
        nextRaceNanos = nanoClock.getAsLong();
    }

    public boolean isOver() {
        return over;
    }

    /** Hands over to the vector kernels now. */
    public void end() {
        over = true;
    }

    /** Does a job the scalar way, and then the vector way if it is time for a race. */
    public <T> T run(Supplier<T> scalar, Supplier<T> vector, ToIntFunction<T> workOf) {
        long start = nanoClock.getAsLong();
        T result = scalar.get();
        long end = nanoClock.getAsLong();
        int work = workOf.applyAsInt(result);
        boolean due =
                workToGo.addAndGet(-work) < 0
                        && work >= terms.leastWork
                        && end - nextRaceNanos >= 0;
        if (!due || !racing.compareAndSet(false, true)) {
            return result;
        }
        try {
            result = vector.get();
            long now = nanoClock.getAsLong();
            wins = now - end < end - start ? wins + 1 : 0;
            nextRaceNanos = now + (now - end) * (terms.rests + races++ / PATIENCE);
            if (wins >= WINS_NEEDED) {
                over = true;
            }
            return result;
        } finally {
            racing.set(false);
        }
    }
}
