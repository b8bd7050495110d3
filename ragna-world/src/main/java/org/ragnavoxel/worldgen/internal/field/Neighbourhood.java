package org.ragnavoxel.worldgen.internal.field;

import java.util.List;

/**
 * A height that is computed with a rim around each plane, so that a density can also have the
 * lowest of each sample and its eight neighbours for the same cost. Off a plane, both are the
 * height.
 */
public final class Neighbourhood extends Node {
    private final Node height;
    private final boolean lowest;

    private Neighbourhood(Node height, boolean lowest) {
        super(height.range, height.smoothness, List.of(height));
        this.height = height;
        this.lowest = lowest;
    }

    public static Node centre(Node height) {
        return new Neighbourhood(height, false);
    }

    public static Node lowest(Node height) {
        return new Neighbourhood(height, true);
    }

    @Override
    float[] compute(Points points) {
        if (!(points instanceof PointPlane plane)) {
            return points.values(height);
        }
        float[] around = plane.withRim().values(height);
        return lowest ? plane.lowestOf(around) : plane.withoutRim(around);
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
        return new Neighbourhood(planner.plan(height, tolerance), lowest);
    }
}
