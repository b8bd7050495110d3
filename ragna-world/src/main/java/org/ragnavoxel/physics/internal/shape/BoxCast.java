package org.ragnavoxel.physics.internal.shape;

import org.joml.Vector3dc;

/** A box that moves along a line, or with no size a ray, against boxes that stand still. */
public final class BoxCast {
    /** Stands in for a speed of zero, which would make NaN of a box that only touches. */
    private static final double CRAWL = 1e-100;

    private final double minX;
    private final double minY;
    private final double minZ;
    private final double maxX;
    private final double maxY;
    private final double maxZ;
    private final double perX;
    private final double perY;
    private final double perZ;

    public BoxCast(Vector3dc min, Vector3dc max, Vector3dc direction) {
        minX = min.x();
        minY = min.y();
        minZ = min.z();
        maxX = max.x();
        maxY = max.y();
        maxZ = max.z();
        perX = inverse(direction.x());
        perY = inverse(direction.y());
        perZ = inverse(direction.z());
    }

    /** Returns how far it goes until it touches a box: 0 if it does already, and NaN if never. */
    public double entry(double x0, double y0, double z0, double x1, double y1, double z1) {
        double from = 0;
        double to = Double.MAX_VALUE;
        double one = (x0 - maxX) * perX;
        double other = (x1 - minX) * perX;
        from = Math.max(from, perX > 0 ? one : other);
        to = Math.min(to, perX > 0 ? other : one);
        one = (y0 - maxY) * perY;
        other = (y1 - minY) * perY;
        from = Math.max(from, perY > 0 ? one : other);
        to = Math.min(to, perY > 0 ? other : one);
        one = (z0 - maxZ) * perZ;
        other = (z1 - minZ) * perZ;
        from = Math.max(from, perZ > 0 ? one : other);
        to = Math.min(to, perZ > 0 ? other : one);
        return from <= to && from < 1 / Math.sqrt(CRAWL) ? from : Double.NaN;
    }

    private static double inverse(double speed) {
        return 1 / (Math.abs(speed) < CRAWL ? CRAWL : speed);
    }
}
