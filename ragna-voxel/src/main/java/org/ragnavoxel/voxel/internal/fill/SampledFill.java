package org.ragnavoxel.voxel.internal.fill;

import static org.ragnavoxel.voxel.internal.fill.CubeRaster.CORNERS;
import static org.ragnavoxel.voxel.internal.storage.Bricks.EDGE;

import java.util.Arrays;
import org.ragnavoxel.voxel.internal.storage.Box;
import org.ragnavoxel.voxel.internal.storage.Bricks;
import org.ragnavoxel.voxel.internal.storage.GridBuilder;

/**
 * Fills or carves as {@link DensityFill} does, but from samples that the caller has taken in bulk.
 * That is faster where surfaces lie too close together for a search to pass over anything.
 */
public final class SampledFill {
    /** The most cubes along X; a row of their points is one {@code long}. */
    private static final int MAX_WIDTH = Long.SIZE - 1;

    private static final int AIR = 0;

    private final GridBuilder grid;
    private final float[] values;
    private final Box cubes;
    private final int shift;
    private final int id;
    private final boolean carving;
    private final int width;
    private final int depth;

    /** For each row of cubes along X, a bit for those with any corner that is positive. */
    private final long[] touched;

    /** Likewise for those whose corners all are. */
    private final long[] whole;

    private final float[] corners = new float[CORNERS];
    private final long[] mask = new long[EDGE];

    private SampledFill(GridBuilder grid, float[] values, Box cubes, int shift, int id) {
        this.id = id;
        carving = id == AIR;
        this.grid = grid;
        this.values = values;
        this.cubes = cubes;
        this.shift = shift;
        width = cubes.maxX() - cubes.minX() + 1;
        depth = cubes.maxZ() - cubes.minZ() + 1;
        touched = new long[depth * (cubes.maxY() - cubes.minY() + 1)];
        whole = new long[touched.length];
    }

    /**
     * Turns to air the cells in which a field is nowhere positive.
     *
     * @param values the field at the corners of the cubes, with X running fastest and then Z
     * @param cubes a box of cubes, whose sides along X and Z lie between bricks
     * @param shift a cube is {@code 1 << shift} cells wide, at most 256
     */
    public static void carve(GridBuilder grid, float[] values, Box cubes, int shift) {
        fill(grid, values, cubes, shift, AIR);
    }

    /** Gives an id to the cells in which a field is positive anywhere; with air it carves. */
    public static void fill(GridBuilder grid, float[] values, Box cubes, int shift, int id) {
        if (cubes.maxX() - cubes.minX() > MAX_WIDTH) {
            throw new IllegalArgumentException(
                    "%s is more than %d cubes along X".formatted(cubes, MAX_WIDTH));
        }
        var fill = new SampledFill(grid, values, cubes, shift, id);
        fill.findSigns();
        if (shift >= 3) {
            fill.paintCubes();
        } else {
            cubes.scaled(1 << shift).touched(3).intersect(grid.bricks()).forEach(fill::paintBrick);
        }
    }

    private void findSigns() {
        for (int row = 0; row < whole.length; row++) {
            long signs = 0;
            for (int at = (row + 1) * width - 1; at >= row * width; at--) {
                // The sign bit of 0 - v is set just where v > 0.
                signs = signs << 1 | Float.floatToRawIntBits(0 - values[at]) >>> 31;
            }
            touched[row] = signs | signs >>> 1;
            whole[row] = signs & signs >>> 1;
        }
        for (int row = 0; row + depth + 1 < whole.length; row++) {
            touched[row] |= touched[row + 1] | touched[row + depth] | touched[row + depth + 1];
            whole[row] &= whole[row + 1] & whole[row + depth] & whole[row + depth + 1];
        }
    }

    private void paintCubes() {
        var fill = new CubeFill(grid, id, carving);
        for (int y = cubes.minY(); y < cubes.maxY(); y++) {
            for (int z = cubes.minZ(); z < cubes.maxZ(); z++) {
                int row = rowOf(y, z);
                for (long left = changing(row) & ~(-1L << (width - 1));
                        left != 0;
                        left &= left - 1) {
                    int i = Long.numberOfTrailingZeros(left);
                    int x = (cubes.minX() + i) << shift;
                    fill.interpolate(x, y << shift, z << shift, 1 << shift, cornersOf(row, i));
                }
            }
        }
    }

    private void paintBrick(int x, int y, int z) {
        int across = EDGE >> shift;
        int size = 1 << shift;
        int first = x * across - cubes.minX();
        int all = (1 << across) - 1;
        long any = 0;
        Arrays.fill(mask, 0);
        for (int j = Math.max(0, cubes.minY() - y * across);
                j < Math.min(across, cubes.maxY() - y * across);
                j++) {
            int row = rowOf(y * across + j, z * across);
            for (int k = 0; k < across; k++, row++) {
                if (shift == 0) {
                    long cells = (carving ? ~touched[row] : touched[row]) >>> first & all;
                    mask[j] |= cells << (EDGE * k);
                    any |= cells;
                    continue;
                }
                for (long left = changing(row) >>> first & all; left != 0; left &= left - 1) {
                    int i = Long.numberOfTrailingZeros(left);
                    addCube(row, first + i, i * size, j * size, k * size);
                    any = 1;
                }
            }
        }
        if (any != 0) {
            grid.paintBrick(x, y, z, mask, id);
        }
    }

    /** Returns a bit for each cube of a row that may have cells to paint. */
    private long changing(int row) {
        return carving ? ~whole[row] : touched[row];
    }

    /** Adds the painted cells of a cube to the mask, at a place in the brick. */
    private void addCube(int row, int i, int x, int y, int z) {
        int size = 1 << shift;
        if (((touched[row] & ~whole[row]) >>> i & 1) != 0) {
            CubeRaster.addPositiveCells(cornersOf(row, i), x, y, z, size, mask);
            if (!carving) {
                return;
            }
        }
        long square = Bricks.rectangle(x, z, x + size, z + size);
        for (int layer = y; layer < y + size; layer++) {
            mask[layer] ^= square;
        }
    }

    private int rowOf(int y, int z) {
        return (y - cubes.minY()) * depth + z - cubes.minZ();
    }

    private float[] cornersOf(int row, int i) {
        for (int corner = 0; corner < CORNERS; corner++) {
            corners[corner] =
                    values[
                            (row + (corner >> 1 & 1) * depth + (corner >> 2)) * width
                                    + i
                                    + (corner & 1)];
        }
        return corners;
    }
}
