package org.ragnavoxel.voxel.internal.mesh;

import java.util.Arrays;
import java.util.List;

/** The quads of the section in hand, and the ids to give them. */
final class QuadList {
    /** Room for a vector that is stored past the last quad. */
    private static final int SPARE = 8;

    long[] quads = new long[2 * Rows.CELLS * Rows.CELLS];
    int count;

    /** The id that the lowest two bits of a code stand for, in its place in a quad. */
    final long[] idOfCode = new long[SectionIds.CODES + 1];

    /** The other bits of the cells' codes, from low to high. */
    List<Rows> restOfCodes = List.of();

    private final Rows cells;
    private int[] ids = {};

    /** {@code cells} has the lowest two bits of the codes. */
    QuadList(Rows cells) {
        this.cells = cells;
    }

    /** Sets the ids in the order of their codes. */
    void useIds(int[] ids, int idCount, List<Rows> restOfCodes) {
        this.ids = ids;
        this.restOfCodes = restOfCodes;
        for (int code = 1; code <= SectionIds.CODES; code++) {
            idOfCode[code] = (long) ids[Math.min(code, idCount) - 1] << Quad.ID_SHIFT;
        }
    }

    void makeRoom(int more) {
        int needed = count + more + SPARE;
        if (quads.length < needed) {
            quads = Arrays.copyOf(quads, Math.max(needed, 2 * quads.length));
        }
    }

    /** Adds the quad that covers one whole side of the section. */
    void addSide(int face, int id) {
        int side = Rows.side(face);
        int axis = face >> 1;
        makeRoom(1);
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

    /** Corrects the quads from {@code first} on, if {@link #idOfCode} are not all the ids. */
    void completeIds(int first) {
        if (restOfCodes.isEmpty()) {
            return;
        }
        for (int i = first; i < count; i++) {
            long quad = quads[i];
            int x = Quad.x(quad);
            int y = Quad.y(quad);
            int z = Quad.z(quad);
            int rest = 0;
            for (int pair = 0; pair < restOfCodes.size(); pair++) {
                rest |= restOfCodes.get(pair).bitsAt(x, y, z) << (2 * pair);
            }
            int id = ids[rest * SectionIds.CODES + cells.bitsAt(x, y, z) - 1];
            quads[i] = quad ^ ((long) (Quad.id(quad) ^ id) << Quad.ID_SHIFT);
        }
    }
}
