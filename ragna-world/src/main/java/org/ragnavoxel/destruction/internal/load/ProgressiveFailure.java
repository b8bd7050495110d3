package org.ragnavoxel.destruction.internal.load;

import java.util.BitSet;
import java.util.List;
import java.util.function.ToDoubleFunction;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.core.jobs.JobSystem;
import org.ragnavoxel.destruction.internal.fracture.Cracks;

/**
 * Breaks the overloaded springs of a structure, a round at a time. The caller solves it between the
 * rounds, so that the load finds its new paths.
 */
final class ProgressiveFailure {
    /** The first round breaks what is within this share of the worst, and each later one more. */
    private static final double SHARE = 0.6;

    /** During a blow, cracks are pressed shut and pass it on with this share of the stiffness. */
    private static final double RUBBLE_STIFFNESS = 0.02;

    int rounds;

    /** The nodes that have failed under pressure, by their numbers. */
    private final BitSet crushed = new BitSet();

    private final Structure structure;
    private final List<Spring> springs;
    private final double[] limits;

    /** Takes the utilisation at which a bond fails. */
    ProgressiveFailure(Structure structure, ToDoubleFunction<Bond> limit) {
        this.structure = structure;
        springs = structure.springs;
        limits = springs.stream().map(spring -> spring.bond).mapToDouble(limit).toArray();
    }

    /**
     * Breaks the worst, but of springs in a row only the weakest, since that relieves the others.
     *
     * @return whether any was overloaded
     */
    boolean breakWeakest() {
        double worst = 0;
        double[] worstAt = new double[6 * structure.count];
        for (int i = 0; i < limits.length; i++) {
            worst = Math.max(worst, excess(i));
            for (int side = 0; side < 2; side++) {
                if (springs.get(i).end(side) != Node.FIXED) {
                    int face = faceOf(springs.get(i), side);
                    worstAt[face] = Math.max(worstAt[face], excess(i));
                }
            }
        }
        double least = Math.max(1, worst * StrictMath.pow(SHARE, ++rounds));
        for (int i = 0; i < limits.length; i++) {
            boolean fails = excess(i) > least;
            for (int side = 0; fails && side < 2; side++) {
                Spring spring = springs.get(i);
                fails =
                        spring.end(side) == Node.FIXED
                                || worstAt[faceOf(spring, side) ^ 1] <= excess(i);
            }
            if (fails) {
                fail(i, 0);
            }
        }
        return worst > 1;
    }

    /**
     * Breaks every overloaded spring, as a blow does, which leaves no time for relief.
     *
     * @return whether there was any
     */
    boolean breakAll() {
        rounds++;
        boolean any = false;
        for (int i = 0; i < limits.length; i++) {
            if (excess(i) > 1) {
                fail(i, RUBBLE_STIFFNESS);
                any = true;
            }
        }
        return any;
    }

    /** Makes every spring whole again. Their stresses stay those of the last solve. */
    void mend() {
        for (Spring spring : springs) {
            spring.broken = false;
            spring.intact = 1;
        }
    }

    /** Returns the cracks around groups of elements, of which group 0 stays where it is. */
    @Nullable Cracks cracks(int[] groups, JobSystem jobs) {
        Cracks cracks = CrackPattern.of(structure, groups, crushed, jobs);
        return cracks.blocks().isEmpty() ? null : cracks;
    }

    private double excess(int index) {
        Spring spring = springs.get(index);
        return spring.broken ? 0 : spring.utilisation() / limits[index];
    }

    private static int faceOf(Spring spring, int side) {
        return 6 * spring.end(side) + 2 * spring.bond.axis() + side;
    }

    private void fail(int index, double stiffness) {
        Spring spring = springs.get(index);
        spring.broken = true;
        spring.intact = stiffness;
        Node lower = spring.lower == Node.FIXED ? null : spring.bond.lower();
        Node upper = spring.upper == Node.FIXED ? null : spring.bond.upper();
        int axis = spring.bond.axis();
        Node thinner =
                lower == null
                                || (upper != null
                                        && upper.part.widest[axis] < lower.part.widest[axis])
                        ? upper
                        : lower;
        // Bending that ends on the pressed side first still snaps; crushing needs no pull at all.
        if (thinner != null && spring.compression > Math.max(2 * spring.tension, spring.shear)) {
            crushed.set(thinner.number);
        }
    }
}
