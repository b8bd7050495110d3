package org.ragnavoxel.physics;

/**
 * Figures of a {@link Physics} at one moment.
 *
 * @param bodies how many rigid bodies there are, debris included
 * @param movingBodies those that neither rest nor wait
 * @param debris how many pieces are loose
 * @param piecesBroken how many have broken off so far, from the world or from others
 * @param piecesStamped how many have gone back into the world
 * @param dustVoxels how many voxels were in fragments too small to keep, or left a scene
 * @param colliderTiles how many tiles of ground have a collider
 * @param colliderTriangles how many triangles those have
 * @param tilesBuilt how many tiles have been built or rebuilt so far
 * @param stepMs what the last step took on the calling thread, waiting for the one before included
 */
public record PhysicsStats(
        int bodies,
        int movingBodies,
        int debris,
        long piecesBroken,
        long piecesStamped,
        long dustVoxels,
        int colliderTiles,
        int colliderTriangles,
        long tilesBuilt,
        double stepMs) {}
