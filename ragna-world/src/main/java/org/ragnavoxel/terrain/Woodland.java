package org.ragnavoxel.terrain;

import org.ragnavoxel.core.noise.SimplexNoise;
import org.ragnavoxel.core.random.Hash;

/** Says where the reference world's trees thrive, and which kinds. Places are in metres. */
final class Woodland {
    /** No tree stands lower than this. */
    static final float SHORE_METRES = 2.6f;

    /** Trees thin out from here up to the tree line. */
    private static final float THINNING_METRES = 170;

    private static final float TREE_LINE = 250;

    /** Conifers take over from broadleaves at about this height. */
    private static final double CONIFER_METRES = 75;

    private static final double COPSE_METRES = 32;

    private final long plotSeed;
    private final SimplexNoise forests;
    private final SimplexNoise glades;
    private final SimplexNoise stands;

    Woodland(long seed) {
        forests = new SimplexNoise(Hash.mix(seed) - 5);
        glades = new SimplexNoise(Hash.mix(seed) - 6);
        stands = new SimplexNoise(Hash.mix(seed) - 7);
        plotSeed = Hash.mix(seed) - 8;
    }

    Plot plot(int x, int z) {
        return Plot.at(plotSeed, x, z);
    }

    /**
     * Returns a value that is above 0 in a forest, and passes 0.1 within about 10 m of its edge.
     */
    float forestAt(double x, double z) {
        return forests.at(x / 720 + 0.3, z / 720) + 0.4f * glades.at(x / 190, z / 190) + 0.31f;
    }

    /** Fills a lattice with {@link #forestAt}, and returns it. */
    Lattice forestsAt(Lattice out) {
        double spacing = out.spacingMetres();
        for (int z = 0, at = 0; z < out.depth; z++) {
            for (int x = 0; x < out.width; x++) {
                out.values[at++] = forestAt((out.minX + x) * spacing, (out.minZ + z) * spacing);
            }
        }
        return out;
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
        double stand = stands.at(x / 900, z / 900 + 0.6);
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
