package org.ragnavoxel.physics.internal.ground;

import static org.ragnavoxel.physics.internal.ground.TileVoxels.BRICKS;
import static org.ragnavoxel.physics.internal.ground.TileVoxels.CELL;
import static org.ragnavoxel.voxel.internal.storage.Bricks.EDGE;

import java.util.Arrays;
import org.ragnavoxel.physics.internal.physx.StaticMesh;

/**
 * The part of a tile that is a height field, as most of a landscape is. A corner of cells has a
 * height if the 8 by 8 columns of voxels around it are hard up to their tops and open above, and
 * those tops form a floor or a slope. It reads only voxels that the next tile has too, so both
 * tiles agree on their border.
 */
final class TileHeights {
    static final int CELLS = 2 * BRICKS;
    static final int CORNERS = CELLS + 1;

    /**
     * The most layers of voxels that the tops around a corner may span. On steeper slopes the net
     * moves its vertices so far sideways that triangles between the two kinds would fold over.
     */
    private static final int MOST_LAYERS = 12;

    /** The cells along X or Z, with one brick of the rim on each side. */
    private static final int WIDE = CELLS + 4;

    private static final int COLUMNS = CELL * CELL;

    /** For each corner, in metres from the tile's floor, or NaN if it has none. */
    final float[] metres = new float[CORNERS * CORNERS];

    /** For each corner, whether it lies on a floor, which has to stay exact. */
    final boolean[] exact = new boolean[CORNERS * CORNERS];

    private final TileVoxels voxels;
    private final VertexFitter fitter;

    // For each column of cells: the lowest of its tops, a bit for each layer from there that has
    // any, and the sum of their heights. The bits are 0 unless it is a height field.
    private final int[] lowest = new int[WIDE * WIDE];
    private final long[] layers = new long[WIDE * WIDE];
    private final int[] sums = new int[WIDE * WIDE];

    /** For each layer of a column of bricks, the voxels that are open and lie on a hard one. */
    private final long[] tops = new long[Long.SIZE];

    TileHeights(TileVoxels voxels, VertexFitter fitter) {
        this.voxels = voxels;
        this.fitter = fitter;
    }

    static int index(int x, int z) {
        return z * CORNERS + x;
    }

    boolean has(int corner) {
        return !Float.isNaN(metres[corner]);
    }

    void clear() {
        Arrays.fill(metres, Float.NaN);
    }

    /** Finds the heights of the voxels as they are now, and returns whether there are any. */
    boolean read(float voxelMetres) {
        for (int z = -1; z <= BRICKS; z++) {
            for (int x = -1; x <= BRICKS; x++) {
                readColumn(x, z);
            }
        }
        boolean any = false;
        for (int z = 0; z < CORNERS; z++) {
            for (int x = 0; x < CORNERS; x++) {
                metres[index(x, z)] = heightAt(x, z, voxelMetres);
                any |= has(index(x, z));
            }
        }
        return any;
    }

    private void readColumn(int brickX, int brickZ) {
        int from = voxels.fullUpTo(brickX, brickZ);
        int to = voxels.emptyFrom(brickX, brickZ);
        int first = EDGE * from;
        int count = EDGE * (to - from) + 1;
        long broken = count > tops.length ? -1 : 0;
        long below = -1;
        for (int i = 0; i < count && broken != -1; i++) {
            long word = i == count - 1 ? 0 : voxels.layer(brickX, first + i, brickZ);
            broken |= word & ~below;
            tops[i] = below & ~word;
            below = word;
        }
        for (int cell = 0; cell < 4; cell++) {
            long own = TileVoxels.FIRST_CELL << TileVoxels.shiftOf(cell, cell >> 1);
            long bits = 0;
            int sum = 0;
            for (int i = 0; i < count && (broken & own) == 0; i++) {
                int ending = Long.bitCount(tops[i] & own);
                bits |= (long) (-ending >>> 31) << i;
                sum += i * ending;
            }
            int at = (2 * brickZ + (cell >> 1) + 2) * WIDE + 2 * brickX + (cell & 1) + 2;
            int skipped = Long.numberOfTrailingZeros(bits);
            lowest[at] = first + skipped;
            layers[at] = bits >>> skipped;
            sums[at] = sum + COLUMNS * first;
        }
    }

    private float heightAt(int x, int z, float voxelMetres) {
        int near = (z + 1) * WIDE + x + 1;
        int far = near + WIDE;
        int low =
                Math.min(
                        Math.min(lowest[near], lowest[near + 1]),
                        Math.min(lowest[far], lowest[far + 1]));
        long all =
                layersFrom(low, near)
                        | layersFrom(low, near + 1)
                        | layersFrom(low, far)
                        | layersFrom(low, far + 1);
        // A step of over two voxels is a kerb. Near the tile's floor and its ceiling, some of the
        // faces belong to the next tile.
        long bridged = all | all >>> 1;
        if (all >>> MOST_LAYERS != 0
                || (bridged & (bridged + 1)) != 0
                || low < CELL
                || low + Long.bitCount(bridged) > CELL * (CELLS - 1)) {
            return Float.NaN;
        }
        float mean = (sums[near] + sums[near + 1] + sums[far] + sums[far + 1]) / (4f * COLUMNS);
        float perSum = 1f / (2 * COLUMNS * CELL);
        float riseX = perSum * (sums[near + 1] + sums[far + 1] - sums[near] - sums[far]);
        float riseZ = perSum * (sums[far] + sums[far + 1] - sums[near] - sums[near + 1]);
        fitter.point.set(CELL * x, mean, CELL * z);
        boolean terraced = fitter.followTerrace(CELL * x, CELL * z, low, (int) all);
        exact[index(x, z)] = all == 1 && !terraced;
        return voxelMetres * fitter.point.y
                - StaticMesh.SKIN_METRES * (float) Math.sqrt(1 + riseX * riseX + riseZ * riseZ);
    }

    /** Returns a cell's layers as counted from a lower one, or -1 if it is no height field. */
    private long layersFrom(int low, int cell) {
        return layers[cell] == 0 || layers[cell] >>> MOST_LAYERS != 0
                ? -1
                : layers[cell] << Math.min(lowest[cell] - low, MOST_LAYERS);
    }
}
