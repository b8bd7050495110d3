package org.ragnavoxel.objects;

/**
 * The tag that keeps an entity's own {@link VoxelObject} out of the picture, with its shadow. Its
 * lights, its collider and its children are as before. The tag is neither saved nor replicated, so
 * a player can hide their own avatar while the others see it.
 */
public record Hidden() {}
