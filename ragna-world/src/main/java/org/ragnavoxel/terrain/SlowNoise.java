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
        double spacing = out.spacingMetres();
        for (int z = 0, at = 0; z < out.depth; z++) {
            for (int x = 0; x < out.width; x++) {
                out.values[at++] = at((out.minX + x) * spacing, (out.minZ + z) * spacing);
            }
        }
        return out;
    }
}
