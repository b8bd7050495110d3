package org.ragnavoxel.work.internal;

/** The worker time that one kind of task takes, learnt from those that ran. Main thread only. */
public final class Cost {
    private static final double NEWEST_SHARE = 0.1;

    private double expectedMs = 2;

    public Cost() {}

    /** Returns one cost for each of several levels. */
    public static Cost[] forLevels(int count) {
        Cost[] costs = new Cost[count];
        for (int level = 0; level < count; level++) {
            costs[level] = new Cost();
        }
        return costs;
    }

    public double expectedMs() {
        return expectedMs;
    }

    void learn(double ms) {
        expectedMs += NEWEST_SHARE * (ms - expectedMs);
    }
}
