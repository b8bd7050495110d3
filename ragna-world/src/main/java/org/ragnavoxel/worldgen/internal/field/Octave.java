package org.ragnavoxel.worldgen.internal.field;

import java.util.Arrays;
import java.util.List;
import org.ragnavoxel.core.noise.Simplex;

/** One octave of simplex noise, over X and Z or over all three axes. */
public final class Octave extends Node {
    /** The most that the noise's derivatives reach, over one wavelength. */
    private static final Smoothness UNIT = new Smoothness(7.5, 64, 600, 6000);

    /** Over a longer diagonal, in wavelengths, the noise may have any value. */
    private static final double WIDE = 0.3;

    private final long seed;
    private final Simplex noise;

    // The noise is read at each coordinate times its frequency, plus its shift.
    private final double[] frequencies;
    private final double[] shifts;

    private final double longestWavelength;

    public Octave(long seed, double frequency, boolean solid) {
        this(
                seed,
                new Simplex(seed),
                new double[] {frequency, frequency, frequency},
                new double[3],
                solid);
    }

    private Octave(long seed, Simplex noise, double[] frequencies, double[] shifts, boolean solid) {
        double highest = Math.max(frequencies[0], frequencies[solid ? 1 : 0]);
        super(
                new Interval(-1, 1),
                UNIT.after(new Smoothness(highest, 0, 0, 0)),
                solid ? USES_Y : 0,
                1 / highest);
        this.seed = seed;
        this.noise = noise;
        this.frequencies = frequencies;
        this.shifts = shifts;
        longestWavelength = 1 / Math.min(frequencies[0], frequencies[solid ? 1 : 0]);
    }

    /**
     * Returns it as read at each coordinate times a factor, plus an offset. X and Z have one
     * factor.
     */
    Octave transformed(double[] factors, double[] offsets) {
        double[] newFrequencies = new double[3];
        double[] newShifts = new double[3];
        for (int axis = 0; axis < 3; axis++) {
            newFrequencies[axis] = factors[axis] * frequencies[axis];
            newShifts[axis] = offsets[axis] * frequencies[axis] + shifts[axis];
        }
        return new Octave(seed, noise, newFrequencies, newShifts, usesY());
    }

    @Override
    List<?> parameters() {
        return List.of(
                "octave",
                seed,
                usesY(),
                Arrays.stream(frequencies).boxed().toList(),
                Arrays.stream(shifts).boxed().toList());
    }

    @Override
    float[] compute(Points points) {
        float[] out = points.newFloats();
        double[] x = points.scaled(0, frequencies[0], shifts[0]);
        double[] z = points.scaled(2, frequencies[2], shifts[2]);
        if (usesY()) {
            noise.fill(x, points.scaled(1, frequencies[1], shifts[1]), z, out, out.length);
        } else {
            noise.fill(x, z, out, out.length);
        }
        return out;
    }

    /** Takes the corners' values, and as much as the curvature can add between them. */
    @Override
    Interval bound(Domain domain) {
        double across = domain.x.width() * frequencies[0];
        double up = usesY() ? domain.y.width() * frequencies[1] : 0;
        double along = domain.z.width() * frequencies[2];
        double square = across * across + up * up + along * along;
        if (square > WIDE * WIDE || longestWavelength < domain.leastWavelength) {
            return range;
        }
        float min = 1;
        float max = -1;
        for (int corner = 0; corner < (usesY() ? 8 : 4); corner++) {
            double x = end(domain.x, 0, corner & 1);
            double z = end(domain.z, 2, corner & 2);
            float value = usesY() ? noise.at(x, end(domain.y, 1, corner & 4), z) : noise.at(x, z);
            min = Math.min(min, value);
            max = Math.max(max, value);
        }
        return new Interval(min, max).widened(UNIT.second() / 8 * square + 1e-5);
    }

    @Override
    Node plan(Planner planner, double tolerance) {
        return planner.leavesOut(longestWavelength) ? Inputs.constant(0) : this;
    }

    private double end(Interval along, int axis, int upper) {
        return (upper == 0 ? along.min() : along.max()) * frequencies[axis] + shifts[axis];
    }
}
