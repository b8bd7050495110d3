package org.ragnavoxel.voxel.internal.fill;

import static org.ragnavoxel.voxel.internal.storage.Block.BRICKS;
import static org.ragnavoxel.voxel.internal.storage.Bricks.EDGE;

import org.ragnavoxel.voxel.internal.shape.PlacedGrid;
import org.ragnavoxel.voxel.internal.storage.Box;
import org.ragnavoxel.voxel.internal.storage.GridWindow;

/**
 * Reads a placed grid at the centres of all the cells of a brick. It finds them in fixed point,
 * with six bits for a cell of the {@link GridWindow}, in loops that the JIT vectorises. For one
 * thread at a time.
 */
final class BrickSampler {
    private static final int FRACTION_BITS = 26;
    private static final double ONE = 1 << FRACTION_BITS;

    /** More than the fixed point can differ from {@link PlacedGrid#coordinate}, within REACH. */
    private static final int DOUBT = 8;

    private static final double REACH = 1 << 24;

    private final PlacedGrid shape;
    private final double cellVoxels;
    private final GridWindow window;

    /** For each of the grid's axes, each cell's distance from the first, with Y running fastest. */
    private final int[][] steps = new int[3][BRICKS];

    private final int[] places = new int[BRICKS];

    /** Prepares for the cells of a level. */
    BrickSampler(PlacedGrid shape, int level) {
        this.shape = shape;
        cellVoxels = 1 << level;
        window = new GridWindow(shape.grid());
        for (int axis = 0; axis < 3; axis++) {
            for (int i = 0; i < BRICKS; i++) {
                steps[axis][i] = fixed(cellVoxels * shape.step(axis, (i >> 3) & 7, i & 7, i >> 6));
            }
        }
    }

    /**
     * Adds the grid's ids in a brick, which lies over a box of the grid's cells. Returns false if
     * they must be read one by one, because the grid is much shrunk or rounding might decide one.
     */
    boolean sample(int x, int y, int z, Box under, IdMasks out) {
        double firstX = (EDGE * x + 0.5) * cellVoxels;
        double firstY = (EDGE * y + 0.5) * cellVoxels;
        double firstZ = (EDGE * z + 0.5) * cellVoxels;
        int u = fixed(shape.coordinate(0, firstX, firstY, firstZ));
        int v = fixed(shape.coordinate(1, firstX, firstY, firstZ));
        int w = fixed(shape.coordinate(2, firstX, firstY, firstZ));
        if (shape.greatestTerm(firstX, firstY, firstZ) > REACH
                || !window.load(under)
                || isInDoubt(u, steps[0])
                || isInDoubt(v, steps[1])
                || isInDoubt(w, steps[2])) {
            return false;
        }
        locate(u, v, w, steps[0], steps[1], steps[2]);
        for (int i = 0; i < BRICKS; i++) {
            places[i] = window.idAt(places[i]);
        }
        out.addBrick(places);
        return true;
    }

    private void locate(int u, int v, int w, int[] stepsU, int[] stepsV, int[] stepsW) {
        for (int i = 0; i < BRICKS; i++) {
            places[i] =
                    GridWindow.placeOf(
                            (u + stepsU[i]) >>> FRACTION_BITS,
                            (v + stepsV[i]) >>> FRACTION_BITS,
                            (w + stepsW[i]) >>> FRACTION_BITS);
        }
    }

    private static boolean isInDoubt(int first, int[] steps) {
        int below = first - DOUBT;
        int above = first + DOUBT;
        int differences = 0;
        for (int i = 0; i < BRICKS; i++) {
            differences |= (below + steps[i]) ^ (above + steps[i]);
        }
        return differences >>> FRACTION_BITS != 0;
    }

    private static int fixed(double cells) {
        return (int) (long) (cells * ONE);
    }
}
