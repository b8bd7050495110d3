package org.ragnavoxel.voxel.internal.fill;

import static org.ragnavoxel.voxel.internal.fill.CubeRaster.CORNERS;
import static org.ragnavoxel.voxel.internal.storage.Bricks.EDGE;

import java.util.Arrays;
import org.ragnavoxel.voxel.internal.storage.Box;
import org.ragnavoxel.voxel.internal.storage.Bricks;
import org.ragnavoxel.voxel.internal.storage.GridBuilder;

/**
 * Fills the cells in which a field is positive anywhere or, when carving, nowhere. Either way a
 * cell with any solid in it ends up solid, as it does in coarsening.
 *
 * <p>A cube whose centre is too far from zero for the field to change sign inside it is settled by
 * that one sample; the rest is sampled on a lattice and interpolated. The lattice is world-aligned,
 * so the result does not depend on the grid's box.
 */
public final class DensityFill {
    /** A field over cell coordinates. */
    public interface Field {
        float at(int x, int y, int z);
    }

    private static final float HALF_DIAGONAL = 0.8661f;

    /** The search starts from tiles this many samples wide, and keeps a tile's samples. */
    private static final int TILE_SAMPLES = 16;

    private static final int TILE_POINTS = TILE_SAMPLES + 1;

    private final GridBuilder grid;
    private final CubeFill cubeFill;
    private final Field field;
    private final float maxSlope;
    private final int spacing;
    private final int shift;
    private final int id;
    private final boolean carving;

    /** The samples taken in the current tile; NaN where none has been. */
    private final float[] lattice = new float[TILE_POINTS * TILE_POINTS * TILE_POINTS];

    private int tileX;
    private int tileY;
    private int tileZ;

    private final float[] corners = new float[CORNERS];

    /** For each line of points along X in a brick, a bit for those that are positive. */
    private final int[] signs = new int[(EDGE + 1) * (EDGE + 1)];

    private final long[] mask = new long[EDGE];

    private DensityFill(
            GridBuilder grid, Field field, float maxSlope, int spacing, int id, boolean carving) {
        this.grid = grid;
        this.field = field;
        this.maxSlope = maxSlope;
        this.spacing = spacing;
        this.id = id;
        this.carving = carving;
        cubeFill = new CubeFill(grid, id, carving);
        shift = Integer.numberOfTrailingZeros(spacing);
    }

    /**
     * Fills the grid.
     *
     * @param maxSlope the most that the field changes over the length of a cell
     * @param spacing cells between samples: a power of two up to 64
     */
    public static void fill(
            GridBuilder grid, Field field, float maxSlope, int spacing, int id, boolean carving) {
        var fill = new DensityFill(grid, field, maxSlope, spacing, id, carving);
        int tileCells = TILE_SAMPLES * spacing;
        fill.searchAbove(grid.bricks().touched(Integer.numberOfTrailingZeros(tileCells / EDGE)));
    }

    /** Halves a box of tiles until each part is settled by one sample or is a single tile. */
    private void searchAbove(Box tiles) {
        int size = TILE_SAMPLES * spacing;
        if (tiles.isSinglePlace()) {
            tileX = tiles.minX() * size;
            tileY = tiles.minY() * size;
            tileZ = tiles.minZ() * size;
            Arrays.fill(lattice, Float.NaN);
            search(tileX, tileY, tileZ, size);
            return;
        }
        Box bricks = tiles.scaled(size / EDGE).intersect(grid.bricks());
        Box cells = bricks.scaled(EDGE);
        int halfX = (cells.maxX() - cells.minX()) / 2;
        int halfY = (cells.maxY() - cells.minY()) / 2;
        int halfZ = (cells.maxZ() - cells.minZ()) / 2;
        float centre = field.at(cells.minX() + halfX, cells.minY() + halfY, cells.minZ() + halfZ);
        // The samples that decide these cells lie up to one spacing outside them.
        double radius = Math.hypot(halfX, Math.hypot(halfY, halfZ)) + 2 * HALF_DIAGONAL * spacing;
        if (Math.abs(centre) <= maxSlope * radius) {
            searchAbove(tiles.half(false));
            searchAbove(tiles.half(true));
        } else if ((centre > 0) != carving) {
            grid.fillBricks(bricks, id);
        }
    }

    private void search(int x, int y, int z, int size) {
        if (cubeFill.canSkip(x, y, z, size)) {
            return;
        }
        int i = (x - tileX) >> shift;
        int j = (y - tileY) >> shift;
        int k = (z - tileZ) >> shift;
        if (size == spacing) {
            cubeFill.interpolate(x, y, z, size, sampleCorners(i, j, k));
            return;
        }
        int half = size / 2;
        // The field is never asked about a place well outside the grid.
        if (grid.bricks().contains((x + half) >> 3, (y + half) >> 3, (z + half) >> 3)) {
            int toCentre = half >> shift;
            float centre = sample(i + toCentre, j + toCentre, k + toCentre);
            if (Math.abs(centre) > maxSlope * size * HALF_DIAGONAL) {
                cubeFill.settle(x, y, z, size, centre > 0);
                return;
            }
        }
        if (size == EDGE) {
            sampleBrick(i, j, k);
            cubeFill.paint(x, y, z, mask);
            return;
        }
        for (int o = 0; o < CORNERS; o++) {
            search(x + (o & 1) * half, y + ((o >> 1) & 1) * half, z + (o >> 2) * half, half);
        }
    }

    /** Makes the mask of a brick that holds several cubes of the lattice, from its first point. */
    private void sampleBrick(int firstI, int firstJ, int firstK) {
        int cubes = EDGE >> shift;
        for (int j = 0; j <= cubes; j++) {
            for (int k = 0; k <= cubes; k++) {
                int line = 0;
                for (int i = 0; i <= cubes; i++) {
                    line |= (sample(firstI + i, firstJ + j, firstK + k) > 0 ? 1 : 0) << i;
                }
                signs[j * (EDGE + 1) + k] = line;
            }
        }
        Arrays.fill(mask, 0);
        for (int j = 0; j < cubes; j++) {
            for (int k = 0; k < cubes; k++) {
                int low = j * (EDGE + 1) + k;
                int high = low + EDGE + 1;
                int any = signs[low] | signs[low + 1] | signs[high] | signs[high + 1];
                int all = signs[low] & signs[low + 1] & signs[high] & signs[high + 1];
                int touched = (any | (any >> 1)) & ((1 << cubes) - 1);
                int whole = spacing == 1 ? touched : all & (all >> 1);
                addWholeCubes(whole, j << shift, k << shift);
                for (int cut = touched & ~whole; cut != 0; cut &= cut - 1) {
                    int i = Integer.numberOfTrailingZeros(cut);
                    float[] values = sampleCorners(firstI + i, firstJ + j, firstK + k);
                    CubeRaster.addPositiveCells(
                            values, i << shift, j << shift, k << shift, spacing, mask);
                }
            }
        }
    }

    /** Adds to the mask a line of cubes, given as a bit for each. */
    private void addWholeCubes(int cubes, int y, int z) {
        long cells = 0;
        for (int left = cubes; left != 0; left &= left - 1) {
            int x = Integer.numberOfTrailingZeros(left) << shift;
            cells |= Bricks.rectangle(x, z, x + spacing, z + spacing);
        }
        for (int layer = y; layer < y + spacing; layer++) {
            mask[layer] |= cells;
        }
    }

    private float[] sampleCorners(int i, int j, int k) {
        float[] values = corners;
        for (int corner = 0; corner < CORNERS; corner++) {
            values[corner] = sample(i + (corner & 1), j + ((corner >> 1) & 1), k + (corner >> 2));
        }
        return values;
    }

    private float sample(int i, int j, int k) {
        int index = (j * TILE_POINTS + k) * TILE_POINTS + i;
        float value = lattice[index];
        if (Float.isNaN(value)) {
            value = field.at(tileX + (i << shift), tileY + (j << shift), tileZ + (k << shift));
            lattice[index] = value;
        }
        return value;
    }
}
