package org.ragnavoxel.nav.internal.columns;

import org.joml.Vector3dc;
import org.joml.Vector3ic;
import org.ragnavoxel.voxel.Units;

/** A box of voxels, which includes its minimum but not its maximum. */
public record VoxelBounds(int minX, int minY, int minZ, int maxX, int maxY, int maxZ) {
    public static VoxelBounds ofVoxels(Vector3ic min, Vector3ic max) {
        return new VoxelBounds(min.x(), min.y(), min.z(), max.x(), max.y(), max.z());
    }

    public static VoxelBounds ofMetres(Vector3dc min, Vector3dc max) {
        return new VoxelBounds(
                voxel(min.x()),
                voxel(min.y()),
                voxel(min.z()),
                voxel(max.x()) + 1,
                voxel(max.y()) + 1,
                voxel(max.z()) + 1);
    }

    /** Returns the voxel at a coordinate. */
    public static int voxel(double metres) {
        return (int) Math.floor(metres * Units.VOXELS_PER_METRE);
    }

    public static double metres(double voxels) {
        return voxels / Units.VOXELS_PER_METRE;
    }

    public VoxelBounds union(VoxelBounds other) {
        return new VoxelBounds(
                Math.min(minX, other.minX),
                Math.min(minY, other.minY),
                Math.min(minZ, other.minZ),
                Math.max(maxX, other.maxX),
                Math.max(maxY, other.maxY),
                Math.max(maxZ, other.maxZ));
    }

    /** Returns whether it reaches into a square of columns of a level, at any height. */
    public boolean touches(int level, int x, int z, int edge) {
        return minX >> level < x + edge
                && (maxX - 1) >> level >= x
                && minZ >> level < z + edge
                && (maxZ - 1) >> level >= z;
    }
}
