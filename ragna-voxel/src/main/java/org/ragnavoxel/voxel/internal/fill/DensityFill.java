package org.ragnavoxel.voxel.internal.fill;

import static org.ragnavoxel.voxel.internal.storage.Bricks.EDGE;

import java.util.Arrays;
import org.ragnavoxel.voxel.internal.storage.Block;
import org.ragnavoxel.voxel.internal.storage.Box;
import org.ragnavoxel.voxel.internal.storage.Bricks;
import org.ragnavoxel.voxel.internal.storage.GridBuilder;

/**
 * Fills the cells in which a field is positive anywhere or, when carving, nowhere. Either way a
 * cell with any solid in it ends up solid, as it does in coarsening.
 *
 * <p>A cube whose centre is too far from zero for the field to change sign inside it is settled by
 * that one sample; the rest is sampled on a lattice and interpolated. Cubes and lattice are
 * world-aligned, so the result does not depend on the grid's box.
 */
public final class DensityFill {
    /** A field over cell coordinates. */
    public interface Field {
        float at(int x, int y, int z);
    }

    private static final float HALF_DIAGONAL = 0.8661f;
    private static final int CORNERS = 8;

    private final GridBuilder grid;
    private final Field field;
    private final float maxSlope;
    private final int spacing;
    private final int id;
    private final boolean carving;

    /** The samples taken in the current block; NaN where none has been. */
    private final float[] lattice;

    private final int latticeEdge;
    private boolean latticeCleared;
    private int blockX;
    private int blockY;
    private int blockZ;

    /** The corner values of one cube of each size, with X, Y and Z in bits 0, 1 and 2. */
    private final float[][] corners = new float[7][CORNERS];

    private final long[] mask = new long[EDGE];

    private DensityFill(
            GridBuilder grid, Field field, float maxSlope, int spacing, int id, boolean carving) {
        this.carving = carving;
        this.grid = grid;
        this.field = field;
        this.maxSlope = maxSlope;
        this.spacing = spacing;
        this.id = id;
        latticeEdge = Block.CELLS / spacing + 1;
        lattice = new float[latticeEdge * latticeEdge * latticeEdge];
    }

    /**
     * Fills the grid.
     *
     * @param maxSlope the most that the field changes over the length of a cell
     * @param spacing cells between samples: a power of two up to 64
     */
    public static void fill(
            GridBuilder grid, Field field, float maxSlope, int spacing, int id, boolean carving) {
        grid.bricks()
                .touched(3)
                .forEach(new DensityFill(grid, field, maxSlope, spacing, id, carving)::block);
    }

    private void block(int x, int y, int z) {
        if (!grid.blockIs(x, y, z, id)) {
            blockX = x * Block.CELLS;
            blockY = y * Block.CELLS;
            blockZ = z * Block.CELLS;
            latticeCleared = false;
            search(blockX, blockY, blockZ, Block.CELLS);
        }
    }

    private void search(int x, int y, int z, int size) {
        if (canSkip(x, y, z, size)) {
            return;
        }
        if (size == spacing) {
            interpolate(x, y, z, size, sampleCorners(x, y, z));
            return;
        }
        int half = size / 2;
        float centre = field.at(x + half, y + half, z + half);
        if (Math.abs(centre) > maxSlope * size * HALF_DIAGONAL) {
            if ((centre > 0) != carving) {
                fillCube(x, y, z, size);
            }
        } else if (size == EDGE) {
            sampleBrick(x, y, z);
        } else {
            for (int o = 0; o < CORNERS; o++) {
                search(x + (o & 1) * half, y + ((o >> 1) & 1) * half, z + (o >> 2) * half, half);
            }
        }
    }

    /** Fills a cube of a brick or more from its corners. */
    private void interpolate(int x, int y, int z, int size, float[] values) {
        int positive = countPositive(values);
        if (positive == 0 || positive == CORNERS) {
            if ((positive != 0) != carving) {
                fillCube(x, y, z, size);
            }
        } else if (size == EDGE) {
            Arrays.fill(mask, 0);
            rasterise(0, 0, 0, EDGE, values);
            paintMask(x, y, z);
        } else {
            int half = size / 2;
            float[] inner = corners[Integer.numberOfTrailingZeros(half)];
            for (int o = 0; o < CORNERS; o++) {
                int innerX = x + (o & 1) * half;
                int innerY = y + ((o >> 1) & 1) * half;
                int innerZ = z + (o >> 2) * half;
                if (!canSkip(innerX, innerY, innerZ, half)) {
                    cornersOfOctant(values, o, inner);
                    interpolate(innerX, innerY, innerZ, half, inner);
                }
            }
        }
    }

    private static void cornersOfOctant(float[] values, int octant, float[] inner) {
        System.arraycopy(values, 0, inner, 0, CORNERS);
        for (int axis = 1; axis < CORNERS; axis <<= 1) {
            for (int corner = 0; corner < CORNERS; corner++) {
                if (((corner ^ octant) & axis) != 0) {
                    inner[corner] = 0.5f * (inner[corner] + inner[corner ^ axis]);
                }
            }
        }
    }

    /** Fills a brick that holds several cubes of the lattice. */
    private void sampleBrick(int brickX, int brickY, int brickZ) {
        Arrays.fill(mask, 0);
        for (int y = 0; y < EDGE; y += spacing) {
            for (int z = 0; z < EDGE; z += spacing) {
                for (int x = 0; x < EDGE; x += spacing) {
                    float[] values = sampleCorners(brickX + x, brickY + y, brickZ + z);
                    int positive = countPositive(values);
                    if (positive == CORNERS) {
                        long square = Bricks.rectangle(x, z, x + spacing, z + spacing);
                        for (int layer = y; layer < y + spacing; layer++) {
                            mask[layer] |= square;
                        }
                    } else if (positive != 0) {
                        rasterise(x, y, z, spacing, values);
                    }
                }
            }
        }
        paintMask(brickX, brickY, brickZ);
    }

    /** Adds to the mask the cells of a cube that have a positive corner. */
    private void rasterise(int x0, int y0, int z0, int size, float[] v) {
        float step = 1f / size;
        int fullRow = (1 << size) - 1;
        long below = 0;
        for (int y = 0; y <= size; y++) {
            float up = y * step;
            float nearLeft = v[0] + (v[2] - v[0]) * up;
            float nearRight = v[1] + (v[3] - v[1]) * up;
            float farLeft = v[4] + (v[6] - v[4]) * up;
            float farRight = v[5] + (v[7] - v[5]) * up;
            long layer = 0;
            int nearRow = touchedCells(nearLeft, nearRight, size, fullRow);
            for (int z = 0; z < size; z++) {
                float along = (z + 1) * step;
                float left = nearLeft + (farLeft - nearLeft) * along;
                float right = nearRight + (farRight - nearRight) * along;
                int farRow = touchedCells(left, right, size, fullRow);
                layer |= (long) (nearRow | farRow) << (EDGE * (z0 + z) + x0);
                nearRow = farRow;
            }
            if (y > 0) {
                mask[y0 + y - 1] |= below | layer;
            }
            below = layer;
        }
    }

    /** Returns a bit for each cell along a line on which the value is positive anywhere. */
    private static int touchedCells(float left, float right, int size, int fullRow) {
        if ((left > 0) == (right > 0)) {
            return left > 0 ? fullRow : 0;
        }
        float crossing = left / (left - right) * size;
        return left > 0
                ? fullRow & ~(-1 << (int) Math.ceil(crossing))
                : fullRow & (-1 << (int) crossing);
    }

    private void paintMask(int x, int y, int z) {
        for (int layer = 0; carving && layer < EDGE; layer++) {
            mask[layer] = ~mask[layer];
        }
        grid.paintBrick(x >> 3, y >> 3, z >> 3, mask, id);
    }

    private float[] sampleCorners(int x, int y, int z) {
        if (!latticeCleared) {
            Arrays.fill(lattice, Float.NaN);
            latticeCleared = true;
        }
        int shift = Integer.numberOfTrailingZeros(spacing);
        float[] values = corners[shift];
        for (int corner = 0; corner < CORNERS; corner++) {
            int i = ((x - blockX) >> shift) + (corner & 1);
            int j = ((y - blockY) >> shift) + ((corner >> 1) & 1);
            int k = ((z - blockZ) >> shift) + (corner >> 2);
            int index = (j * latticeEdge + k) * latticeEdge + i;
            if (Float.isNaN(lattice[index])) {
                lattice[index] =
                        field.at(
                                blockX + (i << shift),
                                blockY + (j << shift),
                                blockZ + (k << shift));
            }
            values[corner] = lattice[index];
        }
        return values;
    }

    private boolean canSkip(int x, int y, int z, int size) {
        if (size == EDGE) {
            return !grid.bricks().contains(x >> 3, y >> 3, z >> 3)
                    || grid.brickIs(x >> 3, y >> 3, z >> 3, id);
        }
        return bricksOf(x, y, z, size).intersect(grid.bricks()).isEmpty();
    }

    private void fillCube(int x, int y, int z, int size) {
        if (size == EDGE) {
            grid.fillBrick(x >> 3, y >> 3, z >> 3, id);
        } else {
            grid.fillBricks(bricksOf(x, y, z, size), id);
        }
    }

    private static Box bricksOf(int x, int y, int z, int size) {
        return Box.cube(x >> 3, y >> 3, z >> 3, size >> 3);
    }

    private static int countPositive(float[] values) {
        int count = 0;
        for (float value : values) {
            count += value > 0 ? 1 : 0;
        }
        return count;
    }
}
