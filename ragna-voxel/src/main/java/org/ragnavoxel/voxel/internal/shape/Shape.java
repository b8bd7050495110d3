package org.ragnavoxel.voxel.internal.shape;

/** Something that takes up space, measured in voxels. Immutable. */
public sealed interface Shape permits ConvexSolid, PlacedGrid {
    Bounds bounds();
}
