package org.ragnavoxel.voxel.internal.shape;

/** A shape with a margin along each axis, in voxels. */
public record Grown(ConvexSolid core, double margin) implements ConvexSolid {
    @Override
    public Bounds bounds() {
        Bounds at = core.bounds();
        return new Bounds(
                at.minX() - margin,
                at.minY() - margin,
                at.minZ() - margin,
                at.maxX() + margin,
                at.maxY() + margin,
                at.maxZ() + margin);
    }

    @Override
    public void span(double y, double z, double half, Span out) {
        core.span(y, z, half + margin, out);
        out.set(out.min - margin, out.max + margin);
    }
}
