package org.ragnavoxel.physics.internal.liquid;

import java.util.Arrays;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.physics.internal.body.Body;

/** A body in or near a liquid, and what has run into its hollows. */
public final class Floater {
    public final Body body;
    public final Flotation flotation;

    /** The share of each hollow that is full. */
    public final double[] flooded;

    /** The id of the liquid that it was last in, or that of air. */
    public int liquid;

    final Displacement shape;

    /** The height of the surface in each hollow, as of its last step. */
    final double[] levels;

    public Floater(Body body, Displacement shape) {
        this.body = body;
        this.shape = shape;
        flooded = new double[shape.compartments.size()];
        levels = new double[flooded.length];
        Arrays.fill(levels, Double.NEGATIVE_INFINITY);
        flotation = new Flotation(this);
    }

    public boolean isHollow() {
        return flooded.length > 0;
    }

    /** Returns where its hollows are, if it has any. */
    public @Nullable HollowColumns columns() {
        return shape.columns();
    }

    /** Returns the height in world metres of the liquid in a hollow, or minus infinity. */
    public double levelIn(int hollow) {
        return levels[hollow];
    }

    /** Returns whether a point is in one of its hollows, and above what has run into that. */
    public boolean keepsDry(Vector3dc point) {
        int hollow = hollowAt(point);
        return hollow >= 0 && point.y() > levels[hollow];
    }

    /** Returns the index of the hollow around a point of the world, or −1. */
    int hollowAt(Vector3dc point) {
        return shape.compartmentAt(body.pose.toLocal(point, new Vector3d()).div(body.scale));
    }

    public boolean isFlooded() {
        return Arrays.stream(flooded).anyMatch(share -> share > 0);
    }
}
