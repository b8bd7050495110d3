package org.ragnavoxel.voxel.internal.mesh;

/**
 * A node of the world-aligned octree: 64³ cells of {@code level}, whose lowest voxel is at {@code
 * (x, y, z) << (level + 6)}.
 */
public record SectionKey(int level, int x, int y, int z) {
    /** Cells along the edge of a section. */
    public static final int CELLS = 64;

    /** Returns the edge in metres. */
    public int metres() {
        return 1 << level;
    }

    /** Returns one of the eight halves; bits 0, 1 and 2 of {@code octant} pick X, Y and Z. */
    public SectionKey child(int octant) {
        return new SectionKey(
                level - 1,
                2 * x + (octant & 1),
                2 * y + ((octant >> 1) & 1),
                2 * z + (octant >> 2));
    }

    /** Returns which child of its parent this is. */
    public int octant() {
        return (x & 1) | ((y & 1) << 1) | ((z & 1) << 2);
    }

    /** Returns the section of the same level across a face. */
    public SectionKey neighbour(int face) {
        return new SectionKey(
                level,
                x + Quad.normal(face, 0),
                y + Quad.normal(face, 1),
                z + Quad.normal(face, 2));
    }
}
