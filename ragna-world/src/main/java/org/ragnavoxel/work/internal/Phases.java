package org.ragnavoxel.work.internal;

import java.util.concurrent.atomic.LongAdder;

/** The time spent so far in each phase of the work, on any thread. */
public final class Phases {
    /** One phase's total. */
    public static final class Total {
        private final LongAdder nanos = new LongAdder();

        /** Adds the time since a reading of {@link System#nanoTime}. */
        public void addSince(long startNanos) {
            nanos.add(System.nanoTime() - startNanos);
        }

        public double ms() {
            return nanos.sum() / 1e6;
        }
    }

    public final Total generating = new Total();
    public final Total coarsening = new Total();
    public final Total meshing = new Total();
    public final Total uploading = new Total();
    public final Total storing = new Total();

    /** How many sections have been meshed. */
    public final LongAdder sectionsMeshed = new LongAdder();
}
