package org.ragnavoxel.voxel.primitives;

/**
 * What a primitive does to the voxels that are already in its place. Later releases may add
 * constants, so give a {@code switch} a default.
 */
public enum Priority {
    /** Fills air, and leaves everything else. */
    INTO_AIR,
    /** Fills air, and replaces materials of a lower density than its own. */
    OVER_SOFTER,
    /** Replaces everything. */
    ALWAYS,
    /** Replaces every material but liquids, and leaves air: it recolours a solid's shape. */
    PAINT_ONLY,
    /** Turns everything to air, whatever its own id. */
    CARVE
}
