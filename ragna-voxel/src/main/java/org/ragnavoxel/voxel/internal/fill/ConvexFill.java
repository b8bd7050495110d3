package org.ragnavoxel.voxel.internal.fill;

import static org.ragnavoxel.voxel.internal.storage.Bricks.EDGE;

import java.util.Arrays;
import org.ragnavoxel.voxel.internal.shape.ConvexSolid;
import org.ragnavoxel.voxel.internal.shape.Span;
import org.ragnavoxel.voxel.internal.storage.Box;

/**
 * Fills a convex shape along X: first the row of blocks wholly inside it, then rows of bricks, and
 * rows of cells only where a brick is cut. So its cost follows the shape's surface.
 */
public final class ConvexFill {
    private static final int BRICK = 3;
    private static final int BLOCK = 6;

    /** Keeps rounding from letting a block or brick overrule its cells; in voxels. */
    private static final double SLACK = 0.01;

    private final ConvexSolid shape;
    private final Sampling sampling;
    private final Box cells;
    private final Box bricks;
    private final Canvas canvas;
    private final int id;
    private final Span span = new Span();
    private final long[] mask = new long[EDGE];

    /**
     * A mask for each brick of the current row, and two spare, holding where it differs from the
     * brick before it. A row of cells then costs the same however many bricks it crosses.
     */
    private final long[] flips;

    private final long[] running = new long[EDGE];

    /** The result of {@link #findRow}, as {@code [first, end)}. */
    private int first;

    private int end;

    private ConvexFill(ConvexSolid shape, Sampling sampling, Box cells, Canvas canvas, int id) {
        this.shape = shape;
        this.sampling = sampling;
        this.cells = cells;
        this.canvas = canvas;
        this.id = id;
        bricks = cells.touched(BRICK);
        flips = new long[EDGE * (bricks.maxX() - bricks.minX() + 2)];
    }

    /** Paints at least the shape's cells within a box, which may be empty. */
    public static void fill(
            ConvexSolid shape, Sampling sampling, Box cells, Canvas canvas, int id) {
        if (cells.isEmpty()) {
            return;
        }
        var fill = new ConvexFill(shape, sampling, cells, canvas, id);
        Box blocks = cells.touched(BLOCK);
        for (int y = blocks.minY(); y < blocks.maxY(); y++) {
            for (int z = blocks.minZ(); z < blocks.maxZ(); z++) {
                fill.fillBlocks(y, z);
            }
        }
    }

    private void fillBlocks(int blockY, int blockZ) {
        Box row =
                bricks.intersect(
                        new Box(
                                bricks.minX(),
                                blockY << 3,
                                blockZ << 3,
                                bricks.maxX(),
                                (blockY + 1) << 3,
                                (blockZ + 1) << 3));
        // A shape narrower than a block cannot hold one, and has too few bricks to cull.
        boolean large = bricks.maxX() - bricks.minX() >= EDGE;
        if (large && !findRow(BLOCK, blockY, blockZ, false)) {
            return;
        }
        int doneFrom = 0;
        int doneTo = 0;
        if (large && findRow(BLOCK, blockY, blockZ, true)) {
            doneFrom = first << 3;
            doneTo = end << 3;
            canvas.fill(
                    row.intersect(
                            new Box(
                                    doneFrom,
                                    row.minY(),
                                    row.minZ(),
                                    doneTo,
                                    row.maxY(),
                                    row.maxZ())),
                    id);
            if (doneFrom <= row.minX() && doneTo >= row.maxX()) {
                return;
            }
        }
        for (int y = row.minY(); y < row.maxY(); y++) {
            for (int z = row.minZ(); z < row.maxZ(); z++) {
                if (findRow(BRICK, y, z, false)) {
                    fillBricks(y, z, first, end, doneFrom, doneTo);
                }
            }
        }
    }

    /** Fills the bricks {@code [from, to)} of a row, but for those that are done. */
    private void fillBricks(int y, int z, int from, int to, int doneFrom, int doneTo) {
        int wholeFrom = to;
        int wholeTo = to;
        if (to - from > 2 && findRow(BRICK, y, z, true)) {
            wholeFrom = first;
            wholeTo = end;
            if (doneFrom == doneTo) {
                fillRun(wholeFrom, wholeTo, y, z);
            } else {
                fillRun(wholeFrom, doneFrom, y, z);
                fillRun(doneTo, wholeTo, y, z);
            }
            if (wholeFrom == from && wholeTo == to) {
                return;
            }
        }
        markRows(y, z, from, to);
        Arrays.fill(running, 0);
        paintCut(from, from, wholeFrom, y, z);
        if (wholeTo < to) {
            Arrays.fill(running, -1L);
            paintCut(from, wholeTo, to, y, z);
        }
        Arrays.fill(flips, 0, EDGE * (to - from + 2), 0);
    }

    private void fillRun(int from, int to, int y, int z) {
        if (from < to) {
            canvas.fill(new Box(from, y, z, to, y + 1, z + 1), id);
        }
    }

    private void markRows(int brickY, int brickZ, int from, int to) {
        double size = 1 << sampling.level();
        double perSize = 1 / size;
        double reach = sampling.reach(sampling.level());
        double origin = (double) from * EDGE + 0.5;
        int length = (to - from) * EDGE;
        int firstZ = Math.max(0, cells.minZ() - brickZ * EDGE);
        int endZ = Math.min(EDGE, cells.maxZ() - brickZ * EDGE);
        int endY = Math.min(EDGE, cells.maxY() - brickY * EDGE);
        for (int y = Math.max(0, cells.minY() - brickY * EDGE); y < endY; y++) {
            double middleY = ((double) brickY * EDGE + y + 0.5) * size;
            for (int z = firstZ; z < endZ; z++) {
                findSpan(
                        middleY,
                        ((double) brickZ * EDGE + z + 0.5) * size,
                        reach,
                        sampling.needsAll());
                if (span.min <= span.max) {
                    int start = (int) Math.ceil(span.min * perSize - origin);
                    int stop = (int) (Math.floor(span.max * perSize - origin) + 1);
                    flipFrom(Math.min(Math.max(start, 0), length), y, z);
                    flipFrom(Math.min(Math.max(stop, 0), length), y, z);
                }
            }
        }
    }

    /** Flips a row of cells from one of them onwards. */
    private void flipFrom(int cell, int y, int z) {
        long inBrick = (0xFFL << (cell & 7)) & 0xFF;
        flips[(cell & ~7) + y] ^= inBrick << (z << 3);
        flips[(cell & ~7) + EDGE + y] ^= (inBrick ^ 0xFF) << (z << 3);
    }

    private void paintCut(int rowFrom, int from, int to, int y, int z) {
        for (int x = from; x < to; x++) {
            long any = 0;
            for (int layer = 0; layer < EDGE; layer++) {
                running[layer] ^= flips[(x - rowFrom) * EDGE + layer];
                mask[layer] = running[layer];
                any |= running[layer];
            }
            if (any != 0) {
                canvas.paint(x, y, z, mask, id);
            }
        }
    }

    /**
     * Finds the cubes of {@code 1 << shift} cells in a row that may be cut, or surely are whole.
     */
    private boolean findRow(int shift, int y, int z, boolean whole) {
        int level = sampling.level() + shift;
        double size = 1 << level;
        findSpan((y + 0.5) * size, (z + 0.5) * size, sampling.reach(level) + SLACK, whole);
        first = Math.max(cells.minX() >> shift, (int) Math.ceil(span.min / size - 0.5));
        end = Math.min(((cells.maxX() - 1) >> shift) + 1, (int) Math.floor(span.max / size + 0.5));
        return first < end;
    }

    /** Finds where the middle of a cube can be for the cube to meet the shape, or to lie in it. */
    private void findSpan(double y, double z, double reach, boolean inside) {
        if (!inside || reach == 0) {
            shape.span(y, z, reach, span);
            span.set(span.min - reach, span.max + reach);
            return;
        }
        double min = Double.NEGATIVE_INFINITY;
        double max = Double.POSITIVE_INFINITY;
        for (int edge = 0; edge < 4 && min <= max; edge++) {
            shape.span(y + ((edge & 1) * 2 - 1) * reach, z + ((edge & 2) - 1) * reach, 0, span);
            span.restrict(min, max);
            min = span.min;
            max = span.max;
        }
        span.set(min + reach, max - reach);
    }
}
