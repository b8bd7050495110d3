package org.ragnavoxel.voxel.internal.shape;

/** A shape that any line meets in one stretch, so that a row of cells costs one question. */
public sealed interface ConvexSolid extends Shape
        permits Sphere, Capsule, Cylinder, Ellipsoid, OrientedBox, Grown {
    /**
     * Finds the X that the shape takes up within a square beam along X.
     *
     * @param half half the beam's width; 0 for a line
     */
    void span(double y, double z, double half, Span out);
}
