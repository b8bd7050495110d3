package org.ragnavoxel.voxel.internal.fill;

import static org.ragnavoxel.voxel.internal.storage.Bricks.EDGE;

import org.ragnavoxel.core.random.Hash;
import org.ragnavoxel.voxel.internal.shape.ConvexSolid;
import org.ragnavoxel.voxel.internal.shape.Span;
import org.ragnavoxel.voxel.internal.storage.Box;

/**
 * Fills the cells whose centres a convex shape holds, and grows two ragged layers on them. Each new
 * cell shares a face with one of the layer before, so none floats.
 *
 * <p>A row of cells along X is one {@code long}, whose lowest and highest bytes are margin.
 */
public final class FringeFill {
    /** How many cells the fringe may stand out. */
    public static final int DEPTH = 2;

    /** The edge of the cubes that the work is cut into: a row less its margins. */
    private static final int TILE = Long.SIZE - 2 * EDGE;

    private final Box tile;
    private final int firstX;
    private final int firstY;
    private final int firstZ;
    private final int depth;
    private final long[] rows;

    private FringeFill(Box tile) {
        this.tile = tile;
        firstX = (tile.minX() & -EDGE) - EDGE;
        firstY = tile.minY() - DEPTH;
        firstZ = tile.minZ() - DEPTH;
        depth = tile.maxZ() + DEPTH - firstZ;
        rows = new long[depth * (tile.maxY() + DEPTH - firstY)];
    }

    /** Paints the cells within a box, at a level. */
    public static void fill(
            ConvexSolid shape, int level, long seed, Box cells, Canvas canvas, int id) {
        for (int y = cells.minY(); y < cells.maxY(); y += TILE) {
            for (int z = cells.minZ(); z < cells.maxZ(); z += TILE) {
                for (int x = cells.minX() & -EDGE; x < cells.maxX(); x += TILE) {
                    var fill = new FringeFill(Box.cube(x, y, z, TILE).intersect(cells));
                    if (fill.findCore(shape, level)) {
                        fill.grow(seed);
                        fill.paint(canvas, id);
                    }
                }
            }
        }
    }

    private boolean findCore(ConvexSolid shape, int level) {
        double size = 1 << level;
        double perSize = 1 / size;
        double origin = firstX + 0.5;
        var span = new Span();
        long any = 0;
        for (int row = 0, y = firstY; row < rows.length; y++) {
            for (int z = firstZ; z < firstZ + depth; z++, row++) {
                shape.span((y + 0.5) * size, (z + 0.5) * size, 0, span);
                if (span.min <= span.max) {
                    rows[row] =
                            bitsFrom((int) Math.ceil(span.min * perSize - origin))
                                    & ~bitsFrom(
                                            (int) (Math.floor(span.max * perSize - origin) + 1));
                    any |= rows[row];
                }
            }
        }
        return any != 0;
    }

    private static long bitsFrom(int first) {
        return first >= Long.SIZE ? 0 : -1L << Math.max(0, first);
    }

    /** The rows of the margin come out wrong, but are not painted. */
    private void grow(long seed) {
        long[] inner = new long[rows.length];
        for (int row = depth; row < rows.length - depth; row++) {
            long beside = around(rows, row) & ~rows[row];
            if (beside != 0) {
                inner[row] = beside & threeInEight(dice(seed, row));
            }
        }
        long[] outer = new long[rows.length];
        for (int row = depth; row < rows.length - depth; row++) {
            long free = around(inner, row) & ~around(rows, row);
            if (free != 0) {
                outer[row] = free & threeInEight(Long.rotateLeft(dice(seed, row), 29));
            }
        }
        for (int row = 0; row < rows.length; row++) {
            rows[row] |= inner[row] | outer[row];
        }
    }

    private long around(long[] cells, int row) {
        return cells[row] << 1
                | cells[row] >>> 1
                | cells[row - 1]
                | cells[row + 1]
                | cells[row - depth]
                | cells[row + depth];
    }

    /** Returns a random bit for each cell of a row. They repeat every 64 cells of the world. */
    private long dice(long seed, int row) {
        int y = firstY + row / depth;
        int z = firstZ + row % depth;
        return Long.rotateRight(
                Hash.mix(seed + y * 0xabc98388fb8fac03L + z * 0x8cb92ba72f3d8dd7L), firstX);
    }

    private static long threeInEight(long dice) {
        return dice & (Long.rotateLeft(dice, 11) | Long.rotateLeft(dice, 47));
    }

    private void paint(Canvas canvas, int id) {
        Box bricks = tile.touched(3);
        int across = bricks.maxX() - bricks.minX();
        long[][] masks = new long[across][EDGE];
        for (int y = bricks.minY(); y < bricks.maxY(); y++) {
            for (int z = bricks.minZ(); z < bricks.maxZ(); z++) {
                long any = gather(y * EDGE, z * EDGE, masks);
                for (int i = 0; i < across; i++) {
                    if (byteOf(any, i) != 0) {
                        canvas.paint(bricks.minX() + i, y, z, masks[i], id);
                    }
                }
            }
        }
    }

    /** Deals the rows that cross a row of bricks out to their masks, and returns their union. */
    private long gather(int minY, int minZ, long[][] masks) {
        long any = 0;
        int fromZ = Math.max(minZ, tile.minZ());
        int toZ = Math.min(minZ + EDGE, tile.maxZ());
        for (int y = minY; y < minY + EDGE; y++) {
            for (long[] mask : masks) {
                mask[y - minY] = 0;
            }
            for (int z = fromZ; z < toZ && y >= tile.minY() && y < tile.maxY(); z++) {
                long row = rows[(y - firstY) * depth + z - firstZ];
                any |= row;
                for (int i = 0; row != 0 && i < masks.length; i++) {
                    masks[i][y - minY] |= byteOf(row, i) << (EDGE * (z - minZ));
                }
            }
        }
        return any;
    }

    private static long byteOf(long row, int brick) {
        return (row >>> (EDGE * (brick + 1))) & 0xFF;
    }
}
