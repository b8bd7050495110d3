package org.ragnavoxel.voxel.query;

import org.ragnavoxel.voxel.Units;

/**
 * A box {@code [min, max)} of chunks inside the world. It may be empty. Immutable.
 *
 * @param minX the first chunk along X
 * @param minY the first chunk along Y
 * @param minZ the first chunk along Z
 * @param maxX the first chunk past the box along X
 * @param maxY the first chunk past the box along Y
 * @param maxZ the first chunk past the box along Z
 */
public record ChunkBounds(int minX, int minY, int minZ, int maxX, int maxY, int maxZ) {
    /** One chunk further than the last position, whose own voxel lies past it. */
    private static final int LIMIT = (int) (Units.WORLD_LIMIT_METRES / Units.CHUNK_METRES) + 1;

    /** Every chunk that a position can lie in. */
    public static final ChunkBounds WORLD =
            new ChunkBounds(-LIMIT, -LIMIT, -LIMIT, LIMIT, LIMIT, LIMIT);

    /** Cuts off what lies outside the world, and checks the order of the bounds. */
    public ChunkBounds {
        if (minX > maxX || minY > maxY || minZ > maxZ) {
            throw new IllegalArgumentException(
                    "Bounds from chunk (%d, %d, %d) cannot end at (%d, %d, %d)"
                            .formatted(minX, minY, minZ, maxX, maxY, maxZ));
        }
        minX = Math.clamp(minX, -LIMIT, LIMIT);
        minY = Math.clamp(minY, -LIMIT, LIMIT);
        minZ = Math.clamp(minZ, -LIMIT, LIMIT);
        maxX = Math.clamp(maxX, -LIMIT, LIMIT);
        maxY = Math.clamp(maxY, -LIMIT, LIMIT);
        maxZ = Math.clamp(maxZ, -LIMIT, LIMIT);
    }
}
