package org.ragnavoxel.sections.internal;

import java.util.function.IntToDoubleFunction;
import org.ragnavoxel.voxel.Units;

/** Says how near a section of each level must be to give way to its children. Immutable. */
public final class DetailRule {
    private final double[] splitMetres = new double[Units.MAX_LEVEL + 1];
    private final double keepFactor;

    /**
     * Makes a rule.
     *
     * @param cellsAway how many of its own widths away a cell looks just small enough
     * @param reachOfLevel how far from the camera a level may be drawn, in metres
     * @param hysteresis how much further, as a share, a split section must be to merge again
     */
    public DetailRule(double cellsAway, IntToDoubleFunction reachOfLevel, double hysteresis) {
        keepFactor = 1 + hysteresis;
        for (int level = 1; level < splitMetres.length; level++) {
            double wanted =
                    Math.min(
                            cellsAway * Units.cellMetres(level),
                            reachOfLevel.applyAsDouble(level - 1));
            // While a section is split, those beside it must be no coarser than it. They are at
            // most its own edge further away, so their parents have to split that much sooner.
            double balanced = mergeMetres(level - 1) + (1 << (level - 1));
            splitMetres[level] = Math.max(wanted, balanced);
        }
    }

    /** Returns how many of its own widths away a cell covers {@code cellPixels} of the picture. */
    public static double cellsAway(int rows, double fieldOfView, double cellPixels) {
        return rows / (2 * Math.tan(fieldOfView / 2)) / cellPixels;
    }

    /** A section nearer than this is split. */
    public double splitMetres(int level) {
        return splitMetres[level];
    }

    /** A split section at least this far away is merged. */
    public double mergeMetres(int level) {
        return splitMetres[level] * keepFactor;
    }
}
