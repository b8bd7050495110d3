package org.ragnavoxel.ecs.internal.bulk;

/**
 * What happens to each cell t of a target, given the cell s of a source and the numbers a and b.
 */
public enum Operation {
    /** t + s. */
    ADD,
    /** t + a. */
    OFFSET,
    /** t · a. */
    SCALE,
    /** s · a + t, rounded once. */
    FMA,
    /** a. */
    FILL,
    /** min(max(t, a), b). */
    CLAMP
}
