package org.ragnavoxel.destruction.internal;

import java.util.ArrayDeque;
import java.util.Deque;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.ecs.Entity;
import org.ragnavoxel.physics.internal.BodyPose;
import org.ragnavoxel.physics.internal.body.Body;
import org.ragnavoxel.physics.internal.body.SleepDetector;
import org.ragnavoxel.physics.internal.physx.Actor;
import org.ragnavoxel.physics.internal.shape.VoxelShape;
import org.ragnavoxel.world.Author;

/**
 * Voxels that have broken off. A piece outlasts its entity: the undo history keeps one that has
 * been split or merged, and gives it a new entity if that is undone.
 */
final class Piece {
    /** A blast that has yet to break it, with its centre in the piece's own space. */
    record Hit(BlastDamage source, Explosion blast, Vector3dc centre) {}

    final VoxelShape shape;
    final Author author;

    /** Where in the terrain the zero of its cells lay, in metres, so that it keeps its look. */
    final Vector3d patternOrigin = new Vector3d();

    /** Where it was and how it moved when it was last looked at. */
    final BodyPose pose = new BodyPose();

    final Vector3d velocity = new Vector3d();
    final Vector3d spin = new Vector3d();
    final Deque<Hit> hits = new ArrayDeque<>(0);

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

    Piece(VoxelShape shape, Author author) {
        this.shape = shape;
        this.author = author;
    }

    /** Returns where it is, or is to appear. */
    BodyPose copyOfPose() {
        return new BodyPose().set(body == null ? pose : body.pose);
    }

    /** Returns the body that its next entity gets, which starts at its pose. */
    Body prepareBody() {
        if (body == null) {
            body =
                    new Body(
                            new Actor.Settings(
                                    shape, 1, Double.NaN, 0.7, 0.1, Actor.Drag.usual(shape, 0.02)),
                            false,
                            SleepDetector.ofDebris());
            body.pose.set(pose);
            body.measure();
            body.setVelocity(velocity);
            body.setSpin(spin);
        }
        return body;
    }
}
