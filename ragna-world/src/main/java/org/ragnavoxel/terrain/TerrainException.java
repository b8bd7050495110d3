package org.ragnavoxel.terrain;

import org.ragnavoxel.voxel.Region;

/** A {@link TerrainSource} failed on a worker. The cause is what it threw. */
public final class TerrainException extends RuntimeException {
    private static final long serialVersionUID = 1;

    /** Makes an exception that names the source's method and the place where it failed. */
    public TerrainException(String method, Region region, Throwable cause) {
        super(
                "TerrainSource.%s failed for level %d at (%s, %s, %s) m, %s: %s"
                        .formatted(
                                method,
                                region.level(),
                                region.minX() * region.cellMetres(),
                                region.minY() * region.cellMetres(),
                                region.minZ() * region.cellMetres(),
                                region,
                                cause),
                cause);
    }
}
