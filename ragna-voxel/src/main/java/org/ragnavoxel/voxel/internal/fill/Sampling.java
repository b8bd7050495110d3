package org.ragnavoxel.voxel.internal.fill;

/**
 * How a shape decides a cell. A shape is defined by its samples, the centres of the cells of one
 * level, and a coarser cell holds many of them.
 *
 * @param level the level of the cells to decide
 * @param sampleLevel the level of the samples, which is no coarser
 * @param needsAll whether a cell belongs to the shape only if all its samples do, or else if any
 */
public record Sampling(int level, int sampleLevel, boolean needsAll) {
    /** One sample a cell, with the shape measured in cells. */
    public static final Sampling CENTRES = new Sampling(0, 0, false);

    /**
     * Returns how far the samples of a cube of {@code 1 << cubeLevel} voxels lie from its middle.
     */
    double reach(int cubeLevel) {
        return 0.5 * ((1L << cubeLevel) - (1L << sampleLevel));
    }
}
