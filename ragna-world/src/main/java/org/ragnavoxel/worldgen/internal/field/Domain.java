package org.ragnavoxel.worldgen.internal.field;

import java.util.IdentityHashMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A box in metres, over which fields are bounded by interval arithmetic. For one thread. */
public final class Domain {
    final Interval x;
    final Interval y;
    final Interval z;

    /** Bounds also hold for fields without their octaves of a shorter wavelength than this. */
    final double leastWavelength;

    private final IdentityHashMap<Node, Interval> known = new IdentityHashMap<>(10);

    /** The bounds that do not depend on Y, which boxes over one another share. */
    private final IdentityHashMap<Node, Interval> flat;

    private final @Nullable Function<Node, Interval> sampled;

    public Domain(Interval x, Interval y, Interval z, double leastWavelength) {
        this(x, y, z, leastWavelength, new IdentityHashMap<>(), null);
    }

    private Domain(
            Interval x,
            Interval y,
            Interval z,
            double leastWavelength,
            IdentityHashMap<Node, Interval> flat,
            @Nullable Function<Node, Interval> sampled) {
        this.x = x;
        this.y = y;
        this.z = z;
        this.leastWavelength = leastWavelength;
        this.flat = flat;
        this.sampled = sampled;
    }

    /** Returns the box with the same X and Z at other heights. */
    public Domain atHeights(Interval heights) {
        return new Domain(x, heights, z, leastWavelength, flat, sampled);
    }

    /**
     * Returns the box for some points in it, at which the fields over X and Z have known ranges.
     */
    public Domain atSamples(Function<Node, Interval> ranges) {
        return new Domain(x, y, z, leastWavelength, new IdentityHashMap<>(8), ranges);
    }

    /** Returns an interval that holds every value of a field in the box. */
    public Interval bound(Node node) {
        IdentityHashMap<Node, Interval> table = node.usesY() ? known : flat;
        Interval bound = table.get(node);
        if (bound == null) {
            bound =
                    sampled != null && !node.usesY()
                            ? sampled.apply(node)
                            : node.bound(this).within(node.range);
            bound = bound.rounded();
            table.put(node, bound);
        }
        return bound;
    }

    /** Returns half the diagonal, with or without Y. */
    double radius(boolean solid) {
        double up = solid ? y.width() : 0;
        return 0.5 * Math.sqrt(x.width() * x.width() + up * up + z.width() * z.width());
    }
}
