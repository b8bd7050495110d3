package org.ragnavoxel.terrain;

import org.ragnavoxel.core.random.Hash;
import org.ragnavoxel.terrain.internal.Lattice;

/** The largest shapes of the reference world: land and sea, and ridged mountains inland. */
final class Highlands {
    private static final float MOUNTAIN_METRES = 250;
    private static final double MOUNTAIN_WAVELENGTH = 4000;
    private static final int MOUNTAIN_OCTAVES = 5;

    private final SlowNoise continents;
    private final SlowNoise bays;
    private final SlowNoise[] ridges = new SlowNoise[MOUNTAIN_OCTAVES];
    private final Landform landform;

    Highlands(long seed, Landform landform) {
        this.landform = landform;
        continents = new SlowNoise(Hash.mix(seed), 7000, 0.3, 0.1);
        bays = new SlowNoise(Hash.mix(seed) + 1, 1900, 0.7, 0);
        double wavelength = MOUNTAIN_WAVELENGTH;
        for (int octave = 0; octave < MOUNTAIN_OCTAVES; octave++, wavelength /= 2.1) {
            ridges[octave] = new SlowNoise(Hash.mix(seed) + 2 + octave, wavelength, 0.5, 0);
        }
    }

    void addTo(Lattice out) {
        float[] heights = continents.on(out).values;
        float[] carried = bays.on(out).values;
        boolean inland = false;
        for (int i = 0; i < heights.length; i++) {
            float land = 0.8f * heights[i] + 0.3f * carried[i];
            heights[i] = 10 + 46 * land;
            carried[i] = Relief.smoothStep((land - 0.02f) * (1 / 0.55f));
            inland |= carried[i] > 0;
        }
        // Each ridge carries the next, so valleys stay smooth and crests get jagged.
        float metres = MOUNTAIN_METRES;
        for (int octave = 0; inland && octave < MOUNTAIN_OCTAVES; octave++, metres *= 0.48f) {
            float[] noise = ridges[octave].on(out).values;
            for (int i = 0; i < heights.length; i++) {
                float ridge = 1 - Math.abs(noise[i]);
                heights[i] += metres * carried[i] * ridge * ridge;
                carried[i] *= Math.min(1, 1.5f * ridge);
            }
        }
        double spacing = out.spacingMetres();
        for (int z = 0, at = 0; z < out.depth; z++) {
            for (int x = 0; x < out.width; x++, at++) {
                out.values[at] +=
                        shaped((out.minX + x) * spacing, (out.minZ + z) * spacing, heights[at]);
            }
        }
    }

    private float shaped(double x, double z, float usual) {
        double height = landform.heightAt(x, z, usual);
        if (!(Math.abs(height) <= Landform.LIMIT_METRES)) {
            throw new IllegalArgumentException(
                    "A landform must stay within 600 m of sea level, but at x = %s m, z = %s m it is %s m"
                            .formatted(x, z, height));
        }
        return (float) height;
    }
}
