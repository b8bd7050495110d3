package org.ragnavoxel.bench.harness;

import java.util.function.DoubleSupplier;

/** The best time of each side. They take turns, as a shared core has slow spells. */
public record BestTimes(double ours, double theirs) {
    public static BestTimes of(int turns, DoubleSupplier ourSide, DoubleSupplier theirSide) {
        double ours = Double.POSITIVE_INFINITY;
        double theirs = Double.POSITIVE_INFINITY;
        for (int turn = 0; turn < turns; turn++) {
            ours = Math.min(ours, ourSide.getAsDouble());
            theirs = Math.min(theirs, theirSide.getAsDouble());
        }
        return new BestTimes(ours, theirs);
    }
}
