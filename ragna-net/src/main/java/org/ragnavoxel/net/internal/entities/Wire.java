package org.ragnavoxel.net.internal.entities;

/**
 * The numbers of the frames on the world lane. A frame is a run of records, each after its type.
 */
final class Wire {
    /**
     * An id and the flags below. Then, as those say, the parent, the pose and the recipe. Last come
     * the components: each is twice its kind's number plus 2 and its bytes, or plus 3 if it has
     * been removed. A 0 ends them.
     */
    static final int ENTITY = 0;

    /** An id. */
    static final int DESPAWN = 1;

    /** A shared value's key, its size and some more of its bytes. */
    static final int SHARED = 2;

    /** A shared value's key. */
    static final int FORGET = 3;

    /** The ticks between two poses. */
    static final int INTERVAL = 4;

    /** An id and a pose. The despawns of its tree follow, and wait until that has been shown. */
    static final int LAST_POSE = 5;

    static final int SPAWN = 1;
    static final int PARENT = 2;
    static final int NO_PARENT = 4;

    /** The ticks for which it has rested or else 0, the exact pose, and its details. */
    static final int POSE = 8;

    static final int NO_POSE = 16;
    static final int RECIPE = 32;

    /** A spawn that waits until the poses of its tick are shown. */
    static final int IN_FLIGHT = 64;

    /** A server has a client forget shared values past this many bytes. */
    static final int KEPT_SHARED_BYTES = 64 << 20;

    /** The most that the shared values of one tree of entities may take. */
    static final int MAX_SHARED_BYTES = 256 << 20;

    static final int MAX_COMPONENT_BYTES = 4 << 20;

    private Wire() {}
}
