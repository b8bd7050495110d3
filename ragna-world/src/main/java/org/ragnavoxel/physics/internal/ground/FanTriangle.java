package org.ragnavoxel.physics.internal.ground;

/** A triangle around a vertex: the points of its other two vertices, and its unit normal. */
final class FanTriangle {
    float secondX;
    float secondY;
    float secondZ;
    float thirdX;
    float thirdY;
    float thirdZ;
    float normalX;
    float normalY;
    float normalZ;

    // The cross product of the triangle that the two make with a point.
    float crossX(float y, float z) {
        return (secondY - y) * (thirdZ - z) - (secondZ - z) * (thirdY - y);
    }

    float crossY(float x, float z) {
        return (secondZ - z) * (thirdX - x) - (secondX - x) * (thirdZ - z);
    }

    float crossZ(float x, float y) {
        return (secondX - x) * (thirdY - y) - (secondY - y) * (thirdX - x);
    }

    float alongNormal(float x, float y, float z) {
        return normalX * x + normalY * y + normalZ * z;
    }
}
