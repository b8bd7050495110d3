package org.ragnavoxel.voxel.internal.storage;

import static org.ragnavoxel.voxel.internal.storage.Bricks.EDGE;
import static org.ragnavoxel.voxel.internal.storage.Bricks.MIXED;

import java.util.Arrays;
import java.util.function.IntPredicate;

/**
 * Makes one cell of every eight. It takes the id of the highest opaque one of them, else of the
 * highest that is not air, so a thin wall stays closed and the ground keeps its top material.
 */
public final class Coarsener {
    /** In a layer of a brick, the cell with even X and Z in each square of four. */
    private static final long CORNERS = 0x0055005500550055L;

    /** In a layer of a brick, the 4 by 4 cells with low X and Z. */
    private static final long QUADRANT = 0x0F0F0F0FL;

    /** The shifts that bring each cell of a square of four onto its corner. */
    private static final int[] TO_CORNER = {0, 1, EDGE, EDGE + 1};

    private static final int MAX_PLANES = 9;

    private final Grid fine;
    private final IntPredicate isOpaque;
    private final GridBuilder coarse;
    private final long[] planes = new long[MAX_PLANES * EDGE];
    private final long[] opaque = new long[EDGE];
    private final long[] filled = new long[EDGE];

    /** Planes like a brick's, of which only the corners of the lower four layers are used. */
    private final long[] chosen = new long[MAX_PLANES * EDGE];

    private final long[] taken = new long[EDGE / 2];
    private final long[] mask = new long[EDGE];

    private Coarsener(Grid fine, IntPredicate isOpaque) {
        this.fine = fine;
        this.isOpaque = isOpaque;
        coarse = new GridBuilder(fine.bricks().touched(1));
    }

    /** Returns the next level, rounded out to whole bricks with air. */
    public static Grid halve(Grid fine, IntPredicate isOpaque) {
        var coarsener = new Coarsener(fine, isOpaque);
        coarsener.coarse.bricks().touched(3).forEach(coarsener::makeBlock);
        return coarsener.coarse.build();
    }

    private void makeBlock(int x, int y, int z) {
        Box bricks = coarse.bricks().inBlock(x, y, z);
        int id = uniformIdUnder(bricks);
        if (id == MIXED) {
            bricks.forEach(this::makeBrick);
        } else {
            coarse.fillBricks(bricks, id);
        }
    }

    private int uniformIdUnder(Box bricks) {
        Box under = bricks.scaled(2);
        return fine.bricks().contains(under) ? fine.uniformId(under) : MIXED;
    }

    private void makeBrick(int x, int y, int z) {
        int first = fineId(2 * x, 2 * y, 2 * z);
        int common = first == MIXED ? 0 : first;
        coarse.fillBrick(x, y, z, common);
        for (int octant = 0; octant < 8; octant++) {
            int fineX = 2 * x + (octant & 1);
            int fineY = 2 * y + ((octant >> 1) & 1);
            int fineZ = 2 * z + (octant >> 2);
            int id = fineId(fineX, fineY, fineZ);
            if (id == MIXED) {
                halveMixed(fineX, fineY, fineZ, common);
            } else if (id != common) {
                Arrays.fill(taken, CORNERS);
                paintOctant(fineX, fineY, fineZ, taken, id);
            }
        }
    }

    private int fineId(int x, int y, int z) {
        return fine.bricks().contains(x, y, z)
                ? fine.block(x >> 3, y >> 3, z >> 3).brickId(Block.brickIndex(x, y, z))
                : 0;
    }

    private void halveMixed(int x, int y, int z, int alreadyThere) {
        Block block = fine.block(x >> 3, y >> 3, z >> 3);
        int brick = Block.brickIndex(x, y, z);
        int idCount = block.idCount(brick);
        int planeCount = Bricks.planesFor(idCount);
        block.copyPlanes(brick, planes);
        sortCells(block, brick, planeCount);
        Arrays.fill(chosen, 0, planeCount * EDGE, 0);
        for (int layer = 0; layer < EDGE / 2; layer++) {
            long open = choose(opaque, layer, planeCount, CORNERS);
            open = choose(filled, layer, planeCount, open);
            // What is still open holds air alone, so its corner will do.
            take(layer, 2 * layer, 0, planeCount, open);
        }
        for (int index = 0; index < idCount; index++) {
            if (block.id(brick, index) != alreadyThere) {
                for (int layer = 0; layer < EDGE / 2; layer++) {
                    taken[layer] = Bricks.cellsWithIndex(chosen, layer, planeCount, index);
                }
                paintOctant(x, y, z, taken, block.id(brick, index));
            }
        }
    }

    private void sortCells(Block block, int brick, int planeCount) {
        Arrays.fill(opaque, 0);
        Arrays.fill(filled, 0);
        for (int index = block.idCount(brick) - 1; index >= 0; index--) {
            int id = block.id(brick, index);
            if (id != 0) {
                long[] kind = isOpaque.test(id) ? opaque : filled;
                for (int y = 0; y < EDGE; y++) {
                    kind[y] |= Bricks.cellsWithIndex(planes, y, planeCount, index);
                }
            }
        }
    }

    /** Gives each open corner its highest candidate, and returns the corners that had none. */
    private long choose(long[] candidates, int layer, int planeCount, long open) {
        long left = open;
        for (int y = 2 * layer + 1; y >= 2 * layer; y--) {
            for (int shift : TO_CORNER) {
                long corners = (candidates[y] >>> shift) & left;
                take(layer, y, shift, planeCount, corners);
                left &= ~corners;
            }
        }
        return left;
    }

    private void take(int layer, int y, int shift, int planeCount, long corners) {
        for (int p = 0; p < planeCount; p++) {
            chosen[p * EDGE + layer] |= (planes[p * EDGE + y] >>> shift) & corners;
        }
    }

    /** Paints the eighth of a coarse brick that a fine brick becomes, from four layers' corners. */
    private void paintOctant(int x, int y, int z, long[] corners, int id) {
        int shift = 4 * (x & 1) + 4 * EDGE * (z & 1);
        Arrays.fill(mask, 0);
        for (int layer = 0; layer < EDGE / 2; layer++) {
            long packed = Long.compress(corners[layer], CORNERS);
            mask[4 * (y & 1) + layer] = Long.expand(packed, QUADRANT) << shift;
        }
        coarse.paintBrick(x >> 1, y >> 1, z >> 1, mask, id);
    }
}
