package org.ragnavoxel.voxel.internal.mesh;

import java.util.Arrays;

/** The quads of the section in hand, and the ids to give them. */
final class QuadList {
    /** The most quads in a plane of faces. */
    static final int SLICE = Rows.CELLS * Rows.CELLS;

    long[] quads = new long[2 * SLICE];
    int count;

    /** The id that the lowest two bits of an index stand for, in its place in a quad. */
    final long[] firstIds = new long[4];

    /** Bit {@code p} of each cell's index into {@link #ids}, for the first {@link #planeCount}. */
    Rows[] planes = {};

    int planeCount;
    private int[] ids = {};

    void useIds(int[] ids, int idCount, Rows[] planes, int planeCount) {
        this.ids = ids;
        this.planes = planes;
        this.planeCount = planeCount;
        for (int index = 0; index < firstIds.length; index++) {
            int used = Math.min(index & ((1 << Math.min(planeCount, 2)) - 1), idCount - 1);
            firstIds[index] = (long) ids[used] << Quad.ID_SHIFT;
        }
    }

    /**
     * Returns one of the first two planes. Where there are too few ids to need it, {@code cells}
     * stands in: it is the same for every face, and {@link #firstIds} ignores it.
     */
    long[] plane(int p, int face, long[] cells) {
        return p < planeCount ? planes[p].facing(face) : cells;
    }

    /** Makes room for a slice of quads, and for a vector that is stored past the last. */
    void makeRoom() {
        if (quads.length - count < SLICE + Long.BYTES) {
            quads = Arrays.copyOf(quads, 2 * quads.length);
        }
    }

    /** Adds the quad that covers one whole side of the section. */
    void addSide(int face, int id) {
        int side = Rows.side(face);
        int axis = face >> 1;
        makeRoom();
        quads[count++] =
                Quad.pack(
                        face,
                        axis == 0 ? side : 0,
                        axis == 1 ? side : 0,
                        axis == 2 ? side : 0,
                        Rows.CELLS,
                        Rows.CELLS,
                        id);
    }

    /** Corrects the quads from {@code first} on, if {@link #firstIds} are not all the ids. */
    void completeIds(int first) {
        if (planeCount <= 2) {
            return;
        }
        for (int i = first; i < count; i++) {
            long quad = quads[i];
            int row = Rows.index(Quad.y(quad), Quad.z(quad));
            int index = 0;
            for (int p = 0; p < planeCount; p++) {
                index |= ((int) (planes[p].alongX[row] >>> Quad.x(quad)) & 1) << p;
            }
            quads[i] = quad ^ ((long) (Quad.id(quad) ^ ids[index]) << Quad.ID_SHIFT);
        }
    }
}
