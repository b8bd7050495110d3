package org.ragnavoxel.worldgen.internal.field;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.ragnavoxel.voxel.Units;

/**
 * Rewrites a field into a cheaper one for a level. A tolerance is handed down from each operation
 * to its operands. What varies by less becomes a constant, which drops fine octaves, and what is
 * smooth enough is computed on a coarser plane and interpolated.
 */
public final class Planner {
    /** Stands for points that lie on no plane, between which nothing can be interpolated. */
    private static final int SCATTERED = -1;

    /** Samples are at most 1 km apart. */
    private static final int TOP_LEVEL = Units.MAX_LEVEL;

    private record Key(Node node, int level, double scale) {}

    private record Planned(Node node, double tolerance) {}

    /** What all the planners of one field share. */
    private static final class Job {
        final Map<Key, Double> tightest = new HashMap<>();
        final Map<Key, Planned> planned = new HashMap<>();
        final double leastWavelength;
        final double edgeMetres;
        boolean replanned;

        Job(double leastWavelength, double edgeMetres) {
            this.leastWavelength = leastWavelength;
            this.edgeMetres = edgeMetres;
        }
    }

    private final Job job;
    final int level;

    /** How many of a node's own metres one of the world's is, at least. */
    private final double scale;

    private Planner(Job job, int level, double scale) {
        this.job = job;
        this.level = level;
        this.scale = scale;
    }

    /** Returns a field that is within a tolerance of another on the planes of a level. */
    public static Node within(Node field, int level, double tolerance) {
        return new Planner(new Job(0, 0), level, 1).planWhole(field, tolerance);
    }

    /** Returns a mask for the planes of a level, whose edges may lie a part of a cell off. */
    public static Node mask(Node field, int level) {
        return new Planner(new Job(0, Units.cellMetres(level)), level, 1).planWhole(field, 0);
    }

    /** Returns a field for any points, without its octaves of a shorter wavelength than given. */
    public static Node withoutFinerThan(Node field, double wavelength) {
        return new Planner(new Job(wavelength, 0), SCATTERED, 1).planWhole(field, 0);
    }

    /** Returns the steepness of a field for the planes of a level, measured at one no finer. */
    public static Node slope(Node planned, int measuredAt, int level) {
        return refined(new Slope(planned), measuredAt, level);
    }

    /** Plans again until each shared node has one plan, which suits the strictest of its users. */
    private Node planWhole(Node field, double tolerance) {
        Node plan;
        do {
            job.replanned = false;
            job.planned.clear();
            plan = plan(field, tolerance);
        } while (job.replanned);
        return plan;
    }

    Node plan(Node node, double tolerance) {
        var key = new Key(node, level, scale);
        // Powers of two, so that few different tolerances reach a shared node.
        double rounded =
                tolerance > 1e-30 ? Math.scalb(1.0, Math.min(100, Math.getExponent(tolerance))) : 0;
        double allowed = job.tightest.merge(key, rounded, Math::min);
        Planned known = job.planned.get(key);
        if (known == null || known.tolerance > allowed) {
            job.replanned |= known != null;
            known = new Planned(rewrite(node, allowed), allowed);
            job.planned.put(key, known);
        }
        return known.node;
    }

    private Node rewrite(Node node, double tolerance) {
        if (node.range.width() <= 2 * tolerance) {
            return Inputs.constant(node.range.middle());
        }
        int top = node instanceof Sum ? level : coarsestFor(node, tolerance);
        return top == level
                ? node.plan(this, tolerance)
                : refined(planAt(top, node, tolerance), top, level);
    }

    /** Returns the coarsest level from which a node can be interpolated within half a tolerance. */
    int coarsestFor(Node node, double tolerance) {
        int top = level;
        while (level != SCATTERED
                && node.inputs == 0
                && top < TOP_LEVEL
                && node.smoothness.interpolationError(Units.cellMetres(top + 1)) <= tolerance / 2) {
            top++;
        }
        return top;
    }

    /** Plans for that level with the other half, which interpolation may nearly double. */
    Node planAt(int top, Node node, double tolerance) {
        return top == level
                ? plan(node, tolerance)
                : node.plan(new Planner(job, top, scale), tolerance / 4);
    }

    /** Returns the planner for a field that is read at other places, so many times as far apart. */
    Planner warped(double factor) {
        return new Planner(job, SCATTERED, scale * factor);
    }

    boolean leavesOut(double wavelength) {
        return wavelength < job.leastWavelength * scale;
    }

    /**
     * Returns how far a field may be off where only the line at which it crosses a value counts.
     */
    double toleranceAtEdge(Node node) {
        return Math.min(
                Smoothness.product(node.smoothness.first(), job.edgeMetres * scale / 32),
                job.edgeMetres > 0 && Double.isFinite(node.smoothness.first())
                        ? node.range.width() / 256
                        : 0);
    }

    static Node refined(Node coarse, int from, int to) {
        Node node = coarse;
        for (int level = from; level > to; level--) {
            node = new Refined(node);
        }
        return node;
    }

    /** Interpolates a field from the next coarser plane. */
    private static final class Refined extends Node {
        private final Node coarse;

        Refined(Node coarse) {
            super(coarse.range, coarse.smoothness, List.of(coarse));
            this.coarse = coarse;
        }

        @Override
        float[] compute(Points points) {
            return ((PointPlane) points).refined(coarse);
        }

        @Override
        Interval bound(Domain domain) {
            throw new IllegalStateException("Fields are bounded before they are planned");
        }
    }

    private static final class Slope extends Node {
        private final Node height;

        Slope(Node height) {
            super(Inputs.SLOPE.range, Inputs.SLOPE.smoothness, List.of(height));
            this.height = height;
        }

        @Override
        float[] compute(Points points) {
            var plane = (PointPlane) points;
            return plane.gradients(plane.withRim().values(height), 1);
        }

        @Override
        Interval bound(Domain domain) {
            return range;
        }
    }
}
