package org.ragnavoxel.voxel.internal.mesh;

/**
 * The layout of a quad in one {@code long}. The shader build turns the public {@code int} constants
 * here into GLSL macros, so this is the only place that states it.
 *
 * <pre>
 * bits  0..17  x, y, z: the section's lowest cell that the quad is a face of, 6 bits each
 * bits 18..29  width - 1 and height - 1 in cells, 6 bits each
 * bits 32..47  voxel id
 * bits 48..50  face: +X, -X, +Y, -Y, +Z, -Z, so the axis is face / 2
 * </pre>
 *
 * Width and height run along Z and Y for an X face, X and Z for a Y face, and X and Y for a Z face.
 * A face that points up its axis lies on the far side of its cells, at the coordinate plus one.
 */
public final class Quad {
    public static final int FIELD_MASK = 63;
    public static final int X_SHIFT = 0;
    public static final int Y_SHIFT = 6;
    public static final int Z_SHIFT = 12;
    public static final int WIDTH_SHIFT = 18;
    public static final int HEIGHT_SHIFT = 24;
    public static final int ID_SHIFT = 32;
    public static final int ID_MASK = 0xFFFF;
    public static final int FACE_SHIFT = 48;
    public static final int FACE_MASK = 7;

    public static final int POS_X = 0;
    public static final int NEG_X = 1;
    public static final int POS_Y = 2;
    public static final int NEG_Y = 3;
    public static final int POS_Z = 4;
    public static final int NEG_Z = 5;
    public static final int FACES = 6;

    private Quad() {}

    /** Packs a quad. */
    public static long pack(int face, int x, int y, int z, int width, int height, int id) {
        int place =
                (x << X_SHIFT)
                        | (y << Y_SHIFT)
                        | (z << Z_SHIFT)
                        | ((width - 1) << WIDTH_SHIFT)
                        | ((height - 1) << HEIGHT_SHIFT);
        return place | ((long) id << ID_SHIFT) | ((long) face << FACE_SHIFT);
    }

    public static int x(long quad) {
        return field(quad, X_SHIFT);
    }

    public static int y(long quad) {
        return field(quad, Y_SHIFT);
    }

    public static int z(long quad) {
        return field(quad, Z_SHIFT);
    }

    public static int width(long quad) {
        return field(quad, WIDTH_SHIFT) + 1;
    }

    public static int height(long quad) {
        return field(quad, HEIGHT_SHIFT) + 1;
    }

    public static int id(long quad) {
        return (int) (quad >>> ID_SHIFT) & ID_MASK;
    }

    public static int face(long quad) {
        return (int) (quad >>> FACE_SHIFT) & FACE_MASK;
    }

    /** Returns the step that {@code face} takes along {@code axis}: 1, -1 or 0. */
    public static int normal(int face, int axis) {
        return face >> 1 == axis ? 1 - 2 * (face & 1) : 0;
    }

    private static int field(long quad, int shift) {
        return (int) (quad >>> shift) & FIELD_MASK;
    }
}
