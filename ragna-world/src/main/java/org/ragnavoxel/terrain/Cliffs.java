package org.ragnavoxel.terrain;

import org.ragnavoxel.core.noise.Simplex;
import org.ragnavoxel.core.random.Hash;
import org.ragnavoxel.terrain.internal.Lattice;

/** A step in the reference world's ground along a winding line, which fades in and out. */
final class Cliffs {
    static final float METRES = 20;

    /** Further from the line than this value of its noise, no detail can reach the step. */
    private static final float NEAR = 0.23f;

    private final SlowNoise heights;
    private final SlowNoise line;
    private final Simplex coves;
    private final Simplex buttresses;
    private final Simplex ribs;

    Cliffs(long seed) {
        heights = new SlowNoise(Hash.mix(seed) + 8, 800, 0, 0.4);
        line = new SlowNoise(Hash.mix(seed) + 9, 460, 0.2, 0);
        coves = new Simplex(Hash.mix(seed) + 10);
        buttresses = new Simplex(Hash.mix(seed) + 11);
        ribs = new Simplex(Hash.mix(seed) + 12);
    }

    void addTo(Lattice out) {
        float[] shares = heights.on(out).values;
        float[] sides = line.on(out).values;
        double spacing = out.spacingMetres();
        for (int z = 0, at = 0; z < out.depth; z++) {
            for (int x = 0; x < out.width; x++, at++) {
                float metres = METRES * Relief.smoothStep(0.55f + shares[at]);
                float side = sides[at];
                if (metres > 0 && Math.abs(side) < NEAR) {
                    side = ragged(side, (out.minX + x) * spacing, (out.minZ + z) * spacing);
                }
                out.values[at] += metres * (Relief.smoothStep(0.5f + side * 12.5f) - 0.5f);
            }
        }
    }

    /** Each noise is asked only where it may still move the step, which is 0.04 to each side. */
    private float ragged(float side, double x, double z) {
        side += 0.13f * coves.at(x * (1.0 / 90), z * (1.0 / 90));
        if (Math.abs(side) < 0.087f) {
            side += 0.035f * buttresses.at(x * (1.0 / 22), z * (1.0 / 22));
            if (Math.abs(side) < 0.052f) {
                side += 0.012f * ribs.at(x * (1.0 / 6), z * (1.0 / 6));
            }
        }
        return side;
    }
}
