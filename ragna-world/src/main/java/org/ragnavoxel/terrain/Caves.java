package org.ragnavoxel.terrain;

import org.ragnavoxel.core.noise.SimplexNoise;
import org.ragnavoxel.core.random.Hash;
import org.ragnavoxel.voxel.Palette;
import org.ragnavoxel.voxel.Region;
import org.ragnavoxel.voxel.Units;
import org.ragnavoxel.voxel.VolumeBuilder;

/** Hollows the top of the reference world's ground wherever 3D noise passes a threshold. */
final class Caves {
    /** No cave lies deeper than this under the ground around it. */
    private static final double DEPTH_METRES = 36;

    /** Depth is measured from heights on a lattice of this level, 4 m apart. */
    private static final int GROUND_LEVEL = 8;

    /** A cell of a coarser level is too large to lie wholly inside a cave. */
    private static final int COARSEST_LEVEL = 7;

    private static final double WAVELENGTH = 24;
    private static final double THRESHOLD = 0.46;

    /** How fast the threshold rises, for each metre, towards the surface and the deepest floor. */
    private static final double CLOSING = 0.1;

    /** The finer noises fade to nothing this far from the threshold. */
    private static final double WALL_ZONE = 0.4;

    private static final double NOISE_SLOPE =
            Relief.NOISE_SLOPE * (1.4 / WAVELENGTH + 0.13 / 7 + 0.04 / 3);

    private final Relief relief;
    private final SimplexNoise chambers;
    private final SimplexNoise alcoves;
    private final SimplexNoise bumps;

    Caves(long seed, Relief relief) {
        this.relief = relief;
        chambers = new SimplexNoise(Hash.mix(seed) - 2);
        alcoves = new SimplexNoise(Hash.mix(seed) - 3);
        bumps = new SimplexNoise(Hash.mix(seed) - 4);
    }

    /** Returns a height that no cave under a region goes below. */
    double floor(Region region) {
        double ground =
                region.level() < GROUND_LEVEL
                        ? relief.heights(Lattice.around(region, GROUND_LEVEL, 0)).min()
                        : relief.bounds(region, 0).minMetres();
        return ground - DEPTH_METRES;
    }

    /** Returns whether a cave may come near the surface at a place on the ground. */
    boolean mayOpenAt(double x, double y, double z) {
        for (double depth = 1.5; depth <= 3; depth += 1.5) {
            double value =
                    noise(chambers, 1 / WAVELENGTH, x, y - depth, z)
                            - THRESHOLD
                            - CLOSING * (3.5 - depth);
            if (value > -0.25 && value + 0.13 * noise(alcoves, 1.0 / 7, x, y - depth, z) > -0.12) {
                return true;
            }
        }
        return false;
    }

    void carve(VolumeBuilder out) {
        Region region = out.region();
        if (region.level() > COARSEST_LEVEL) {
            return;
        }
        Lattice ground = relief.heights(Lattice.around(region, GROUND_LEVEL, 1));
        Lattice lowest = lowestNearby(ground);
        double slope = NOISE_SLOPE + 1.4 * CLOSING * Math.hypot(1, 1.42 * ground.steepest());
        // Levels finer than blocks share one lattice, so their walls agree exactly.
        boolean bumpy = region.level() < Units.BLOCK_LEVEL;
        double sampleMetres = bumpy ? 1 : 2;
        out.fillDensity(
                (x, y, z) -> density(x, y, z, ground, lowest, bumpy),
                slope,
                sampleMetres,
                Palette.AIR);
    }

    private double density(
            double x, double y, double z, Lattice ground, Lattice lowest, boolean bumpy) {
        double depth = ground.at(x, z) - y;
        double closed = CLOSING * Math.max(0, Math.max(3.5 - depth, depth - 29));
        double ceiling = 1 - THRESHOLD - closed;
        if (ceiling < -WALL_ZONE) {
            return ceiling;
        }
        double value = noise(chambers, 1 / WAVELENGTH, x, y, z) - THRESHOLD - closed;
        double nearWall = 1 - Math.abs(value) * (1 / WALL_ZONE);
        if (nearWall > 0) {
            double detail = 0.13 * noise(alcoves, 1.0 / 7, x, y, z);
            if (bumpy) {
                detail += 0.04 * noise(bumps, 1.0 / 3, x, y, z);
            }
            value += detail * nearWall;
        }
        // At and below sea level a cave keeps 4 m from the surface, so that none opens to water.
        if (value <= CLOSING * (y - 1.5)) {
            return value;
        }
        return Math.min(value, CLOSING * Math.max(y - 1.5, lowest.at(x, z) - y - 4));
    }

    private static double noise(
            SimplexNoise noise, double frequency, double x, double y, double z) {
        return noise.at(x * frequency, y * frequency, z * frequency);
    }

    /** Gives each inner point the lowest of the nine heights around it. */
    private static Lattice lowestNearby(Lattice ground) {
        Lattice lowest = ground.blank();
        for (int z = 1; z < ground.depth - 1; z++) {
            for (int x = 1; x < ground.width - 1; x++) {
                float low = Float.POSITIVE_INFINITY;
                for (int row = z - 1; row <= z + 1; row++) {
                    for (int column = x - 1; column <= x + 1; column++) {
                        low = Math.min(low, ground.values[row * ground.width + column]);
                    }
                }
                lowest.values[z * ground.width + x] = low;
            }
        }
        return lowest;
    }
}
