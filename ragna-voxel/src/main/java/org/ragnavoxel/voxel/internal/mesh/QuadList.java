package org.ragnavoxel.voxel.internal.mesh;

import java.util.Arrays;
import java.util.List;

/** The quads of the section in hand, and the ids to give them. */
final class QuadList {
    /** Room for a vector that is stored past the last quad. */
    private static final int SPARE = 8;

    long[] quads = new long[2 * Rows.CELLS * Rows.CELLS];
    int count;

    /**
     * The id that the lowest two bits of a code stand for, in its place in a quad. Where codes have
     * more bits, it is the start of an index that {@link #completeIds} turns into the id.
     */
    final long[] idOfCode = new long[SectionIds.CODES + 1];

    /** The other bits of the cells' codes, from low to high. */
    List<Rows> restOfCodes = List.of();

    private int[] ids = {};

    /** Sets the ids in the order of their codes. */
    void useIds(int[] ids, int idCount, List<Rows> restOfCodes) {
        this.ids = ids;
        this.restOfCodes = restOfCodes;
        for (int code = 1; code <= SectionIds.CODES; code++) {
            int index = Math.min(code, idCount) - 1;
            idOfCode[code] = (long) (restOfCodes.isEmpty() ? ids[index] : index) << Quad.ID_SHIFT;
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

    /** Gives the quads from {@code first} on their ids, if the codes have more than two bits. */
    void completeIds(int first, Faces faces) {
        if (restOfCodes.isEmpty()) {
            return;
        }
        for (int pair = 1; pair < restOfCodes.size(); pair++) {
            long[] rows = restOfCodes.get(pair).facing(faces.face);
            long weight = (long) SectionIds.CODES << (2 * pair + Quad.ID_SHIFT);
            for (int i = first; i < count; i++) {
                quads[i] += weight * bitsAt(quads[i], faces, rows);
            }
        }
        long[] rows = restOfCodes.getFirst().facing(faces.face);
        for (int i = first; i < count; i++) {
            long quad = quads[i];
            int id = ids[Quad.id(quad) + SectionIds.CODES * bitsAt(quad, faces, rows)];
            quads[i] = quad ^ ((long) (Quad.id(quad) ^ id) << Quad.ID_SHIFT);
        }
    }

    /** Returns the two bits that some rows have for a quad's first cell. */
    private static int bitsAt(long quad, Faces faces, long[] rows) {
        int row = faces.rowOf(quad);
        return Rows.twoBits(rows[row], rows[row + Rows.HIGH], (int) quad >> faces.alongShift);
    }
}
