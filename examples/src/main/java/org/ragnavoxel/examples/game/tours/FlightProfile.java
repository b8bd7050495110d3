package org.ragnavoxel.examples.game.tours;

import java.util.Arrays;
import java.util.function.DoubleUnaryOperator;

/**
 * Plans the heights of a low, smooth flight. The ground is raised to ramps no steeper than a limit,
 * each point is lifted to the highest near it, and the result is averaged over that same distance.
 * Every term of an average is then at least the ground under its middle, so the path clears it.
 */
final class FlightProfile {
    private static final double MAX_SLOPE = 0.8;
    private static final double SMOOTHING_METRES = 12;
    private static final int SAMPLES_PER_STEP = 4;

    private FlightProfile() {}

    /**
     * Returns the height at each step from 0 to {@code steps}.
     *
     * @param ground the height of the ground at a distance in steps, a little past both ends too
     */
    static double[] over(
            DoubleUnaryOperator ground, int steps, double metresPerStep, double clearanceMetres) {
        int reach = (int) Math.ceil(SMOOTHING_METRES / metresPerStep);
        int margin = 2 * reach;
        double[] ramps = new double[steps + 1 + 2 * margin];
        Arrays.setAll(ramps, i -> highestAround(ground, i - margin));
        limitSlope(ramps, MAX_SLOPE * metresPerStep);

        double[] heights = new double[steps + 1];
        for (int step = 0; step <= steps; step++) {
            double sum = 0;
            double weights = 0;
            for (int offset = -reach; offset <= reach; offset++) {
                double weight = 1 + Math.cos(Math.PI * offset / (reach + 1));
                sum += weight * highest(ramps, margin + step + offset, reach);
                weights += weight;
            }
            heights[step] = sum / weights + clearanceMetres;
        }
        return heights;
    }

    private static double highestAround(DoubleUnaryOperator ground, int step) {
        double highest = Double.NEGATIVE_INFINITY;
        for (int i = 0; i < SAMPLES_PER_STEP; i++) {
            highest = Math.max(highest, ground.applyAsDouble(step + (double) i / SAMPLES_PER_STEP));
        }
        return highest;
    }

    private static void limitSlope(double[] heights, double risePerStep) {
        for (int i = 1; i < heights.length; i++) {
            heights[i] = Math.max(heights[i], heights[i - 1] - risePerStep);
        }
        for (int i = heights.length - 2; i >= 0; i--) {
            heights[i] = Math.max(heights[i], heights[i + 1] - risePerStep);
        }
    }

    private static double highest(double[] heights, int middle, int reach) {
        double highest = Double.NEGATIVE_INFINITY;
        for (int i = middle - reach; i <= middle + reach; i++) {
            highest = Math.max(highest, heights[i]);
        }
        return highest;
    }
}
