package org.ragnavoxel.terrain;

import org.ragnavoxel.voxel.Region;
import org.ragnavoxel.voxel.Units;

/**
 * A {@link TerrainSource} failed. The cause is what it threw. It reaches the game from an update of
 * the streamer, or from the edit, snapshot or save that needed the voxels. Games do not throw it
 * themselves.
 */
public final class TerrainException extends RuntimeException {
    private static final long serialVersionUID = 1;

    /** Makes an exception that names the source's method and the place where it failed. */
    public TerrainException(String method, Region region, Throwable cause) {
        super(
                "TerrainSource.%s failed for level %d at (%s, %s, %s) m, from chunk (%d, %d, %d), %s: %s"
                        .formatted(
                                method,
                                region.level(),
                                region.minX() * region.cellMetres(),
                                region.minY() * region.cellMetres(),
                                region.minZ() * region.cellMetres(),
                                chunkOf(region.minX(), region),
                                chunkOf(region.minY(), region),
                                chunkOf(region.minZ(), region),
                                region,
                                cause),
                cause);
    }

    private static long chunkOf(long cell, Region region) {
        return (cell << region.level()) >> Units.CHUNK_LEVEL;
    }
}
