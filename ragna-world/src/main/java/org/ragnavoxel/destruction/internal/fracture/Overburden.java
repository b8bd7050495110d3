package org.ragnavoxel.destruction.internal.fracture;

import static org.ragnavoxel.voxel.internal.storage.Bricks.EDGE;

import java.util.Arrays;
import java.util.List;
import org.ragnavoxel.voxel.Palette;
import org.ragnavoxel.voxel.internal.storage.Block;
import org.ragnavoxel.voxel.internal.storage.Box;

/**
 * The cells that lie under ground which an impact leaves whole, such as the soil around a post.
 * Shards of those would be shut in. They widen downwards at 45 degrees, so that what breaks through
 * a gap in that ground leaves a crater and not a shaft.
 */
final class Overburden {
    private static final int NONE = Integer.MIN_VALUE / 2;

    private final Box blocks;
    private final int width;

    /** For each column of cells, row by row, the highest that is buried. */
    private final int[] tops;

    /**
     * Looks at the terrain's nodes within some blocks.
     *
     * @param flags for each id, with one bit set in those that stay whole
     * @param ceiling the highest cell that counts, since a lintel or a roof buries nothing
     */
    Overburden(Box blocks, List<SearchNode> nodes, int[] flags, int bit, int ceiling) {
        this.blocks = blocks;
        width = Block.CELLS * (blocks.maxX() - blocks.minX());
        tops = new int[width * Block.CELLS * (blocks.maxZ() - blocks.minZ())];
        Arrays.fill(tops, NONE);
        for (SearchNode node : nodes) {
            if (!node.anchor && node.block().uniformId() != Palette.AIR) {
                add(node, flags, bit, ceiling);
            }
        }
        widen(ceiling);
    }

    boolean buries(int x, int y, int z) {
        return blocks.contains(x >> 6, y >> 6, z >> 6) && y <= tops[column(x, z)];
    }

    /** Takes the buried cells out of a brick's mask. Several threads may do so at once. */
    void spare(SearchNode node, int brick, long[] mask) {
        int first = firstColumn(node, brick);
        for (int cell = 0; cell < Long.SIZE; cell++) {
            int top = tops[first + width * (cell / EDGE) + cell % EDGE] - EDGE * node.brickY(brick);
            for (int layer = Math.min(top, EDGE - 1); layer >= 0; layer--) {
                mask[layer] &= ~(1L << cell);
            }
        }
    }

    private void add(SearchNode node, int[] flags, int bit, int ceiling) {
        long[] whole = new long[EDGE];
        long[] found = new long[EDGE * EDGE];
        for (int brick = Block.BRICKS - 1; brick >= 0; brick--) {
            node.block().select(brick, flags, bit, whole, 0);
            int first = firstColumn(node, brick);
            int bottom = EDGE * node.brickY(brick);
            for (int layer = Math.min(ceiling - bottom, EDGE - 1); layer >= 0; layer--) {
                long fresh = whole[layer] & ~found[brick % found.length];
                found[brick % found.length] |= fresh;
                for (; fresh != 0; fresh &= fresh - 1) {
                    int cell = Long.numberOfTrailingZeros(fresh);
                    int column = first + width * (cell / EDGE) + cell % EDGE;
                    tops[column] = Math.max(tops[column], bottom + layer);
                }
            }
        }
    }

    /** A column that reaches the ceiling is a wall or a frame, and buries nothing beside it. */
    private void widen(int ceiling) {
        int[] slopes = Arrays.stream(tops).map(top -> top == ceiling ? NONE : top).toArray();
        for (int i = 0; i < slopes.length; i++) {
            int left = i % width > 0 ? slopes[i - 1] : NONE;
            int behind = i >= width ? slopes[i - width] : NONE;
            slopes[i] = Math.max(slopes[i], Math.max(left, behind) - 1);
        }
        for (int i = slopes.length - 1; i >= 0; i--) {
            int right = i % width < width - 1 ? slopes[i + 1] : NONE;
            int ahead = i + width < slopes.length ? slopes[i + width] : NONE;
            slopes[i] = Math.max(slopes[i], Math.max(right, ahead) - 1);
            tops[i] = Math.max(tops[i], slopes[i]);
        }
    }

    private int firstColumn(SearchNode node, int brick) {
        return column(EDGE * node.brickX(brick), EDGE * node.brickZ(brick));
    }

    private int column(int x, int z) {
        return width * (z - Block.CELLS * blocks.minZ()) + x - Block.CELLS * blocks.minX();
    }
}
