package org.ragnavoxel.physics;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.destruction.internal.LoadScheduler;
import org.ragnavoxel.destruction.internal.LoosePieces;
import org.ragnavoxel.physics.internal.body.Body;
import org.ragnavoxel.physics.internal.body.Simulation;
import org.ragnavoxel.physics.internal.ground.AttachedTerrain;
import org.ragnavoxel.world.internal.hooks.ColliderCounts;

/** Figures of a {@link Physics} at one moment. Immutable. */
public final class PhysicsStats {
    private final int bodies;
    private final int movingBodies;
    private final int waitingBodies;
    private final int waitingCharacters;
    private final int pendingLoadSolves;
    private final int scenes;
    private final int debris;
    private final long piecesBroken;
    private final long piecesStamped;
    private final long dustVoxels;
    private final long destroyedVoxels;
    private final ColliderCounts.Count colliders;
    private final long tilesBuilt;
    private final double stepMs;

    PhysicsStats(
            Simulation simulation, LoosePieces loose, @Nullable LoadScheduler load, double stepMs) {
        List<Body> shown =
                simulation.bodies.stream()
                        .filter(body -> body.entity != null && !body.closed)
                        .toList();
        bodies = shown.size();
        movingBodies = (int) shown.stream().filter(Body::isMoving).count();
        waitingBodies = (int) shown.stream().filter(body -> body.waiting).count();
        waitingCharacters =
                (int)
                        simulation.characters.stream()
                                .filter(character -> character.waiting && !character.closed)
                                .count();
        pendingLoadSolves = load == null ? 0 : load.pending();
        scenes = simulation.sceneCount();
        debris = loose.count();
        piecesBroken = loose.broken;
        piecesStamped = loose.merged;
        dustVoxels = loose.dust;
        destroyedVoxels = loose.destroyed;
        AttachedTerrain terrain = simulation.terrain;
        colliders = terrain == null ? ColliderCounts.Count.NONE : terrain.ground.tiles.count(null);
        tilesBuilt = terrain == null ? 0 : terrain.ground.builds.count();
        this.stepMs = stepMs;
    }

    /** Returns how many rigid bodies there are, debris included. */
    public int bodies() {
        return bodies;
    }

    /** Returns how many of those neither rest nor wait. */
    public int movingBodies() {
        return movingBodies;
    }

    /** Returns how many of those stand still until workers have built their ground or actors. */
    public int waitingBodies() {
        return waitingBodies;
    }

    /** Returns how many characters stand still until workers have built their ground. */
    public int waitingCharacters() {
        return waitingCharacters;
    }

    /** Returns in how many damaged places the structural load has yet to be solved. */
    public int pendingLoadSolves() {
        return pendingLoadSolves;
    }

    /** Returns how many PhysX scenes there are: about one for each square kilometre with bodies. */
    public int scenes() {
        return scenes;
    }

    /** Returns how many pieces are loose. */
    public int debris() {
        return debris;
    }

    /** Returns how many pieces have broken off so far, from the world or from others. */
    public long piecesBroken() {
        return piecesBroken;
    }

    /** Returns how many pieces have gone back into the world. */
    public long piecesStamped() {
        return piecesStamped;
    }

    /**
     * Returns how many voxels were in fragments too small to keep, or left a scene, less those that
     * an undo has brought back.
     */
    public long dustVoxels() {
        return dustVoxels;
    }

    /** Returns how many voxels damage has destroyed, less those that an undo has brought back. */
    public long destroyedVoxels() {
        return destroyedVoxels;
    }

    /** Returns how many tiles of ground have a collider. */
    public int colliderTiles() {
        return colliders.tiles();
    }

    /** Returns how many triangles those have. */
    public int colliderTriangles() {
        return colliders.triangles();
    }

    /** Returns how many tiles have been built or rebuilt so far. */
    public long tilesBuilt() {
        return tilesBuilt;
    }

    /** Returns what the last step took on its thread, the wait for the one before included. */
    public double stepMs() {
        return stepMs;
    }

    @Override
    public String toString() {
        return "%d bodies, %d moving, %d loose pieces, %d broken, %d stamped back, %d tiles"
                .formatted(
                        bodies, movingBodies, debris, piecesBroken, piecesStamped, colliderTiles());
    }
}
