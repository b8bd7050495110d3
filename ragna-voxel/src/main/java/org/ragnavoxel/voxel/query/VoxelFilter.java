package org.ragnavoxel.voxel.query;

import org.ragnavoxel.voxel.Material;
import org.ragnavoxel.voxel.Palette;

/**
 * Which voxels a query stops at. It passes through the others as it does through air. Later
 * releases may add constants, so give a {@code switch} a default.
 */
public enum VoxelFilter {
    /** What stops a body: opaque and translucent materials, but not liquids. */
    SOLID,
    /** What blocks the view. */
    OPAQUE,
    /** Liquids alone. */
    LIQUID,
    /** Everything but air. */
    ANY;

    /** Returns whether a voxel id of a palette counts. */
    public boolean accepts(Palette palette, int id) {
        if (id == Palette.AIR) {
            return false;
        }
        if (palette.isOpaque(id)) {
            return this != LIQUID;
        }
        boolean liquid = palette.material(id).kind() == Material.Kind.LIQUID;
        return this == ANY || this == (liquid ? LIQUID : SOLID);
    }
}
