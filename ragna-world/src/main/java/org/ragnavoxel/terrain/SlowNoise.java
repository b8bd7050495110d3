package org.ragnavoxel.terrain;

import java.util.Arrays;
import org.ragnavoxel.core.noise.Simplex;
import org.ragnavoxel.terrain.internal.Lattice;
import org.ragnavoxel.voxel.Units;

/** A 2D noise over metres, which a fine lattice takes from a coarser one by interpolation. */
final class SlowNoise {
    /** With so many samples a wavelength or more, cubics are right to about a hundredth. */
    private static final double SAMPLES = 12;

    private static final int BATCH = 256;

    private final Simplex noise;
    private final double frequency;
    private final double shiftX;
    private final double shiftZ;

    /** The shifts are in wavelengths. */
    SlowNoise(long seed, double wavelength, double shiftX, double shiftZ) {
        noise = new Simplex(seed);
        frequency = 1 / wavelength;
        this.shiftX = shiftX;
        this.shiftZ = shiftZ;
    }

    float at(double x, double z) {
        return noise.at(x * frequency + shiftX, z * frequency + shiftZ);
    }

    /** Returns the noise at the points of a lattice. */
    Lattice on(Lattice points) {
        return fill(points.blank());
    }

    private Lattice fill(Lattice out) {
        if (Units.cellMetres(out.level + 1) * frequency * SAMPLES <= 1) {
            out.refine(fill(out.coarser()));
            return out;
        }
        addTo(out, 1);
        return out;
    }

    /** Adds the noise times a factor to each point of a lattice, with nothing interpolated. */
    void addTo(Lattice out, double factor) {
        double spacing = out.spacingMetres();
        int rows = Math.clamp(BATCH / out.width, 1, out.depth);
        double[] xs = new double[rows * out.width];
        double[] zs = new double[xs.length];
        float[] values = new float[xs.length];
        for (int i = 0; i < xs.length; i++) {
            xs[i] =
                    i < out.width
                            ? (out.minX + i) * spacing * frequency + shiftX
                            : xs[i - out.width];
        }
        for (int first = 0; first < out.depth; first += rows) {
            int count = Math.min(rows, out.depth - first) * out.width;
            for (int at = 0, z = out.minZ + first; at < count; at += out.width, z++) {
                Arrays.fill(zs, at, at + out.width, z * spacing * frequency + shiftZ);
            }
            noise.fill(xs, zs, values, count);
            for (int i = 0, at = first * out.width; i < count; i++) {
                out.values[at + i] += (float) (factor * values[i]);
            }
        }
    }
}
