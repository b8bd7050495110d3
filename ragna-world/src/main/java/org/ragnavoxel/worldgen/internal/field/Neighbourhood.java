package org.ragnavoxel.worldgen.internal.field;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A height that is computed with a rim around each plane, so that a density can also have the
 * lowest of each sample and its eight neighbours for the same cost. That takes in the {@link Dips}
 * between them. Off a plane, both are the height. No plan simplifies it, since water fills the real
 * ground, fine octaves included.
 */
public final class Neighbourhood extends Node {
    private final Node height;

    /** Null for the height itself. */
    private final @Nullable Dips dips;

    private Neighbourhood(Node height, @Nullable Dips dips) {
        super(height.range, height.smoothness, List.of(height));
        this.height = height;
        this.dips = dips;
    }

    public static Node centre(Node height) {
        return new Neighbourhood(height, null);
    }

    public static Node lowest(Node height, double sea) {
        return new Neighbourhood(height, new Dips(height, sea));
    }

    /** Returns how far below {@link #lowest}, beyond the usual, water may lie between samples. */
    public static double extraDepth(Node height, double spacing) {
        return Dips.extraRock(height, spacing);
    }

    @Override
    float[] compute(Points points) {
        if (!(points instanceof PointPlane plane)) {
            return points.values(height);
        }
        float[] around = plane.withRim().values(height);
        if (dips == null) {
            return plane.withoutRim(around);
        }
        float[] values = plane.lowestOf(around);
        dips.lower(plane.holding(values));
        return values;
    }

    /** A density's samples lie as far apart as its domain's least wavelength. */
    @Override
    Interval bound(Domain domain) {
        double spacing = domain.leastWavelength;
        return (dips != null
                        ? new Domain(
                                domain.x.widened(spacing),
                                domain.y,
                                domain.z.widened(spacing),
                                spacing)
                        : domain)
                .bound(height);
    }
}
