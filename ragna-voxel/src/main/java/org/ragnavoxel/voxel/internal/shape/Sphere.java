package org.ragnavoxel.voxel.internal.shape;

/** The points within a radius of a centre. */
public record Sphere(double x, double y, double z, double radius) implements ConvexSolid {
    @Override
    public Bounds bounds() {
        return Bounds.around(x, y, z, radius, radius, radius);
    }

    @Override
    public void span(double beamY, double beamZ, double half, Span out) {
        double dy = Math.abs(beamY - y) - half;
        double dz = Math.abs(beamZ - z) - half;
        double square = radius * radius - (dy > 0 ? dy * dy : 0) - (dz > 0 ? dz * dz : 0);
        if (square < 0) {
            out.clear();
        } else {
            double reach = Math.sqrt(square);
            out.set(x - reach, x + reach);
        }
    }
}
