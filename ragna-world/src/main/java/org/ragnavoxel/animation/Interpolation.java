package org.ragnavoxel.animation;

/** How a track gets from one key to the next. */
public enum Interpolation {
    /** Holds each key until the next. */
    STEP,
    /** Moves at an even speed. A rotation takes the shorter arc (slerp). */
    LINEAR,
    /** Follows a cubic Hermite spline, whose keys have a tangent on each side. */
    CUBIC
}
