package org.ragnavoxel.bench.mesh;

import org.ragnavoxel.voxel.internal.mesh.Quad;
import org.ragnavoxel.voxel.internal.mesh.SectionKey;

/** The peer: a dense padded array, six tests for each solid cell, and a quad for each face. */
final class PlainMesher {
    private static final int CELLS = SectionKey.CELLS;
    private static final int ROW = CELLS + 2;
    private static final int LAYER = ROW * ROW;

    /** The quads of the last call; it is reused, so the peer allocates nothing. */
    final long[] quads = new long[3 * CELLS * CELLS * CELLS];

    /** Returns the cells of a section and of the border around it. */
    static short[] cellsOf(Input input, SectionKey key) {
        short[] cells = new short[ROW * LAYER];
        for (int i = 0; i < cells.length; i++) {
            int x = key.x() * CELLS + i % ROW - 1;
            int y = key.y() * CELLS + i / LAYER - 1;
            int z = key.z() * CELLS + i / ROW % ROW - 1;
            cells[i] = (short) input.at(x, y, z);
        }
        return cells;
    }

    /** Returns the number of quads. */
    int mesh(short[] cells) {
        long[] out = quads;
        int count = 0;
        for (int y = 0; y < CELLS; y++) {
            for (int z = 0; z < CELLS; z++) {
                int at = (y + 1) * LAYER + (z + 1) * ROW + 1;
                for (int x = 0; x < CELLS; x++, at++) {
                    if (cells[at] == 0) {
                        continue;
                    }
                    long quad = Quad.pack(0, x, y, z, 1, 1, cells[at]);
                    if (cells[at + 1] == 0) {
                        out[count++] = facing(quad, Quad.POS_X);
                    }
                    if (cells[at - 1] == 0) {
                        out[count++] = facing(quad, Quad.NEG_X);
                    }
                    if (cells[at + LAYER] == 0) {
                        out[count++] = facing(quad, Quad.POS_Y);
                    }
                    if (cells[at - LAYER] == 0) {
                        out[count++] = facing(quad, Quad.NEG_Y);
                    }
                    if (cells[at + ROW] == 0) {
                        out[count++] = facing(quad, Quad.POS_Z);
                    }
                    if (cells[at - ROW] == 0) {
                        out[count++] = facing(quad, Quad.NEG_Z);
                    }
                }
            }
        }
        return count;
    }

    private static long facing(long quad, long face) {
        return quad | (face << Quad.FACE_SHIFT);
    }
}
