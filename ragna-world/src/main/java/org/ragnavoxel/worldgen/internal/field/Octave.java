package org.ragnavoxel.worldgen.internal.field;

import org.ragnavoxel.core.noise.Simplex;

/** One octave of simplex noise, over X and Z or over all three axes. */
public final class Octave extends Node {
    // The most that the noise's derivatives reach, over one wavelength.
    private static final Smoothness UNIT = new Smoothness(7.5, 64, 600, 6000);

    /** Over a wider box, in wavelengths, the noise may have any value. */
    private static final double WIDE = 0.3;

    private final Simplex noise;
    private final double frequency;

    public Octave(long seed, double frequency, boolean solid) {
        super(
                new Interval(-1, 1),
                UNIT.after(new Smoothness(frequency, 0, 0, 0)),
                solid ? USES_Y : 0,
                1 / frequency);
        noise = new Simplex(seed);
        this.frequency = frequency;
    }

    @Override
    float[] compute(Points points) {
        float[] out = new float[points.count];
        double[] x = points.scaled(0, frequency);
        double[] z = points.scaled(2, frequency);
        if (usesY()) {
            noise.fill(x, points.scaled(1, frequency), z, out, out.length);
        } else {
            noise.fill(x, z, out, out.length);
        }
        return out;
    }

    /** Takes the corners' values, and as much as the curvature can add between them. */
    @Override
    Interval bound(Domain domain) {
        double diagonal = 2 * domain.radius(usesY()) * frequency;
        if (diagonal > WIDE || detail < domain.leastWavelength) {
            return range;
        }
        float min = 1;
        float max = -1;
        for (int corner = 0; corner < (usesY() ? 8 : 4); corner++) {
            double x = end(domain.x, corner & 1);
            double z = end(domain.z, corner & 2);
            float value = usesY() ? noise.at(x, end(domain.y, corner & 4), z) : noise.at(x, z);
            min = Math.min(min, value);
            max = Math.max(max, value);
        }
        return new Interval(min, max).widened(UNIT.second() / 8 * diagonal * diagonal + 1e-5);
    }

    @Override
    Node plan(Planner planner, double tolerance) {
        return planner.leavesOut(detail) ? Inputs.constant(0) : this;
    }

    private double end(Interval along, int upper) {
        return (upper == 0 ? along.min() : along.max()) * frequency;
    }
}
