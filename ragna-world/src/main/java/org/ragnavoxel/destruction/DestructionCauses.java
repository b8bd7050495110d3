package org.ragnavoxel.destruction;

import org.ragnavoxel.world.Cause;

/**
 * The causes of the edits that destruction makes. Each has the author of the edit or the blast that
 * it follows from.
 */
public final class DestructionCauses {
    /** Voxels that an edit had cut off have left the terrain. */
    public static final Cause FRACTURE = Cause.consequence("fracture");

    /** The ball of a blast, its shards and what they held up have left the terrain. */
    public static final Cause BLAST = Cause.consequence("blast");

    /** Loose pieces have been merged into the terrain. */
    public static final Cause MERGE = Cause.consequence("debris merge");

    private DestructionCauses() {}

    /** Returns whether a cause is one of these. */
    public static boolean contains(Cause cause) {
        return cause.equals(FRACTURE) || cause.equals(BLAST) || cause.equals(MERGE);
    }
}
