package org.ragnavoxel.destruction.internal;

import java.util.ArrayDeque;
import java.util.Deque;
import org.joml.Quaterniond;
import org.joml.Vector3d;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.destruction.internal.fracture.CellFrame;
import org.ragnavoxel.ecs.Entity;
import org.ragnavoxel.objects.VoxelObject;
import org.ragnavoxel.physics.internal.BodyPose;
import org.ragnavoxel.physics.internal.PhysicsMaterials;
import org.ragnavoxel.physics.internal.body.Body;
import org.ragnavoxel.physics.internal.body.SleepDetector;
import org.ragnavoxel.physics.internal.physx.Actor;
import org.ragnavoxel.physics.internal.shape.VoxelShape;
import org.ragnavoxel.world.Author;

/**
 * Voxels that have broken off, or one state of a breakable object. A piece outlasts its entity: the
 * undo history keeps one that has been split or merged, and gives it a new entity if that is
 * undone.
 */
final class Piece {
    /**
     * What a game's own object has besides its voxels.
     *
     * @param settings null if it has no body
     */
    record Host(VoxelObject object, Actor.@Nullable Settings settings, boolean kinematic) {
        boolean isFree() {
            return settings != null && !kinematic;
        }
    }

    final VoxelShape shape;
    final Author author;

    /** Null for debris. */
    final @Nullable Host host;

    /** Whether it has come off an object, and so may be of nothing that the terrain can take. */
    final boolean ofObject;

    /** Where in the terrain the zero of its cells lay, in metres, so that it keeps its look. */
    final Vector3d patternOrigin = new Vector3d();

    /** Where it was and how it moved when it was last looked at. */
    final BodyPose pose = new BodyPose();

    final Vector3d velocity = new Vector3d();
    final Vector3d spin = new Vector3d();
    final Deque<PieceHit> hits = new ArrayDeque<>(0);
    float scale = 1;

    /** If it is a section of a piece that has cracked, the cracks that have yet to open. */
    PieceHit.@Nullable Sectioned closedCracks;

    /** Null unless it is an object of which nothing was left. */
    @Nullable DestroyedObject remains;

    /** Null before it is loose, and once it is consumed. */
    @Nullable Entity entity;

    /** Null if the game has taken its entity's body away, or it is not loose. */
    @Nullable Body body;

    /** Whether the game has destroyed it, so that it never gets an entity again. */
    boolean destroyed;

    /** Whether its voxels have gone on, or back, into the terrain or other pieces. */
    boolean consumed;

    /** Whether a worker is splitting or merging it. */
    boolean busy;

    /** Whether its landing is being prepared. */
    boolean foreseen;

    Piece(VoxelShape shape, Author author, boolean ofObject) {
        this.shape = shape;
        this.author = author;
        this.ofObject = ofObject;
        host = null;
    }

    Piece(VoxelShape shape, Author author, Host host) {
        this.shape = shape;
        this.author = author;
        this.host = host;
        ofObject = true;
    }

    boolean isAboutToBreak() {
        return !consumed && (busy || foreseen || closedCracks != null || !hits.isEmpty());
    }

    /** Returns where it is, or is to appear. */
    BodyPose copyOfPose() {
        return new BodyPose().set(body == null ? pose : body.pose);
    }

    /** Returns where its cells lie at a pose. */
    CellFrame placedAt(BodyPose at) {
        return new CellFrame(
                at.toWorld(shape.pivot().mul(-scale, new Vector3d()), new Vector3d()),
                new Quaterniond(at.rotation),
                scale * shape.cells().region().cellMetres());
    }

    PieceMirror.Traits traits() {
        return new PieceMirror.Traits(author, ofObject, patternOrigin);
    }

    boolean needsBody() {
        return host == null || host.settings != null;
    }

    /** Returns the body that its next entity gets, which starts at its pose. */
    Body prepareBody() {
        if (body == null) {
            body =
                    host != null && host.settings != null
                            ? new Body(host.settings, host.kinematic, SleepDetector.ofBody())
                            : new Body(settingsOfDebris(), false, SleepDetector.ofDebris());
            body.scale = scale;
            moveBody(body);
        }
        return body;
    }

    /** Gives a body that has taken no step this pose and motion. */
    void moveBody(Body fresh) {
        fresh.pose.set(pose);
        fresh.measure();
        fresh.setVelocity(velocity);
        fresh.setSpin(spin);
    }

    private Actor.Settings settingsOfDebris() {
        double friction = Math.min(2, shape.friction() * PhysicsMaterials.ROUGHNESS);
        return new Actor.Settings(
                shape, 1, Double.NaN, friction, 0.1, Actor.Drag.usual(shape, 0.02));
    }
}
