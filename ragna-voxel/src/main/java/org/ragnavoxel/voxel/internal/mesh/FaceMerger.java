package org.ragnavoxel.voxel.internal.mesh;

import static org.ragnavoxel.voxel.internal.mesh.Rows.CELLS;
import static org.ragnavoxel.voxel.internal.mesh.Rows.Y_STEP;
import static org.ragnavoxel.voxel.internal.mesh.Rows.Z_STEP;

import java.util.Arrays;

/** Merges faces of one direction greedily into quads: as wide as possible, then as high. */
final class FaceMerger {
    /** The faces to merge, laid out like {@link Rows}. All zero between merges. */
    final long[] faces = new long[Rows.COUNT];

    /** Bit {@code p} of each cell's index into {@link #ids}, for the first {@link #planeCount}. */
    private long[][] planes = new long[0][];

    private int planeCount;
    private int[] ids = new int[0];

    private long[] quads = new long[8192];
    private int count;

    void useIds(int[] ids, long[][] planes, int planeCount) {
        this.ids = ids;
        this.planes = planes;
        this.planeCount = planeCount;
    }

    void clear() {
        count = 0;
    }

    int count() {
        return count;
    }

    long[] quads() {
        return quads;
    }

    /** Turns all faces, which lie in the layers {@code [minY, maxY)}, into quads. */
    void merge(int face, int minY, int maxY) {
        for (int y = minY; y < maxY; y++) {
            if (quads.length - count < CELLS * CELLS) {
                quads = Arrays.copyOf(quads, 2 * quads.length);
            }
            int first = Rows.index(y, 0);
            for (int z = 0; z < CELLS; z++) {
                if (faces[first + z] == 0) {
                    continue;
                }
                if (face <= Quad.NEG_X) {
                    mergeAcrossRows(face, y, z);
                } else {
                    mergeAlongRow(face, y, z, face <= Quad.NEG_Y ? Z_STEP : Y_STEP);
                }
            }
        }
    }

    /** For faces whose width runs along the bits of a row. */
    private void mergeAlongRow(int face, int y, int z, int step) {
        int row = Rows.index(y, z);
        long left = faces[row];
        faces[row] = 0;
        long changes = 0;
        for (int p = 0; p < planeCount; p++) {
            changes |= planes[p][row] ^ (planes[p][row] << 1);
        }
        // A face continues a run if the one before it is there too and has the same id.
        long continuing = left & (left << 1) & ~changes;
        while (left != 0) {
            int x = Long.numberOfTrailingZeros(left);
            int width = Long.numberOfTrailingZeros(~(continuing >>> x >>> 1)) + 1;
            long run = (-1L >>> (CELLS - width)) << x;
            left &= ~run;
            int height = 1;
            for (int next = row + step; continues(row, next, run); next += step) {
                faces[next] &= ~run;
                height++;
            }
            quads[count++] = Quad.pack(face, x, y, z, width, height, idAt(row, x));
        }
    }

    /** For X faces, where each bit of a row belongs to a slice of its own. */
    private void mergeAcrossRows(int face, int y, int z) {
        int row = Rows.index(y, z);
        long left = faces[row];
        faces[row] = 0;
        for (; left != 0; left &= left - 1) {
            long bit = Long.lowestOneBit(left);
            int width = 1;
            while (continues(row, row + width, bit)) {
                faces[row + width++] &= ~bit;
            }
            int height = 1;
            while (takeLine(row, row + height * Y_STEP, width, bit)) {
                height++;
            }
            int x = Long.numberOfTrailingZeros(left);
            quads[count++] = Quad.pack(face, x, y, z, width, height, idAt(row, x));
        }
    }

    private boolean takeLine(int row, int first, int width, long bit) {
        for (int next = first; next < first + width; next++) {
            if (!continues(row, next, bit)) {
                return false;
            }
        }
        for (int next = first; next < first + width; next++) {
            faces[next] &= ~bit;
        }
        return true;
    }

    /** Returns whether row {@code next} has the faces {@code run}, with the ids of {@code row}. */
    private boolean continues(int row, int next, long run) {
        if ((faces[next] & run) != run) {
            return false;
        }
        long differences = 0;
        for (int p = 0; p < planeCount; p++) {
            differences |= planes[p][row] ^ planes[p][next];
        }
        return (differences & run) == 0;
    }

    private int idAt(int row, int x) {
        int index = 0;
        for (int p = 0; p < planeCount; p++) {
            index |= ((int) (planes[p][row] >>> x) & 1) << p;
        }
        return ids[index];
    }
}
