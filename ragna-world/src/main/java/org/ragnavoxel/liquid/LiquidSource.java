package org.ragnavoxel.liquid;

import java.util.Objects;

/**
 * A component that gives liquid at its entity's {@code Transform}. It is saved, and runs while its
 * entity is loaded. Immutable.
 *
 * @param material the name of a flowing material of the terrain
 * @param cubicMetresPerSecond from 0 to 1,000
 */
public record LiquidSource(String material, double cubicMetresPerSecond) {
    /** Checks the rate. */
    public LiquidSource {
        Objects.requireNonNull(material, "material");
        Taps.requireRate(cubicMetresPerSecond);
    }
}
