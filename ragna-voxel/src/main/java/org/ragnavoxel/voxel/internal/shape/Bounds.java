package org.ragnavoxel.voxel.internal.shape;

import org.ragnavoxel.voxel.internal.storage.Box;

/** The box around a shape, with both ends included. */
public record Bounds(double minX, double minY, double minZ, double maxX, double maxY, double maxZ) {
    static Bounds around(double x, double y, double z, double dx, double dy, double dz) {
        return new Bounds(x - dx, y - dy, z - dz, x + dx, y + dy, z + dz);
    }

    /** Returns the cells of a level whose insides it meets, as far as an {@code int} reaches. */
    public Box cells(int level) {
        double scale = 1.0 / (1 << level);
        return new Box(
                (int) Math.floor(minX * scale),
                (int) Math.floor(minY * scale),
                (int) Math.floor(minZ * scale),
                (int) Math.ceil(maxX * scale),
                (int) Math.ceil(maxY * scale),
                (int) Math.ceil(maxZ * scale));
    }
}
