package org.ragnavoxel.voxel.query;

/** A side of a voxel, named after the way that it looks: the top is {@link #POS_Y}. */
public enum Face {
    /** The side towards higher X. */
    POS_X(1, 0, 0),
    /** The side towards lower X. */
    NEG_X(-1, 0, 0),
    /** The top. */
    POS_Y(0, 1, 0),
    /** The bottom. */
    NEG_Y(0, -1, 0),
    /** The side towards higher Z. */
    POS_Z(0, 0, 1),
    /** The side towards lower Z. */
    NEG_Z(0, 0, -1),
    /** No side, because the query began inside. Its normal is zero. */
    NONE(0, 0, 0);

    private final int x;
    private final int y;
    private final int z;

    Face(int x, int y, int z) {
        this.x = x;
        this.y = y;
        this.z = z;
    }

    /** Returns the X of the outward normal: 1, -1 or 0. */
    public int normalX() {
        return x;
    }

    /** Returns the Y of the outward normal: 1, -1 or 0. */
    public int normalY() {
        return y;
    }

    /** Returns the Z of the outward normal: 1, -1 or 0. */
    public int normalZ() {
        return z;
    }

    /** Returns the face that something meets when it moves up or down an axis. */
    static Face metAlong(int axis, boolean down) {
        return switch (axis) {
            case 0 -> down ? POS_X : NEG_X;
            case 1 -> down ? POS_Y : NEG_Y;
            default -> down ? POS_Z : NEG_Z;
        };
    }
}
