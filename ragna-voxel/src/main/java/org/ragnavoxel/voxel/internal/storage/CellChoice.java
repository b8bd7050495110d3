package org.ragnavoxel.voxel.internal.storage;

import static org.ragnavoxel.voxel.internal.storage.Bricks.EDGE;

/**
 * Chooses which cell stands for each group of 2³ in a brick, sixteen groups at once. Each group
 * starts with all its cells, and a row of wishes narrows it down to one; a wish that none of the
 * remaining cells meets is passed over.
 */
final class CellChoice {
    /** In a layer of a brick, the cell with even X and Z in each square of four. */
    static final long CORNERS = 0x0055005500550055L;

    /** Times a corner, the four cells of its square. */
    private static final long SQUARE = 0x0303;

    private static final long FIRST_X = 0x0101010101010101L;
    private static final long LAST_X = FIRST_X << 7;

    // The half of each square that is nearer to the brick's side, along X and along Z.
    private static final long OUTER_X = 0xA5A5A5A5A5A5A5A5L;
    private static final long OUTER_Z = 0xFF00FF0000FF00FFL;

    /** The brick's cells that are not air. */
    final long[] filled = new long[EDGE];

    /** Its opaque cells, and then those of the layer above it. */
    final long[] opaque = new long[EDGE + 1];

    // The cells still in the running, in the two layers of the groups.
    private long lower;
    private long upper;

    /** Chooses in the groups of layers {@code y} and {@code y + 1}. */
    void choose(int y) {
        lower = -1;
        upper = -1;
        prefer(filled[y], filled[y + 1]);
        prefer(opaque[y], opaque[y + 1]);
        long upperTops = opaque[y + 1] & ~opaque[y + 2];
        prefer(0, upperTops);
        prefer(opaque[y] & ~opaque[y + 1], upperTops);
        prefer(exposed(y), exposed(y + 1));
        // What lies past the brick's sides and floor is unknown, so the cell nearest to them wins:
        // either it is the exposed one, or the group is buried and the choice does not show.
        if (y == 0) {
            prefer(opaque[0], 0);
        }
        prefer(0, -1);
        prefer(OUTER_X, OUTER_X);
        prefer(OUTER_Z, OUTER_Z);
    }

    /** Returns the corner of each group whose chosen cell is set in the two layers given. */
    long chosenIn(long lowerCells, long upperCells) {
        return anyInSquare((lower & lowerCells) | (upper & upperCells));
    }

    /** Returns the opaque cells beside or above a cell of the brick that is not opaque. */
    private long exposed(int y) {
        long open = ~opaque[y];
        long alongX = ((open << 1) & ~FIRST_X) | ((open >>> 1) & ~LAST_X);
        long alongZ = (open << EDGE) | (open >>> EDGE);
        long below = y == 0 ? 0 : ~opaque[y - 1];
        return opaque[y] & (alongX | alongZ | below);
    }

    private void prefer(long lowerCells, long upperCells) {
        long unmet = ~(chosenIn(lowerCells, upperCells) * SQUARE);
        lower &= lowerCells | unmet;
        upper &= upperCells | unmet;
    }

    private static long anyInSquare(long cells) {
        long pairs = cells | (cells >>> 1);
        return (pairs | (pairs >>> EDGE)) & CORNERS;
    }
}
