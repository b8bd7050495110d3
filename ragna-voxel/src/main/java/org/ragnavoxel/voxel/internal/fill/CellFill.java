package org.ragnavoxel.voxel.internal.fill;

import static org.ragnavoxel.voxel.internal.storage.Bricks.EDGE;

import java.util.Arrays;
import org.ragnavoxel.voxel.internal.storage.Box;
import org.ragnavoxel.voxel.internal.storage.GridBuilder;

/** Tests every cell of a box inside the grid, and paints a brick at a time. */
public final class CellFill {
    /** Picks cells. */
    public interface Test {
        boolean test(int x, int y, int z);
    }

    private CellFill() {}

    public static void fillWhere(GridBuilder grid, Box cells, int id, Test test) {
        long[] mask = new long[EDGE];
        forEachBrick(
                grid,
                cells,
                (x, y, z) -> {
                    pick(cells.intersect(Box.cube(x << 3, y << 3, z << 3, EDGE)), test, mask);
                    grid.paintBrick(x, y, z, mask, id);
                });
    }

    /** Packs each block when it is done, so that a large box never holds many open. */
    private static void forEachBrick(GridBuilder grid, Box cells, Box.Visitor visitor) {
        if (!cells.isEmpty()) {
            Box bricks = cells.touched(3);
            bricks.touched(3)
                    .forEach(
                            (x, y, z) -> {
                                bricks.inBlock(x, y, z).forEach(visitor);
                                grid.pack(x, y, z);
                            });
        }
    }

    private static void pick(Box cells, Test test, long[] mask) {
        Arrays.fill(mask, 0);
        for (int y = cells.minY(); y < cells.maxY(); y++) {
            long layer = 0;
            for (int z = cells.minZ(); z < cells.maxZ(); z++) {
                for (int x = cells.minX(); x < cells.maxX(); x++) {
                    layer |= (test.test(x, y, z) ? 1L : 0L) << (((z & 7) << 3) | (x & 7));
                }
            }
            mask[y & 7] = layer;
        }
    }
}
