package org.ragnavoxel.destruction.internal.load;

import org.ragnavoxel.voxel.internal.storage.Box;

/**
 * Recognises ordinary digging, which needs no load graph: all around the damage is solid from well
 * below it up to a surface, and nothing stands there or hangs over.
 */
final class OpenGround {
    // All are in cells.
    private static final int AROUND = 2;
    private static final int BELOW = 3;
    private static final int ABOVE = 5;

    /** What lies this far over a solid column, or over one beside it, is the surface. */
    private static final int SURFACE = 2;

    private OpenGround() {}

    /** Takes the cells that have been damaged. */
    static boolean surrounds(Box damaged, CellGrid grid) {
        int bottom = damaged.minY() - BELOW;
        int top = damaged.maxY() + ABOVE;
        var columns =
                new Box(
                        damaged.minX() - AROUND,
                        0,
                        damaged.minZ() - AROUND,
                        damaged.maxX() + AROUND,
                        1,
                        damaged.maxZ() + AROUND);
        for (int z = columns.minZ(); z < columns.maxZ(); z++) {
            for (int x = columns.minX(); x < columns.maxX(); x++) {
                int solid = solidUpTo(grid, x, z, bottom, top);
                int highest = top;
                while (highest >= solid && grid.isEmpty(new GridPoint(x, highest, z))) {
                    highest--;
                }
                if (highest > solid && grid.isEmpty(new GridPoint(x, highest - 1, z))) {
                    return false;
                }
                for (int side = 0; side < 9 && highest >= solid + SURFACE; side++) {
                    int beside = solidUpTo(grid, x + side % 3 - 1, z + side / 3 - 1, bottom, top);
                    solid = Math.max(solid, beside);
                }
                if (solid == bottom || highest == top || highest >= solid + SURFACE) {
                    return false;
                }
            }
        }
        return true;
    }

    /** Returns the first layer of a column that is not solid. */
    private static int solidUpTo(CellGrid grid, int x, int z, int bottom, int top) {
        int y = bottom;
        while (y <= top && grid.isSolid(new GridPoint(x, y, z))) {
            y++;
        }
        return y;
    }
}
