package org.ragnavoxel.physics;

/** What a {@link Joint} lets its body do. Each says what the joint's position is. */
public enum JointType {
    /** Nothing: the two are welded. The position is 0. */
    FIXED,

    /** Turn about an axis. The position is the angle in radians, and counts whole turns. */
    HINGE,

    /** Move along an axis. The position is the distance moved, in metres. */
    SLIDER,

    /** Turn every way about a point. The position is the twist about its axis, in radians. */
    BALL,

    /** Move at a set distance, as on a rod. The position is the distance. */
    DISTANCE,

    /** Move anywhere within a distance. The position is the distance. */
    ROPE,

    /** Move anywhere, drawn to a distance. The position is the distance. */
    SPRING,

    /** Follow a hand as well as a limited force can make it. The position is how far it lags. */
    GRAB;

    /** Returns whether it joins two points that lie apart. */
    boolean hasLength() {
        return this == DISTANCE || this == ROPE || this == SPRING;
    }

    /** Returns whether its position is an angle. */
    boolean turns() {
        return this == HINGE || this == BALL;
    }

    /** Returns whether it has an axis to turn about or to move along. */
    boolean hasAxis() {
        return turns() || this == SLIDER;
    }
}
