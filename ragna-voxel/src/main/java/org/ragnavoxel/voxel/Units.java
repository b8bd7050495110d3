package org.ragnavoxel.voxel;

import org.joml.Vector3dc;
import org.joml.Vector3i;

/**
 * The engine's fixed sizes. Space is right-handed with Y up. At level L a cell is 2<sup>L</sup>
 * voxels wide. Any thread may call it.
 */
public final class Units {
    /** Voxels along one metre. */
    public static final int VOXELS_PER_METRE = 64;

    /** The level whose cells are bricks of 8 voxels. */
    public static final int BRICK_LEVEL = 3;

    /** The level whose cells are blocks of 1 m. */
    public static final int BLOCK_LEVEL = 6;

    /** The level whose cells are chunks of 16 m. */
    public static final int CHUNK_LEVEL = 10;

    /** The coarsest level, with cells of 1,024 m. */
    public static final int MAX_LEVEL = 16;

    /** Metres along the edge of a chunk. */
    public static final int CHUNK_METRES = 16;

    /** How far from zero a position may lie on each axis, in metres. */
    public static final double WORLD_LIMIT_METRES = 33_000_000;

    /**
     * How far from zero terrain may be generated, in metres. It leaves room for the view from the
     * end of the world, and for what stands on that end and reaches over it.
     */
    public static final double TERRAIN_LIMIT_METRES = 33_500_000;

    private Units() {}

    /** Returns the edge of a cell at {@code level}, in metres. */
    public static double cellMetres(int level) {
        return (double) (1 << level) / VOXELS_PER_METRE;
    }

    /**
     * Returns the voxel coordinate that holds a world coordinate.
     *
     * @throws IllegalArgumentException if it is NaN or beyond {@link #WORLD_LIMIT_METRES}
     */
    public static int voxelAt(double metres) {
        return voxelWithin(metres, WORLD_LIMIT_METRES);
    }

    /** Returns the voxel that holds a point in world metres, as a new vector. */
    public static Vector3i voxelAt(Vector3dc metres) {
        return new Vector3i(voxelAt(metres.x()), voxelAt(metres.y()), voxelAt(metres.z()));
    }

    /** The same for a terrain source, which may be asked up to {@link #TERRAIN_LIMIT_METRES}. */
    public static int terrainVoxelAt(double metres) {
        return voxelWithin(metres, TERRAIN_LIMIT_METRES);
    }

    private static int voxelWithin(double metres, double limit) {
        if (!(Math.abs(metres) <= limit)) {
            throw new IllegalArgumentException(
                    metres + " m is outside the world, which ends 33,000 km from zero");
        }
        return (int) Math.floor(metres * VOXELS_PER_METRE);
    }
}
