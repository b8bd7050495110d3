package org.ragnavoxel.worldgen.internal.field;

import java.util.List;

/**
 * A height that is computed with a rim around each plane, so that a density can also have the
 * lowest of each sample and its eight neighbours for the same cost. That takes in the {@link Dips}
 * between them. Off a plane, both are the height.
 */
public final class Neighbourhood extends Node {
    private final Node height;
    private final boolean lowest;
    private final double sea;
    private final Dips dips;

    private Neighbourhood(Node height, boolean lowest, double sea) {
        super(height.range, height.smoothness, List.of(height));
        this.height = height;
        this.lowest = lowest;
        this.sea = sea;
        dips = new Dips(height, sea);
    }

    public static Node centre(Node height) {
        return new Neighbourhood(height, false, Double.NEGATIVE_INFINITY);
    }

    public static Node lowest(Node height, double sea) {
        return new Neighbourhood(height, true, sea);
    }

    @Override
    float[] compute(Points points) {
        if (!(points instanceof PointPlane plane)) {
            return points.values(height);
        }
        float[] around = plane.withRim().values(height);
        if (!lowest) {
            return plane.withoutRim(around);
        }
        float[] values = plane.lowestOf(around);
        dips.lower(plane.withRim().holding(around), plane.holding(values));
        return values;
    }

    /** A density's samples lie as far apart as its domain's least wavelength. */
    @Override
    Interval bound(Domain domain) {
        double spacing = domain.leastWavelength;
        return (lowest
                        ? new Domain(
                                domain.x.widened(spacing),
                                domain.y,
                                domain.z.widened(spacing),
                                spacing)
                        : domain)
                .bound(height);
    }

    @Override
    Node plan(Planner planner, double tolerance) {
        return new Neighbourhood(planner.plan(height, tolerance), lowest, sea);
    }
}
