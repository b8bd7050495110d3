package org.ragnavoxel.voxel.internal.fill;

import static org.ragnavoxel.voxel.internal.storage.Bricks.EDGE;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.Arrays;
import org.ragnavoxel.voxel.internal.storage.Box;
import org.ragnavoxel.voxel.internal.storage.GridBuilder;

/**
 * Fills columns up to their tops with layers. It works on the 64 columns of a brick at once, and
 * sets whole bricks and blocks wherever no layer ends, so its cost follows the ground's area.
 */
public final class ColumnFill {
    /**
     * The layers of a column from the top down.
     *
     * @param depths for each layer, how many cells below the column's top it begins
     */
    @SuppressWarnings("ArrayRecordComponent") // Never compared or hashed.
    public record Strata(int[] ids, int[] depths) {
        int baseId() {
            return ids[ids.length - 1];
        }

        int baseDepth() {
            return depths[depths.length - 1];
        }
    }

    private static final int NO_ID = -1;
    private static final VarHandle EIGHT_BYTES =
            MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);

    private final GridBuilder grid;
    private final Box bricks;
    private final int[] tops;
    private final byte[] choices;
    private final Strata[] strata;
    private final int stride;
    private final int maxDepth;
    private final int floor;
    private final int ceiling;

    /** The id under the layers if all strata share one. */
    private final int commonBase;

    private final int[] brickTops = new int[EDGE * EDGE];
    private final long[] columnsOfStrata;
    private final long[] mask = new long[EDGE];

    /** Entry {@code i} has a bit for each column whose top is above {@code lowest + i}. */
    private long[] reaching = new long[4 * EDGE];

    private int lowest;
    private int highest;

    private ColumnFill(GridBuilder grid, int[] tops, byte[] choices, Strata[] strata) {
        this.grid = grid;
        this.tops = tops;
        this.choices = choices;
        this.strata = strata;
        bricks = grid.bricks();
        stride = (bricks.maxX() - bricks.minX()) * EDGE;
        columnsOfStrata = new long[strata.length];
        int deepest = 0;
        int base = strata[0].baseId();
        for (Strata each : strata) {
            deepest = Math.max(deepest, each.baseDepth());
            base = each.baseId() == base ? base : NO_ID;
        }
        maxDepth = deepest;
        commonBase = base;
        floor = bricks.minY() * EDGE;
        ceiling = bricks.maxY() * EDGE + maxDepth;
    }

    /**
     * Fills the cells below {@code tops}, and leaves the others as they are.
     *
     * @param tops for each column of the grid, X first, the Y of the first cell above the ground
     * @param choices for each column its index in {@code strata}
     */
    public static void fill(GridBuilder grid, int[] tops, byte[] choices, Strata[] strata) {
        var fill = new ColumnFill(grid, tops, choices, strata);
        Box blocks = fill.bricks.touched(3);
        for (int z = blocks.minZ(); z < blocks.maxZ(); z++) {
            for (int x = blocks.minX(); x < blocks.maxX(); x++) {
                fill.fillUnderBlock(fill.bricks.inBlock(x, blocks.minY(), z));
            }
        }
    }

    private void fillUnderBlock(Box area) {
        int from = bricks.minY();
        if (commonBase != NO_ID) {
            int solidTo = (clip(lowestTop(area)) - maxDepth) >> 3;
            from = solidTo >= bricks.maxY() ? bricks.maxY() : Math.max(from, solidTo & ~7);
            grid.fillBricks(
                    new Box(
                            area.minX(),
                            bricks.minY(),
                            area.minZ(),
                            area.maxX(),
                            from,
                            area.maxZ()),
                    commonBase);
        }
        for (int z = area.minZ(); z < area.maxZ() && from < bricks.maxY(); z++) {
            for (int x = area.minX(); x < area.maxX(); x++) {
                fillUnderBrick(x, z, from);
            }
        }
    }

    private int lowestTop(Box area) {
        int width = (area.maxX() - area.minX()) * EDGE;
        int row = firstColumn(area.minX(), area.minZ());
        int top = Integer.MAX_VALUE;
        for (int z = (area.maxZ() - area.minZ()) * EDGE; z > 0; z--, row += stride) {
            for (int x = 0; x < width; x++) {
                top = Math.min(top, tops[row + x]);
            }
        }
        return top;
    }

    private void fillUnderBrick(int x, int z, int from) {
        readTops(firstColumn(x, z));
        if (highest <= from * EDGE) {
            return;
        }
        sortChoices(firstColumn(x, z));
        for (int kind = 0; kind < strata.length; kind++) {
            if (columnsOfStrata[kind] != 0) {
                paintStrata(x, z, from, strata[kind], columnsOfStrata[kind]);
            }
        }
    }

    private void readTops(int first) {
        int low = Integer.MAX_VALUE;
        int high = Integer.MIN_VALUE;
        for (int z = 0; z < EDGE; z++) {
            System.arraycopy(tops, first + z * stride, brickTops, z * EDGE, EDGE);
        }
        for (int column = 0; column < EDGE * EDGE; column++) {
            int top = clip(brickTops[column]);
            brickTops[column] = top;
            low = Math.min(low, top);
            high = Math.max(high, top);
        }
        lowest = low;
        highest = high;
        int span = high - low;
        if (span >= reaching.length) {
            reaching = new long[2 * span];
        }
        Arrays.fill(reaching, 0, span + 1, 0);
        for (int column = 0; column < EDGE * EDGE; column++) {
            reaching[brickTops[column] - low] |= 1L << column;
        }
        long above = 0;
        for (int i = span; i >= 0; i--) {
            long endingHere = reaching[i];
            reaching[i] = above;
            above |= endingHere;
        }
    }

    private void sortChoices(int first) {
        Arrays.fill(columnsOfStrata, 0);
        long same = choices[first] * 0x0101010101010101L;
        long differences = 0;
        for (int z = 0; z < EDGE; z++) {
            differences |= same ^ (long) EIGHT_BYTES.get(choices, first + z * stride);
        }
        if (differences == 0) {
            columnsOfStrata[choices[first]] = -1L;
            return;
        }
        for (int column = 0; column < EDGE * EDGE; column++) {
            columnsOfStrata[choices[first + (column >> 3) * stride + (column & 7)]] |= 1L << column;
        }
    }

    private void paintStrata(int x, int z, int from, Strata layers, long columns) {
        int last = layers.ids().length - 1;
        for (int layer = last; layer >= 0; layer--) {
            int id = layers.ids()[layer];
            int start = layers.depths()[layer];
            // The base has no end, so no column can reach far enough to pass it.
            int end = layer == last ? highest - from * EDGE : layers.depths()[layer + 1];
            int minY = Math.max(from, (lowest - end) >> 3);
            int maxY = Math.min(bricks.maxY(), (highest - start + 7) >> 3);
            for (int y = minY; y < maxY && start < end; y++) {
                int cell = y * EDGE;
                // The deepest layer of a buried brick takes all of it, and the others paint over
                // that.
                if (columns == -1L && cell + EDGE <= lowest && cell + end >= highest) {
                    grid.fillBrick(x, y, z, id);
                    continue;
                }
                for (int i = 0; i < EDGE; i++) {
                    mask[i] = columns & above(cell + i + start) & ~above(cell + i + end);
                }
                grid.paintBrick(x, y, z, mask, id);
            }
        }
    }

    /** Returns a bit for each column whose top is above {@code y}. */
    private long above(int y) {
        return y < lowest ? -1L : reaching[Math.min(y, highest) - lowest];
    }

    /** Brings a top that is far outside the grid near to it, without changing what it fills. */
    private int clip(int top) {
        return Math.min(Math.max(top, floor), ceiling);
    }

    private int firstColumn(int brickX, int brickZ) {
        return ((brickZ - bricks.minZ()) * stride + (brickX - bricks.minX())) * EDGE;
    }
}
