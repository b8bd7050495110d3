package org.ragnavoxel.examples.game.tours;

import java.util.Arrays;

/** The samples of one figure. */
public final class Series {
    private double[] samples = new double[4096];
    private int count;

    public void add(double sample) {
        if (count == samples.length) {
            samples = Arrays.copyOf(samples, 2 * count);
        }
        samples[count++] = sample;
    }

    /**
     * Returns the least sample that {@code percent} of all do not exceed; NaN if there are none.
     */
    public double percentile(int percent) {
        Arrays.sort(samples, 0, count);
        return count == 0
                ? Double.NaN
                : samples[(int) Math.ceilDiv((long) count * percent, 100) - 1];
    }
}
