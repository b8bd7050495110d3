package org.ragnavoxel.destruction;

import java.util.Set;
import org.ragnavoxel.world.Cause;

/**
 * The causes of the edits that destruction makes. Each has the author of the edit, the damage or
 * the piece that it follows from.
 */
public final class DestructionCauses {
    /** Voxels that an edit had cut off have left the terrain. */
    public static final Cause FRACTURE = Cause.consequence("fracture");

    /** The ball of a blast, its shards and what they held up have left the terrain. */
    public static final Cause BLAST = Cause.consequence("blast");

    /** The same, for any other {@link Damage}. */
    public static final Cause DAMAGE = Cause.consequence("damage");

    /** A collision has broken something. */
    public static final Cause IMPACT = Cause.consequence("impact");

    /** Something has given way under its load. */
    public static final Cause COLLAPSE = Cause.consequence("collapse");

    /** Loose pieces have been merged into the terrain. */
    public static final Cause MERGE = Cause.consequence("debris merge");

    private static final Set<Cause> ALL = Set.of(FRACTURE, BLAST, DAMAGE, IMPACT, COLLAPSE, MERGE);

    private DestructionCauses() {}

    /** Returns whether a cause is one of these. */
    public static boolean contains(Cause cause) {
        return ALL.contains(cause);
    }
}
