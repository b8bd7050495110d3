package org.ragnavoxel.terrain;

import org.ragnavoxel.core.noise.Simplex;
import org.ragnavoxel.terrain.internal.Lattice;
import org.ragnavoxel.voxel.Units;

/** A 2D noise over metres, which a fine lattice takes from a coarser one by interpolation. */
final class SlowNoise {
    /** With so many samples a wavelength or more, cubics are right to about a hundredth. */
    private static final double SAMPLES = 12;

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
        NoiseBatch batch = NoiseBatch.ofThread();
        float[] sums = out.values;
        for (int first = 0; first < sums.length; first += NoiseBatch.SIZE) {
            int count = Math.min(NoiseBatch.SIZE, sums.length - first);
            int x = first % out.width;
            for (int at = 0, z = out.minZ + first / out.width; at < count; z++, x = 0) {
                int end = Math.min(count, at + out.width - x);
                double along = z * spacing * frequency + shiftZ;
                for (int offset = out.minX + x - at; at < end; at++) {
                    batch.xs[at] = (offset + at) * spacing * frequency + shiftX;
                    batch.zs[at] = along;
                }
            }
            float[] values = batch.flat(noise, count);
            for (int i = 0; i < count; i++) {
                sums[first + i] += (float) (factor * values[i]);
            }
        }
    }
}
