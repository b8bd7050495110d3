package org.ragnavoxel.voxel.internal.mesh;

import static org.ragnavoxel.voxel.internal.storage.Bricks.EDGE;
import static org.ragnavoxel.voxel.internal.storage.Bricks.MIXED;

import java.util.Arrays;
import org.ragnavoxel.voxel.internal.storage.Block;

/** For some of a block's bricks, the one id that certain of their cells have, or MIXED. */
public final class BrickIds {
    private final long[] bricks = new long[EDGE];
    private final int[] ids = new int[Block.BRICKS];

    /**
     * Takes the cells of a mixed block whose ids have a flag.
     *
     * @param cells those same cells
     */
    public void select(Block block, int[] flags, int flag, BlockMask cells) {
        for (int layer = 0; layer < EDGE; layer++) {
            bricks[layer] = cells.mixedBricks(layer) | cells.fullBricks(layer);
            for (long left = bricks[layer]; left != 0; left &= left - 1) {
                int brick = layer * Long.SIZE + Long.numberOfTrailingZeros(left);
                int id = block.brickId(brick);
                ids[brick] = id == MIXED ? onlyId(block, brick, flags, flag) : id;
            }
        }
    }

    /** Returns the bricks of a layer that have any of the cells. */
    public long bricks(int layer) {
        return bricks[layer];
    }

    /** Returns the id for one of those bricks. */
    public int id(int brick) {
        return ids[brick];
    }

    void clear() {
        Arrays.fill(bricks, 0);
    }

    /** The caller then sets the id of each. */
    void setBricks(int layer, long some) {
        bricks[layer] = some;
    }

    void setId(int brick, int id) {
        ids[brick] = id;
    }

    private static int onlyId(Block block, int brick, int[] flags, int flag) {
        int found = 0;
        int last = 0;
        for (int i = 0; i < block.idCount(brick); i++) {
            if (((flags[block.id(brick, i)] >> flag) & 1) != 0) {
                last = block.id(brick, i);
                found++;
            }
        }
        return found == 1 ? last : MIXED;
    }
}
