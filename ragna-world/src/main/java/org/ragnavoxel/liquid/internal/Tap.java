package org.ragnavoxel.liquid.internal;

/**
 * A source or a drain during one step.
 *
 * @param id the liquid that a source gives, or 0 for a drain, which takes any
 * @param voxels how much it gives, or takes at most
 */
public record Tap(int x, int y, int z, int id, int voxels) {}
