package org.ragnavoxel.liquid;

/**
 * A component that takes whatever liquid stands above its entity's {@code Transform}. It is saved,
 * and runs while its entity is loaded. Immutable.
 *
 * @param cubicMetresPerSecond the most that it takes, from 0 to 1,000
 */
public record LiquidDrain(double cubicMetresPerSecond) {
    /** Checks the rate. */
    public LiquidDrain {
        Taps.requireRate(cubicMetresPerSecond);
    }
}
