package org.ragnavoxel.nav.internal.mesh;

/** How a stretch of a route is covered. */
public enum Crossing {
    WALK,
    SWIM,
    FLY,
    JUMP,
    DROP,
    CLIMB,
    DOOR
}
