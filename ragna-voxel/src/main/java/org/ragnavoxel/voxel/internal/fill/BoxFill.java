package org.ragnavoxel.voxel.internal.fill;

import static org.ragnavoxel.voxel.internal.storage.Bricks.EDGE;

import org.ragnavoxel.voxel.internal.storage.Box;
import org.ragnavoxel.voxel.internal.storage.GridBuilder;

/** Fills a box of cells: its inside by blocks and bricks, and its rim by masks. */
public final class BoxFill {
    private BoxFill() {}

    /** Fills a box that is not empty and lies inside the grid. */
    public static void fill(GridBuilder grid, Box cells, int id) {
        var inside =
                new Box(
                        (cells.minX() + 7) >> 3,
                        (cells.minY() + 7) >> 3,
                        (cells.minZ() + 7) >> 3,
                        cells.maxX() >> 3,
                        cells.maxY() >> 3,
                        cells.maxZ() >> 3);
        grid.fillBricks(inside, id);
        Box touched = cells.touched(3);
        long[] mask = new long[EDGE];
        for (int y = touched.minY(); y < touched.maxY(); y++) {
            for (int z = touched.minZ(); z < touched.maxZ(); z++) {
                int x = touched.minX();
                while (x < touched.maxX()) {
                    if (inside.contains(x, y, z)) {
                        x = inside.maxX();
                    } else {
                        cells.maskInBrick(x, y, z, mask);
                        grid.paintBrick(x++, y, z, mask, id);
                    }
                }
            }
        }
    }
}
