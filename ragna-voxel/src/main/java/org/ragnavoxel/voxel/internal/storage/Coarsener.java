package org.ragnavoxel.voxel.internal.storage;

import static org.ragnavoxel.voxel.internal.storage.Bricks.EDGE;
import static org.ragnavoxel.voxel.internal.storage.Bricks.MAX_PLANES;
import static org.ragnavoxel.voxel.internal.storage.Bricks.MIXED;
import static org.ragnavoxel.voxel.internal.storage.CellChoice.CORNERS;

import java.util.Arrays;
import java.util.function.IntPredicate;

/**
 * Makes one cell of every eight, with the id of the one that {@link CellChoice} picks. It reads
 * nothing outside the group's own block, so blocks can be coarsened one at a time.
 */
public final class Coarsener {
    /** In a layer of a brick, the 4 by 4 cells with low X and Z. */
    private static final long QUADRANT = 0x0F0F0F0FL;

    private final Grid fine;
    private final IntPredicate isOpaque;
    private final GridBuilder coarse;
    private final long[] planes = new long[MAX_PLANES * EDGE];
    private final CellChoice choice = new CellChoice();

    /** Planes like a brick's, of which only the corners of the lower four layers are used. */
    private final long[] chosen = new long[MAX_PLANES * EDGE];

    private final long[] taken = new long[EDGE / 2];
    private final long[] mask = new long[EDGE];

    /** The ids of the coarse brick in hand, and a mask for each, so that each is painted once. */
    private int[] paintedIds = new int[8];

    private long[] painted = new long[8 * EDGE];
    private int paintedCount;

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
        // The eight bricks under it lie in one block, unless some are outside the grid.
        Block block = fine.block(x >> 2, y >> 2, z >> 2);
        boolean inside =
                fine.bricks().contains(2 * x, 2 * y, 2 * z)
                        && fine.bricks().contains(2 * x + 1, 2 * y + 1, 2 * z + 1);
        if (inside && block.uniformId() != MIXED) {
            coarse.fillBrick(x, y, z, block.uniformId());
            return;
        }
        int common = 0;
        paintedCount = 0;
        for (int octant = 0; octant < 8; octant++) {
            int fineX = 2 * x + (octant & 1);
            int fineY = 2 * y + ((octant >> 1) & 1);
            int fineZ = 2 * z + (octant >> 2);
            int id =
                    inside || fine.bricks().contains(fineX, fineY, fineZ)
                            ? block.brickId(Block.brickIndex(fineX, fineY, fineZ))
                            : 0;
            common = octant == 0 && id != MIXED ? id : common;
            if (id == MIXED) {
                halveMixed(block, fineX, fineY, fineZ, common);
            } else if (id != common) {
                Arrays.fill(taken, CORNERS);
                paintOctant(fineX, fineY, fineZ, taken, id);
            }
        }
        coarse.fillBrick(x, y, z, common);
        for (int i = 0; i < paintedCount; i++) {
            System.arraycopy(painted, i * EDGE, mask, 0, EDGE);
            coarse.paintBrick(x, y, z, mask, paintedIds[i]);
        }
    }

    private void halveMixed(Block block, int x, int y, int z, int alreadyThere) {
        int brick = Block.brickIndex(x, y, z);
        int idCount = block.idCount(brick);
        int planeCount = Bricks.planesFor(idCount);
        block.copyPlanes(brick, planes);
        block.select(brick, id -> id != 0, choice.filled);
        block.select(brick, isOpaque, choice.opaque);
        boolean covered = (y & 7) < 7 && y + 1 < fine.bricks().maxY();
        choice.opaque[EDGE] = covered ? opaqueFloor(block, Block.brickIndex(x, y + 1, z)) : 0;
        for (int layer = 0; layer < EDGE / 2; layer++) {
            choice.choose(2 * layer);
            for (int p = 0; p < planeCount; p++) {
                int at = p * EDGE + 2 * layer;
                chosen[p * EDGE + layer] = choice.chosenIn(planes[at], planes[at + 1]);
            }
        }
        for (int index = 0; index < idCount; index++) {
            if (block.id(brick, index) != alreadyThere) {
                for (int layer = 0; layer < EDGE / 2; layer++) {
                    taken[layer] =
                            Bricks.cellsWithIndex(chosen, layer, planeCount, index) & CORNERS;
                }
                paintOctant(x, y, z, taken, block.id(brick, index));
            }
        }
    }

    /** Returns the opaque cells of a brick's lowest layer. */
    private long opaqueFloor(Block block, int brick) {
        int id = block.brickId(brick);
        if (id != MIXED) {
            return isOpaque.test(id) ? -1 : 0;
        }
        block.select(brick, isOpaque, mask);
        return mask[0];
    }

    /** Paints the eighth of a coarse brick that a fine brick becomes, from four layers' corners. */
    private void paintOctant(int x, int y, int z, long[] corners, int id) {
        if ((corners[0] | corners[1] | corners[2] | corners[3]) == 0) {
            return;
        }
        int at = 0;
        while (at < paintedCount && paintedIds[at] != id) {
            at++;
        }
        if (at == paintedCount) {
            if (at == paintedIds.length) {
                paintedIds = Arrays.copyOf(paintedIds, 2 * at);
                painted = Arrays.copyOf(painted, 2 * at * EDGE);
            }
            paintedIds[paintedCount++] = id;
            Arrays.fill(painted, at * EDGE, (at + 1) * EDGE, 0);
        }
        int shift = 4 * (x & 1) + 4 * EDGE * (z & 1);
        for (int layer = 0; layer < EDGE / 2; layer++) {
            long packed = Long.compress(corners[layer], CORNERS);
            painted[at * EDGE + 4 * (y & 1) + layer] |= Long.expand(packed, QUADRANT) << shift;
        }
    }
}
