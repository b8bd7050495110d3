package org.ragnavoxel.terrain;

import org.ragnavoxel.core.random.Hash;
import org.ragnavoxel.terrain.internal.Lattice;
import org.ragnavoxel.terrain.internal.Species;

/** Says where the reference world's trees thrive, and which kinds. Places are in metres. */
final class Woodland {
    /** No tree stands lower than this. */
    static final float SHORE_METRES = 2.6f;

    /** Trees thin out from here up to the tree line. */
    private static final float THINNING_METRES = 170;

    private static final float TREE_LINE = 240;

    /** Conifers take over from broadleaves at about this height. */
    private static final double CONIFER_METRES = 75;

    private static final double COPSE_METRES = 32;

    private final long plotSeed;
    private final Clearings clearings;
    private final SlowNoise forests;
    private final SlowNoise glades;
    private final SlowNoise stands;

    Woodland(long seed, Clearings clearings) {
        this.clearings = clearings;
        forests = new SlowNoise(Hash.mix(seed) - 5, 720, 0.3, 0);
        glades = new SlowNoise(Hash.mix(seed) - 6, 190, 0, 0);
        stands = new SlowNoise(Hash.mix(seed) - 7, 900, 0, 0.6);
        plotSeed = Hash.mix(seed) - 8;
    }

    boolean isCleared(double x, double z) {
        return clearings.isNear(x, z);
    }

    Plot plot(int x, int z) {
        return Plot.at(plotSeed, x, z);
    }

    /**
     * Returns a value that is above 0 in a forest, and passes 0.1 within about 10 m of its edge.
     */
    float forestAt(double x, double z) {
        return blend(forests.at(x, z), glades.at(x, z));
    }

    /** Returns {@link #forestAt} for the points of a lattice. */
    Lattice forestsAt(Lattice points) {
        Lattice out = forests.on(points);
        float[] small = glades.on(points).values;
        for (int i = 0; i < small.length; i++) {
            out.values[i] = blend(out.values[i], small[i]);
        }
        return out;
    }

    private static float blend(float forest, float glade) {
        return forest + 0.4f * glade + 0.41f;
    }

    /** Returns the chance that a place for a tree holds one. */
    static float chance(float forest, float height, float slope) {
        if (height < SHORE_METRES || slope > steepest(height)) {
            return 0;
        }
        float altitude = Math.clamp((TREE_LINE - height) / (TREE_LINE - THINNING_METRES), 0, 1);
        return altitude * bestChance(forest);
    }

    /** Returns that chance on good ground. A few lone trees stand in the meadows. */
    static float bestChance(float forest) {
        return Math.clamp(0.5f + 6 * forest, 0.008f, 1);
    }

    /** Returns the commonest kind at a place: that of a wide stand, or of a copse within it. */
    Species standAt(double x, double z, float height) {
        double stand = stands.at(x, z);
        Species kind = stand < -0.35 ? Species.BEECH : Species.OAK;
        if (height + 90 * stand > CONIFER_METRES) {
            kind = Species.SPRUCE;
        }
        int copse =
                Hash.of(
                        plotSeed,
                        (int) Math.floor(x / COPSE_METRES),
                        (int) Math.floor(z / COPSE_METRES));
        return among(kind, Hash.unit(copse), 0.16f);
    }

    /** Returns another kind in a share of cases, picked by a number in {@code [0, 1)}. */
    static Species among(Species kind, float pick, float share) {
        float which = pick / share;
        if (which >= 1) {
            return kind;
        }
        if (kind.conifer) {
            return which < 0.15f
                    ? Species.BIRCH
                    : kind == Species.FIR ? Species.SPRUCE : Species.FIR;
        }
        if (which < 0.3f) {
            return kind == Species.OAK ? Species.BEECH : Species.OAK;
        }
        return which < 0.62f ? Species.BIRCH : which < 0.88f ? Species.FIR : Species.MAPLE;
    }

    private static float steepest(float height) {
        return 0.95f - Math.max(0, height - 140) / 300;
    }
}
