package org.ragnavoxel.worldgen;

import static org.ragnavoxel.voxel.internal.checks.Checks.within;
import static org.ragnavoxel.worldgen.TerrainField.noise;

import java.util.List;
import org.ragnavoxel.core.random.Hash;
import org.ragnavoxel.worldgen.internal.field.Planner;

/**
 * Winding rivers, each on a flood plain at the bottom of a valley. Their water is level with the
 * sea, so they join it and every lake with no step, and never spill. Towards high ground a river
 * narrows to its source, and its valley climbs on dry. Immutable.
 */
public final class Rivers {
    /** About how much simplex noise changes over a wavelength, where it is zero. */
    private static final double NOISE_RATE = 4;

    private final long seed;
    private final double spacing;
    private final double width;
    private final double depth;
    private final double valley;
    private final double highestLand;
    private final TerrainField distance;

    private Rivers(
            long seed,
            double spacing,
            double width,
            double depth,
            double valley,
            double highestLand) {
        this.seed = seed;
        this.spacing = spacing;
        this.width = width;
        this.depth = depth;
        this.valley = valley;
        this.highestLand = highestLand;
        double wavelength = 1.8 * spacing;
        distance =
                noise(Hash.mix(seed) + 0x51, wavelength)
                        .warped(
                                seed,
                                Math.max(22 * width, spacing / 6),
                                Math.max(3.5 * width, spacing / 40))
                        .abs()
                        .times(wavelength / NOISE_RATE);
    }

    /**
     * Returns rivers that are about so far apart and so wide. At first they are an eighth as deep
     * as they are wide, in valleys half as wide as their spacing, and cross land of up to 50 m.
     */
    public static Rivers of(long seed, double spacingMetres, double widthMetres) {
        within("The width of rivers in metres", widthMetres, 0.5, 2000);
        within("The spacing of rivers this wide", spacingMetres, 12 * widthMetres, 1e6);
        return new Rivers(seed, spacingMetres, widthMetres, widthMetres / 8, spacingMetres / 2, 50);
    }

    /** Returns a copy with another depth in midstream. */
    public Rivers withDepth(double metres) {
        return new Rivers(
                seed,
                spacing,
                width,
                Checks.positive("The depth of rivers", metres),
                valley,
                highestLand);
    }

    /** Returns a copy whose valleys have another width from rim to rim. Narrow ones are gorges. */
    public Rivers withValleyWidth(double metres) {
        within("The width of these rivers' valleys", metres, 2 * width, 1e6);
        return new Rivers(seed, spacing, width, depth, metres, highestLand);
    }

    /** Returns a copy whose rivers end where the land is about so high over the water. */
    public Rivers throughLandUpTo(double metres) {
        return new Rivers(
                seed,
                spacing,
                width,
                depth,
                valley,
                Checks.positive("The highest land of rivers", metres));
    }

    /**
     * Returns about how many metres each place is from the middle of a valley, for masks. It takes
     * no notice of where the rivers end.
     */
    public TerrainField distance() {
        return distance;
    }

    List<?> parameters() {
        return List.of(seed, spacing, width, depth, valley, highestLand);
    }

    /** Returns a height with the valleys cut into it, for water at a level. It raises nothing. */
    public TerrainField carve(TerrainField height, double waterMetres) {
        var smooth =
                new TerrainField(
                        Planner.withoutFinerThan(height.requireFlat("A height").node, valley / 2));
        double rim = valley / 2;
        TerrainField upland =
                smooth.minus(waterMetres).smoothStep(0.8 * highestLand, 3 * highestLand);
        TerrainField away = distance.plus(upland.times(rim));
        double bank = 0.4 + width / 16;
        TerrainField floor =
                away.curve(
                                0,
                                -depth,
                                0.25 * width,
                                -0.8 * depth,
                                0.5 * width,
                                0,
                                0.8 * width,
                                bank,
                                rim,
                                3 * bank)
                        .plus(noise(Hash.mix(seed) + 0x52, 8 + width, 5).times(0.4 * bank))
                        .plus(waterMetres);
        return height.min(floor.blend(height, away.smoothStep(0.5 * width, rim)));
    }
}
