package org.ragnavoxel.bench.harness;

import java.util.Objects;

/** Some benchmarks and their peers. */
public interface Suite {
    /**
     * Throws unless all sides give the same results. It runs before the timing, and in the tests.
     */
    void check();

    /** Times all sides. A quick run takes fewer samples of the same work. */
    void measure(Report report, boolean quick);

    /** Throws if two sides' results differ. */
    static void requireSame(String what, Object expected, Object actual) {
        if (!Objects.deepEquals(expected, actual)) {
            throw new IllegalStateException("The sides do not do the same work: " + what);
        }
    }
}
