package org.ragnavoxel.physics.internal.fracture;

import org.jspecify.annotations.Nullable;
import org.ragnavoxel.physics.internal.Masks;

/** Hard cells of one brick that hang together by their faces. */
final class Part {
    static final int UNBROKEN = 0;

    final Site site;
    final int brick;
    final long[] mask;

    /** Parts join only those of the same shard of a blast, or those that are unbroken too. */
    final int shard;

    @Nullable Group group;

    Part(Site site, int brick, long[] mask, int shard) {
        this.site = site;
        this.brick = brick;
        this.mask = mask;
        this.shard = shard;
    }

    @SuppressWarnings("ReferenceEquality") // Whole bricks share one mask.
    long onFace(int face) {
        return mask == Site.FULL ? -1 : Masks.onFace(mask, face);
    }
}
