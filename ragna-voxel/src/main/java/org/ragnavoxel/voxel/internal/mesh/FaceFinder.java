package org.ragnavoxel.voxel.internal.mesh;

import static org.ragnavoxel.voxel.internal.mesh.BlockMask.NEXT_Y;
import static org.ragnavoxel.voxel.internal.mesh.BlockMask.NEXT_Z;
import static org.ragnavoxel.voxel.internal.mesh.RowList.isAny;
import static org.ragnavoxel.voxel.internal.mesh.Rows.CELLS;
import static org.ragnavoxel.voxel.internal.storage.Bricks.EDGE;
import static org.ragnavoxel.voxel.internal.storage.Bricks.MIXED;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.voxel.internal.storage.Block;
import org.ragnavoxel.voxel.internal.storage.Bricks;

/**
 * Finds the faces of a {@link BlockMask}'s cells brick by brick, in all six directions at once.
 * That tells which {@link Rows} have faces, for much less than a look at each row, and which ids
 * show in each brick. This class is scalar; {@link VectorFaceFinder} replaces its inner steps.
 */
class FaceFinder {
    // The cells of a mask's word with the lowest and with the highest X.
    static final long FIRST_COLUMN = 0x0101010101010101L;
    static final long LAST_COLUMN = FIRST_COLUMN << (EDGE - 1);

    /** From the lowest Z in a mask's word to the highest. */
    static final int LAST_ROW_SHIFT = Long.SIZE - EDGE;

    /** For each direction and line of a layer, the union of its bricks' masks of faces. */
    private final long[] lines = new long[Quad.FACES * CELLS];

    /** For each of those, its rows with faces: a byte for each Y, with a bit for each across. */
    final long[] lineRows = new long[Quad.FACES * EDGE];

    /** For each brick of a layer, the mask of the cells with any face. */
    final long[] shown = new long[CELLS * EDGE];

    /** For each direction and slice, a bit for each row with a face. */
    private final long[][] rows = new long[Quad.FACES][CELLS];

    /** Finds the faces of a mixed block's cells, and the ids behind them if they are wanted. */
    final void find(Block block, BlockMask cells, @Nullable BrickIds ids) {
        for (long[] slices : rows) {
            Arrays.fill(slices, 0);
        }
        for (int layer = 0; layer < EDGE; layer++) {
            long bricks =
                    addBricks(cells, layer, cells.mixedBricks(layer) | cells.outerBricks(layer));
            for (int face = 0; face < Quad.FACES && bricks != 0; face++) {
                addRows(face, layer, linesWith(bricks, Rows.isAlongZ(face)));
            }
            if (ids != null) {
                findIds(block, layer, bricks, ids);
            }
        }
    }

    /** Returns, for each slice of one direction, a bit for each row with a face. */
    final long[] rows(int face) {
        return rows[face];
    }

    /** Adds some bricks of a layer to {@link #lineRows}, and returns those that have faces. */
    long addBricks(BlockMask cells, int layer, long bricks) {
        long[] words = cells.words;
        int[] starts = cells.starts;
        long[] lines = this.lines;
        long found = 0;
        for (long left = bricks; left != 0; left &= left - 1) {
            int place = Long.numberOfTrailingZeros(left);
            int index = BlockMask.index(layer, place);
            int at = starts[index];
            int posX = starts[index + 1];
            int negX = starts[index - 1];
            int posZ = starts[index + NEXT_Z];
            int negZ = starts[index - NEXT_Z];
            int top = starts[index + NEXT_Y];
            int alongZ = (place & 7) * EDGE;
            int alongX = place & ~7;
            long below = words[starts[index - NEXT_Y] + EDGE - 1];
            long own = words[at];
            long any = 0;
            for (int y = 0; y < EDGE; y++) {
                long above = words[y == EDGE - 1 ? top : at + y + 1];
                long east = ((own >>> 1) & ~LAST_COLUMN) | ((words[posX + y] << 7) & LAST_COLUMN);
                long west = ((own << 1) & ~FIRST_COLUMN) | ((words[negX + y] >>> 7) & FIRST_COLUMN);
                long south = (own >>> EDGE) | (words[posZ + y] << LAST_ROW_SHIFT);
                long north = (own << EDGE) | (words[negZ + y] >>> LAST_ROW_SHIFT);
                long withFaces = own & ~(east & west & above & below & south & north);
                lines[Quad.POS_X * CELLS + alongZ + y] |= own & ~east;
                lines[Quad.NEG_X * CELLS + alongZ + y] |= own & ~west;
                lines[Quad.POS_Y * CELLS + alongX + y] |= own & ~above;
                lines[Quad.NEG_Y * CELLS + alongX + y] |= own & ~below;
                lines[Quad.POS_Z * CELLS + alongX + y] |= own & ~south;
                lines[Quad.NEG_Z * CELLS + alongX + y] |= own & ~north;
                shown[place * EDGE + y] = withFaces;
                any |= withFaces;
                below = own;
                own = above;
            }
            found |= isAny(any) << place;
        }
        for (int face = 0; face < Quad.FACES && found != 0; face++) {
            takeLines(face, linesWith(found, Rows.isAlongZ(face)));
        }
        return found;
    }

    private void takeLines(int face, int some) {
        boolean alongZ = Rows.isAlongZ(face);
        for (int left = some; left != 0; left &= left - 1) {
            int line = face * EDGE + Integer.numberOfTrailingZeros(left);
            long found = 0;
            for (int y = 0; y < EDGE; y++) {
                found |= (long) linesWith(lines[line * EDGE + y], alongZ) << (y * EDGE);
                lines[line * EDGE + y] = 0;
            }
            lineRows[line] = found;
        }
    }

    /** Returns a bit for each line along X or Z that has any bit, in a square of 8 by 8. */
    private static int linesWith(long square, boolean alongZ) {
        return alongZ ? Bricks.columns(square) : Bricks.rows(square);
    }

    /**
     * Returns 1 if a plane is set in any {@link #shown} cell of a brick, plus 2 if clear in any.
     */
    int valuesShown(int place, long[] planes, int word) {
        long set = 0;
        long clear = 0;
        for (int y = 0; y < EDGE; y++) {
            set |= shown[place * EDGE + y] & planes[word + y];
            clear |= shown[place * EDGE + y] & ~planes[word + y];
        }
        return (int) (isAny(set) + 2 * isAny(clear));
    }

    /** Adds each byte of a word to one of eight slices, from a row on. */
    void addToSlices(long bytes, long[] slices, int firstSlice, int firstRow) {
        for (int i = 0; i < EDGE; i++) {
            slices[firstSlice + i] |= ((bytes >>> (i * EDGE)) & 0xFF) << firstRow;
        }
    }

    private void addRows(int face, int layer, int someLines) {
        for (int left = someLines; left != 0; left &= left - 1) {
            int line = Integer.numberOfTrailingZeros(left);
            long found = lineRows[face * EDGE + line];
            lineRows[face * EDGE + line] = 0;
            if (Rows.isLevel(face)) {
                addToSlices(found, rows[face], layer * EDGE, line * EDGE);
            } else {
                addToSlices(Unpacker.swapXAndZ(found), rows[face], line * EDGE, layer * EDGE);
            }
        }
    }

    private void findIds(Block block, int layer, long bricks, BrickIds ids) {
        ids.setBricks(layer, bricks);
        long mixed = block.mixedBricks(layer);
        for (long left = bricks & ~mixed; left != 0; left &= left - 1) {
            int brick = layer * Long.SIZE + Long.numberOfTrailingZeros(left);
            ids.setId(brick, block.brickId(brick));
        }
        for (long left = bricks & mixed; left != 0; left &= left - 1) {
            int place = Long.numberOfTrailingZeros(left);
            int brick = layer * Long.SIZE + place;
            int word = block.firstWord(brick);
            int index = 0;
            int differing = 0;
            for (int plane = Bricks.planesFor(block.idCount(brick)) - 1; plane >= 0; plane--) {
                int values = valuesShown(place, block.planes(), word + plane * EDGE);
                index = 2 * index + (values & 1);
                differing |= values & (values >> 1);
            }
            // The bits of different indices together may be no index at all.
            ids.setId(brick, block.id(brick, index & (differing - 1)) | (differing * MIXED));
        }
    }
}
