package org.ragnavoxel.voxel.internal.mesh;

import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.LongSupplier;
import java.util.function.Supplier;

/**
 * Decides when the vector kernels take over from the scalar ones. Until the JIT has compiled them
 * they box every vector and are some 20 times slower, and it compiles only what runs. So one thread
 * at a time, for at most half of the time, holds a <em>race</em>: it meshes a section both ways. A
 * few wins in a row end the warm-up. Both ways give the same mesh, so none of this shows in a
 * result. Any thread may call it.
 */
final class WarmUp {
    static final int WINS_NEEDED = 3;

    /** A smaller mesh takes too little time to tell the kernels apart. */
    static final int MIN_QUADS = 256;

    /** The rest after a race grows by its length with each so many, in case none is ever won. */
    static final int PATIENCE = 1024;

    /**
     * The races and the compiling take some seconds of processor time, which a game's start cannot
     * spare. They begin after about as many quads as the vectors need to win that time back.
     */
    static final long QUADS_BEFORE_RACES = 100_000_000;

    private final LongSupplier nanoClock;
    private final AtomicLong quadsToGo;

    /** Held for a race. It guards the counts. */
    private final AtomicBoolean racing = new AtomicBoolean();

    private int races;
    private int wins;
    private volatile long nextRaceNanos;
    private volatile boolean over;

    WarmUp(LongSupplier nanoClock, long quadsBeforeRaces) {
        quadsToGo = new AtomicLong(quadsBeforeRaces);
        this.nanoClock = nanoClock;
        nextRaceNanos = nanoClock.getAsLong();
    }

    boolean isOver() {
        return over;
    }

    /** Makes a mesh the scalar way, and then the vector way if it is time for a race. */
    SectionMesh mesh(Supplier<SectionMesh> scalar, Supplier<SectionMesh> vector) {
        long start = nanoClock.getAsLong();
        SectionMesh mesh = scalar.get();
        long end = nanoClock.getAsLong();
        boolean due =
                quadsToGo.addAndGet(-mesh.quadCount()) < 0
                        && mesh.quadCount() >= MIN_QUADS
                        && end - nextRaceNanos >= 0;
        if (!due || !racing.compareAndSet(false, true)) {
            return mesh;
        }
        try {
            mesh = vector.get();
            long now = nanoClock.getAsLong();
            wins = now - end < end - start ? wins + 1 : 0;
            nextRaceNanos = now + (now - end) * (1 + races++ / PATIENCE);
            if (wins >= WINS_NEEDED) {
                over = true;
            }
            return mesh;
        } finally {
            racing.set(false);
        }
    }
}
