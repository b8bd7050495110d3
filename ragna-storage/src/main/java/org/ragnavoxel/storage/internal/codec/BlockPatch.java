package org.ragnavoxel.storage.internal.codec;

import static org.ragnavoxel.voxel.internal.storage.Block.BRICKS;

import java.util.List;
import org.ragnavoxel.voxel.internal.storage.Block;

/** Bricks that take the place of some of a block's. */
final class BlockPatch {
    private final int[] places;
    private final BrickList bricks;

    BlockPatch(int[] places, BrickList bricks) {
        this.places = places;
        this.bricks = bricks;
    }

    /** Returns a block with patches laid over it, the later over the earlier. */
    static Block apply(Block block, List<BlockPatch> patches) {
        var replaced = new BrickList.Ref[BRICKS];
        for (BlockPatch patch : patches) {
            BrickList.Ref[] refs = patch.bricks.refs();
            for (int i = 0; i < refs.length; i++) {
                replaced[patch.places[i]] = refs[i];
            }
        }
        var all = new BrickList();
        for (int brick = 0; brick < BRICKS; brick++) {
            if (replaced[brick] == null) {
                all.add(block, brick);
            } else {
                all.add(replaced[brick]);
            }
        }
        return all.toBlock();
    }
}
