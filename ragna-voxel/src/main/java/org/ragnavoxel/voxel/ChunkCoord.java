package org.ragnavoxel.voxel;

/**
 * The place of a chunk of 16 m, counted in chunks. A resident chunk's entity has it as a component.
 * Immutable.
 *
 * @param x chunks along X
 * @param y chunks along Y
 * @param z chunks along Z
 */
public record ChunkCoord(int x, int y, int z) {
    private static final int LIMIT = 1 << (Integer.SIZE - 1 - Units.CHUNK_LEVEL);

    /** Checks that the chunk's voxels have {@code int} coordinates. */
    public ChunkCoord {
        if (Math.min(x, Math.min(y, z)) < -LIMIT || Math.max(x, Math.max(y, z)) >= LIMIT) {
            throw new IllegalArgumentException(
                    "Chunk (%d, %d, %d) is outside the world".formatted(x, y, z));
        }
    }

    /** Returns the chunk that holds a voxel. */
    public static ChunkCoord ofVoxel(int x, int y, int z) {
        return new ChunkCoord(
                x >> Units.CHUNK_LEVEL, y >> Units.CHUNK_LEVEL, z >> Units.CHUNK_LEVEL);
    }
}
