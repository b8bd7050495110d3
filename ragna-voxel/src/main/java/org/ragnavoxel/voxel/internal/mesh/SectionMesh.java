package org.ragnavoxel.voxel.internal.mesh;

/**
 * The quads of one section of 64³ cells, in 18 consecutive groups: one for each face direction in
 * each of three layers. A group's index is its layer's constant plus the face. Immutable.
 */
public final class SectionMesh {
    /** Visible faces of opaque cells. */
    public static final int OPAQUE = 0;

    /**
     * Faces of opaque cells on the section's border that a neighbour of the same level hides. They
     * close the seam to a neighbour of another level.
     */
    public static final int CAPS = 6;

    /** Visible faces of translucent and liquid cells. */
    public static final int TRANSLUCENT = 12;

    public static final int GROUPS = 18;

    /** The words in a node of the occupancy tree. A root of zeros is a tree with nothing in it. */
    public static final int OCCUPANCY_NODE_WORDS = 4;

    private static final long[] NO_OCCUPANCY = new long[OCCUPANCY_NODE_WORDS];

    /** The mesh of a section with nothing to draw. */
    public static final SectionMesh EMPTY = new SectionMesh(new long[0], new int[GROUPS + 1], 0, 0);

    private final long[] quads;
    private final int[] groupStarts;
    private final int minY;
    private final int maxY;
    private final long[] occupancy;

    /**
     * Takes over both arrays.
     *
     * @param groupStarts where each group begins in {@code quads}, followed by the total
     * @param minY no quad outside the caps lies below this height, in cells
     * @param maxY no quad at all lies above this height, in cells
     */
    public SectionMesh(long[] quads, int[] groupStarts, int minY, int maxY) {
        this(quads, groupStarts, minY, maxY, NO_OCCUPANCY);
    }

    private SectionMesh(long[] quads, int[] groupStarts, int minY, int maxY, long[] occupancy) {
        this.occupancy = occupancy;
        this.quads = quads;
        this.groupStarts = groupStarts;
        this.minY = minY;
        this.maxY = maxY;
    }

    /** Returns the mesh's own array, which the caller must not change. */
    public long[] quads() {
        return quads;
    }

    /** Returns this mesh with the volume that rays meet, without which it casts no shadow. */
    public SectionMesh withOccupancy(long[] tree) {
        return new SectionMesh(quads, groupStarts, minY, maxY, tree);
    }

    /** Returns the mesh's own array, which the caller must not change. */
    public long[] occupancy() {
        return occupancy;
    }

    public int quadCount() {
        return quads.length;
    }

    /** Returns the index of a group's first quad; {@link #GROUPS} gives the end of the last. */
    public int groupStart(int group) {
        return groupStarts[group];
    }

    public int minY() {
        return minY;
    }

    public int maxY() {
        return maxY;
    }
}
