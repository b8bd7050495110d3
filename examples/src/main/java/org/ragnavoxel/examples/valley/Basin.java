package org.ragnavoxel.examples.valley;

import org.ragnavoxel.core.noise.Simplex;
import org.ragnavoxel.terrain.Landform;

/**
 * The valley's shape: a long lake at zero, gentle slopes, and a ring of mountains that gives way to
 * the endless world.
 */
final class Basin implements Landform {
    /** The valley is so much longer along Z than along X. */
    private static final double LENGTH = 1.35;

    // From the middle, along X, in metres.
    private static final double SHORE = 150;
    private static final double FOOTHILLS = 620;
    private static final double CREST = 1450;
    private static final double OUTSIDE = 2600;

    private final Simplex noise;

    Basin(long seed) {
        noise = new Simplex(seed);
    }

    @Override
    public double heightAt(double x, double z, double usual) {
        double distance = Math.sqrt(x * x + z * z / (LENGTH * LENGTH));
        if (distance >= OUTSIDE) {
            return usual;
        }
        double height =
                -30
                        + 50 * ramp(distance, 0, 1.8 * SHORE)
                        + 42 * ramp(distance, 1.5 * SHORE, 1.4 * FOOTHILLS);
        if (distance > FOOTHILLS) {
            height += ramp(distance, FOOTHILLS, CREST) * mountains(x, z);
        }
        return height + (usual - height) * ramp(distance, CREST + 150, OUTSIDE);
    }

    /** Folding a noise at zero gives sharp ridges. */
    private double mountains(double x, double z) {
        double height = 60;
        double metres = 250;
        double wavelength = 1900;
        for (int octave = 0; octave < 4; octave++, metres *= 0.42, wavelength /= 2.2) {
            double ridge = 1 - Math.abs(noise.at(x / wavelength + 7.3 * octave, z / wavelength));
            height += metres * ridge * ridge;
        }
        return height;
    }

    /** Rises smoothly from 0 to 1 as a value goes from one number to another. */
    static double ramp(double value, double from, double to) {
        double share = Math.clamp((value - from) / (to - from), 0, 1);
        return share * share * (3 - 2 * share);
    }
}
