package org.ragnavoxel.voxel.internal.fill;

import static org.ragnavoxel.voxel.internal.fill.CubeRaster.CORNERS;
import static org.ragnavoxel.voxel.internal.storage.Bricks.EDGE;

import org.ragnavoxel.voxel.internal.storage.Block;
import org.ragnavoxel.voxel.internal.storage.Box;
import org.ragnavoxel.voxel.internal.storage.GridBuilder;

/**
 * Paints cubes of a brick or more, where a field is positive anywhere in a cell or, when carving,
 * nowhere.
 */
final class CubeFill {
    /** The edge of the largest cube that can be interpolated. */
    private static final int MAX_CELLS = 256;

    private final GridBuilder grid;
    private final int id;
    private final boolean carving;
    private final CubeRaster raster = new CubeRaster();
    private final long[] positives = new long[EDGE];

    /** The corner values of one cube of each size. */
    private final float[][] corners =
            new float[Integer.numberOfTrailingZeros(MAX_CELLS) + 1][CORNERS];

    CubeFill(GridBuilder grid, int id, boolean carving) {
        this.grid = grid;
        this.id = id;
        this.carving = carving;
    }

    /** Fills a cube of a brick or more from its corners. */
    void interpolate(int x, int y, int z, int size, float[] values) {
        int positive = 0;
        for (float value : values) {
            positive += Float.floatToRawIntBits(0 - value) >>> 31;
        }
        if (positive == (carving ? CORNERS : 0) || canSkip(x, y, z, size)) {
            return;
        }
        if (positive == 0 || positive == CORNERS) {
            settle(x, y, z, size, positive != 0);
        } else if (size == EDGE) {
            raster.findPositiveCells(values, positives);
            paint(x, y, z, positives);
        } else {
            int half = size / 2;
            float[] inner = corners[Integer.numberOfTrailingZeros(half)];
            for (int o = 0; o < CORNERS; o++) {
                int innerX = x + (o & 1) * half;
                int innerY = y + ((o >> 1) & 1) * half;
                int innerZ = z + (o >> 2) * half;
                CubeRaster.cornersOfOctant(values, o, inner);
                interpolate(innerX, innerY, innerZ, half, inner);
            }
        }
    }

    /** Returns whether a cube lies outside the grid, or is known to be full of the id. */
    boolean canSkip(int x, int y, int z, int size) {
        if (size == EDGE) {
            return !grid.bricks().contains(x >> 3, y >> 3, z >> 3)
                    || grid.brickIs(x >> 3, y >> 3, z >> 3, id);
        }
        return !bricksOf(x, y, z, size).overlaps(grid.bricks())
                || (size <= Block.CELLS && grid.blockIs(x >> 6, y >> 6, z >> 6, id));
    }

    /** Deals with a cube in which the field keeps one sign. */
    void settle(int x, int y, int z, int size, boolean positive) {
        if (positive == carving) {
            return;
        }
        if (size == EDGE) {
            grid.fillBrick(x >> 3, y >> 3, z >> 3, id);
        } else {
            grid.fillBricks(bricksOf(x, y, z, size), id);
        }
    }

    /** Paints a brick, given the cells in which the field is positive. */
    void paint(int x, int y, int z, long[] mask) {
        for (int layer = 0; carving && layer < EDGE; layer++) {
            mask[layer] = ~mask[layer];
        }
        grid.paintBrick(x >> 3, y >> 3, z >> 3, mask, id);
    }

    private static Box bricksOf(int x, int y, int z, int size) {
        return Box.cube(x >> 3, y >> 3, z >> 3, size >> 3);
    }
}
