package org.ragnavoxel.voxel.models;

import org.ragnavoxel.voxel.internal.storage.Box;

/**
 * The box {@code [min, max)} around a model's voxels. With no voxels, all six values are 0.
 * Immutable.
 *
 * @param minX the first voxel along X
 * @param minY the first voxel along Y
 * @param minZ the first voxel along Z
 * @param maxX the first voxel past the box along X
 * @param maxY the first voxel past the box along Y
 * @param maxZ the first voxel past the box along Z
 */
public record Bounds(int minX, int minY, int minZ, int maxX, int maxY, int maxZ) {
    /** Returns the number of voxels along X. */
    public int sizeX() {
        return maxX - minX;
    }

    /** Returns the number of voxels along Y. */
    public int sizeY() {
        return maxY - minY;
    }

    /** Returns the number of voxels along Z. */
    public int sizeZ() {
        return maxZ - minZ;
    }

    /** Returns whether the box holds no voxel. */
    public boolean isEmpty() {
        return minX >= maxX || minY >= maxY || minZ >= maxZ;
    }

    /** Returns the least box that holds the voxels of both. */
    public Bounds union(Bounds other) {
        return of(box().union(other.box()));
    }

    static Bounds of(Box box) {
        return new Bounds(box.minX(), box.minY(), box.minZ(), box.maxX(), box.maxY(), box.maxZ());
    }

    private Box box() {
        return new Box(minX, minY, minZ, maxX, maxY, maxZ);
    }
}
