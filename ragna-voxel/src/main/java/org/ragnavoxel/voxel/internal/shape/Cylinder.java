package org.ragnavoxel.voxel.internal.shape;

/** A disc that is drawn upwards from the centre of its foot. */
public record Cylinder(Sphere foot, double height) implements ConvexSolid {
    @Override
    public Bounds bounds() {
        double half = height / 2;
        return Bounds.around(
                foot.x(), foot.y() + half, foot.z(), foot.radius(), half, foot.radius());
    }

    @Override
    public void span(double y, double z, double half, Span out) {
        if (y + half < foot.y() || y - half > foot.y() + height) {
            out.clear();
        } else {
            foot.span(foot.y(), z, half, out);
        }
    }
}
