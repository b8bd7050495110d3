package org.ragnavoxel.nav.internal.columns;

import org.joml.Vector3dc;
import org.ragnavoxel.voxel.Units;
import org.ragnavoxel.voxel.internal.storage.Box;

/** Converts between metres, voxels and columns. It checks nothing, as searches call it often. */
public final class Voxels {
    private Voxels() {}

    /** Returns the voxel at a coordinate. */
    public static int voxel(double metres) {
        return (int) Math.floor(metres * Units.VOXELS_PER_METRE);
    }

    public static double metres(double voxels) {
        return voxels / Units.VOXELS_PER_METRE;
    }

    /** Returns the voxels that a box in metres touches. */
    public static Box between(Vector3dc min, Vector3dc max) {
        return new Box(
                voxel(min.x()),
                voxel(min.y()),
                voxel(min.z()),
                voxel(max.x()) + 1,
                voxel(max.y()) + 1,
                voxel(max.z()) + 1);
    }

    /** Returns whether a box reaches into a square of columns of a level, at any height. */
    public static boolean touches(Box box, int level, int x, int z, int edge) {
        return box.minX() >> level < x + edge
                && (box.maxX() - 1) >> level >= x
                && box.minZ() >> level < z + edge
                && (box.maxZ() - 1) >> level >= z;
    }
}
