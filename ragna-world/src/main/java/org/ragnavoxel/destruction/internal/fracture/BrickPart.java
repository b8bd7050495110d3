package org.ragnavoxel.destruction.internal.fracture;

import org.jspecify.annotations.Nullable;
import org.ragnavoxel.physics.internal.CellMasks;

/** Hard cells of one brick that hang together by their faces. */
final class BrickPart {
    static final int UNBROKEN = 0;

    final SearchNode node;
    final int brick;
    final long[] mask;

    /** Parts join only those of the same shard of a blast, or those that are unbroken too. */
    final int shard;

    @Nullable Island island;

    BrickPart(SearchNode node, int brick, long[] mask, int shard) {
        this.node = node;
        this.brick = brick;
        this.mask = mask;
        this.shard = shard;
    }

    @SuppressWarnings("ReferenceEquality") // Whole bricks share one mask.
    long onFace(int face) {
        return mask == SearchNode.FULL ? -1 : CellMasks.onFace(mask, face);
    }
}
