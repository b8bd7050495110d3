package org.ragnavoxel.voxel.internal.mesh;

import static org.ragnavoxel.voxel.internal.mesh.Rows.ACROSS;
import static org.ragnavoxel.voxel.internal.mesh.Rows.CELLS;
import static org.ragnavoxel.voxel.internal.storage.Bricks.EDGE;

import org.ragnavoxel.voxel.internal.storage.Bricks;

/** Writes the padding of {@link Rows} from the masks of a neighbour's nearest bricks. */
final class Padding {
    private Padding() {}

    /** Does so for one layer of the neighbour across a face, given its mixed and full bricks. */
    static void write(int face, int layer, long mixed, long full, BlockMask cells, Rows rows) {
        if (Rows.isLevel(face)) {
            padAboveOrBelow(face, layer, mixed, full, cells, rows.alongX);
        } else {
            padBeside(face, layer, mixed, full, cells, rows.facing(face));
        }
    }

    private static void padAboveOrBelow(
            int face, int layer, long mixed, long full, BlockMask cells, long[] out) {
        int y = face == Quad.POS_Y ? CELLS : -1;
        for (int z = 0; z < CELLS; z++) {
            out[Rows.index(y, z)] = Unpacker.wholeBytes(full >>> (z & ~7));
        }
        for (long left = mixed; left != 0; left &= left - 1) {
            int place = Long.numberOfTrailingZeros(left);
            int at = cells.starts[BlockMask.index(layer, place) + BlockMask.across(face)];
            long word = cells.words[at + (y & 7)];
            int row = Rows.index(y, place & ~7);
            for (int z = 0; z < EDGE; z++) {
                out[row + z * ACROSS] |= ((word >>> (z * EDGE)) & 0xFF) << ((place & 7) * EDGE);
            }
        }
    }

    private static void padBeside(
            int face, int layer, long mixed, long full, BlockMask cells, long[] out) {
        boolean alongZ = Rows.isAlongZ(face);
        int across = (face & 1) == 0 ? CELLS : -1;
        int row = Rows.index(layer * EDGE, across);
        long uniform = Unpacker.wholeBytes(nearestRow(full, alongZ, across));
        for (int y = 0; y < EDGE; y++) {
            out[row + y] = uniform;
        }
        for (long left = mixed; left != 0; left &= left - 1) {
            int place = Long.numberOfTrailingZeros(left);
            int at = cells.starts[BlockMask.index(layer, place) + BlockMask.across(face)];
            int along = alongZ ? place & ~7 : (place & 7) * EDGE;
            for (int y = 0; y < EDGE; y++) {
                out[row + y] |= nearestRow(cells.words[at + y], alongZ, across) << along;
            }
        }
    }

    /** Returns the eight bits of a square that lie along X or Z, at a place across. */
    private static long nearestRow(long square, boolean alongZ, int across) {
        return alongZ
                ? Bricks.firstColumn(square >>> (across & 7))
                : (square >>> ((across & 7) * EDGE)) & 0xFF;
    }
}
