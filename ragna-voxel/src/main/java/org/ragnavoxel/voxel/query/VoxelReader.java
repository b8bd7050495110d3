package org.ragnavoxel.voxel.query;

import java.util.Optional;
import org.joml.Vector3dc;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.voxel.Palette;
import org.ragnavoxel.voxel.Units;
import org.ragnavoxel.voxel.VoxelBlock;
import org.ragnavoxel.voxel.VoxelVolume;

/**
 * A voxel world that can be asked what lies where. Positions and distances are in world metres.
 *
 * <p>A query calls {@link #chunkAt(int, int, int)} on the caller's thread and keeps no state, so it
 * may run wherever that method may. It crosses absent chunks and uniform blocks and bricks in one
 * step each. A position that is NaN or outside the world, a direction that is zero or not finite,
 * and a distance that is negative or NaN throw {@link IllegalArgumentException}.
 *
 * <p>Games may implement this interface: a method that is added later will have a default.
 */
public interface VoxelReader {
    /** Returns the palette that the ids refer to. */
    Palette palette();

    /**
     * Returns a volume that holds the whole of a chunk, at whichever level from 0 to 6 is at hand,
     * or null for air.
     */
    @Nullable VoxelVolume chunkAt(int chunkX, int chunkY, int chunkZ);

    /**
     * Returns a chunk for a query that looks for one kind of voxel, and so may be wrong about the
     * others. Rays, sweeps and overlaps call it.
     */
    default @Nullable VoxelVolume chunkAt(int chunkX, int chunkY, int chunkZ, VoxelFilter filter) {
        return chunkAt(chunkX, chunkY, chunkZ);
    }

    /**
     * Returns a box outside which every chunk is air. Queries look nowhere else, so a tight box is
     * what makes an endless ray cheap; the default is the whole world.
     */
    default ChunkBounds chunkBounds() {
        return ChunkBounds.WORLD;
    }

    /** Returns the id of a voxel, or of the cell around it where the data is coarser. */
    default int voxelAt(int x, int y, int z) {
        VoxelVolume chunk =
                chunkAt(x >> Units.CHUNK_LEVEL, y >> Units.CHUNK_LEVEL, z >> Units.CHUNK_LEVEL);
        if (chunk == null) {
            return Palette.AIR;
        }
        int level = chunk.region().level();
        return chunk.get(x >> level, y >> level, z >> level);
    }

    /**
     * Returns a view of the block of 64³ cells around a voxel, at whichever level is at hand, or
     * nothing if its whole chunk is air. It is the quick way to read many voxels.
     */
    default Optional<VoxelBlock> blockAround(int x, int y, int z) {
        VoxelVolume chunk =
                chunkAt(x >> Units.CHUNK_LEVEL, y >> Units.CHUNK_LEVEL, z >> Units.CHUNK_LEVEL);
        if (chunk == null) {
            return Optional.empty();
        }
        int level = chunk.region().level();
        return Optional.of(chunk.blockAround(x >> level, y >> level, z >> level));
    }

    /** Returns the first {@linkplain VoxelFilter#SOLID solid} voxel along a ray. */
    default Optional<VoxelHit> raycast(Vector3dc origin, Vector3dc direction, double maxMetres) {
        return raycast(origin, direction, maxMetres, VoxelFilter.SOLID);
    }

    /**
     * Returns the first voxel along a ray that a filter accepts.
     *
     * <p>A ray that starts on a surface hits it at distance 0 if it points in, and leaves freely if
     * it points out. One that starts inside hits at distance 0 with {@link Face#NONE}. A ray in the
     * plane between two voxels runs through the higher one, and no ray slips between voxels that
     * share an edge.
     *
     * @param direction of any length but zero
     * @param maxMetres the greatest distance of a hit; may be infinite
     */
    default Optional<VoxelHit> raycast(
            Vector3dc origin, Vector3dc direction, double maxMetres, VoxelFilter filter) {
        Motion motion = Motion.of(direction, maxMetres);
        return Optional.ofNullable(new RayWalk(this, filter, origin, motion).firstHit());
    }

    /** Returns the first {@linkplain VoxelFilter#SOLID solid} voxel that a moving box runs into. */
    default Optional<VoxelHit> sweep(
            Vector3dc min, Vector3dc max, Vector3dc direction, double maxMetres) {
        return sweep(min, max, direction, maxMetres, VoxelFilter.SOLID);
    }

    /**
     * Moves a box in a straight line, and returns the first voxel that it runs into and that a
     * filter accepts. The hit's distance is how far the box can go.
     *
     * <p>Touching is not a hit, nor is an overlap of less than a micrometre, so a box that has been
     * moved up to a surface can slide along it or leave it. A box that starts inside hits at
     * distance 0 with {@link Face#NONE}.
     *
     * @param min the box's lowest corner
     * @param max its highest corner, above {@code min} on every axis
     * @param direction of any length but zero
     * @param maxMetres how far to move; may be infinite
     */
    default Optional<VoxelHit> sweep(
            Vector3dc min,
            Vector3dc max,
            Vector3dc direction,
            double maxMetres,
            VoxelFilter filter) {
        Motion motion = Motion.of(direction, maxMetres);
        return Optional.ofNullable(new BoxSearch(this, filter, min, max, motion).firstHit());
    }

    /** Returns whether a box holds part of a {@linkplain VoxelFilter#SOLID solid} voxel. */
    default boolean overlaps(Vector3dc min, Vector3dc max) {
        return overlaps(min, max, VoxelFilter.SOLID);
    }

    /**
     * Returns whether a box holds part of a voxel that a filter accepts. As in a sweep, less than a
     * micrometre does not count.
     *
     * @param min the box's lowest corner
     * @param max its highest corner, above {@code min} on every axis
     */
    default boolean overlaps(Vector3dc min, Vector3dc max, VoxelFilter filter) {
        return new BoxSearch(this, filter, min, max, Motion.NONE).firstHit() != null;
    }
}
