package org.ragnavoxel.physics;

import org.joml.Vector3d;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.ecs.Entity;
import org.ragnavoxel.ecs.World;
import org.ragnavoxel.objects.LocalTransform;
import org.ragnavoxel.objects.Transform;
import org.ragnavoxel.physics.internal.BodyPose;
import org.ragnavoxel.physics.internal.body.Body;

/** What a {@link JointAnchor} is fixed to in this step, and where that puts it. */
final class JointEnd {
    enum Presence {
        HERE,
        /** Its entity is not loaded, or not yet. */
        AWAITED,
        GONE
    }

    /** Its frame in the world. */
    final BodyPose pose = new BodyPose();

    /** Null if it feels no force. */
    @Nullable Body body;

    /** Whether it has no body, and is not where it was a step ago. */
    boolean moved;

    /** The middle of the voxel that it holds, in the space of its anchor, if that is known. */
    @Nullable Vector3d voxel;

    /** Whether its voxels have been looked for since they last changed. */
    boolean checked;

    private final BodyPose local = new BodyPose();
    private final BodyPose carrier = new BodyPose();
    private final BodyPose before = new BodyPose();

    /** Returns the body of a living entity, if the simulation has taken it in. */
    static @Nullable Body bodyOf(World world, Entity entity) {
        if (!world.has(entity, RigidBody.class)) {
            return null;
        }
        Body body = world.get(entity, RigidBody.class).body();
        return !body.closed && entity.equals(body.entity) ? body : null;
    }

    /** Returns where an anchor is by its entity's transform, or null if there is none. */
    static @Nullable Transform placeOf(World world, JointAnchor anchor) {
        if (anchor.isInWorld()) {
            return anchor.frame().toTransform();
        }
        return world.alive(anchor.entity()) && world.has(anchor.entity(), Transform.class)
                ? anchor.frame().in(world.get(anchor.entity(), Transform.class))
                : null;
    }

    /**
     * Looks an anchor up.
     *
     * @param feelsForce false to treat a body as any other entity
     */
    Presence find(World world, JointAnchor anchor, boolean feelsForce) {
        Entity entity = anchor.entity();
        body = null;
        double scale = 1;
        if (anchor.isInWorld()) {
            carrier.position.zero();
            carrier.rotation.identity();
        } else if (!world.alive(entity)) {
            return world.isReserved(entity) ? Presence.AWAITED : Presence.GONE;
        } else {
            body = feelsForce ? bodyOf(world, entity) : null;
            if (body != null) {
                carrier.set(body.pose);
                scale = body.scale;
            } else if (world.has(entity, Transform.class)
                    && BodyPose.canBe(world.get(entity, Transform.class))) {
                Transform at = world.get(entity, Transform.class);
                carrier.set(at);
                scale = at.scale();
            } else {
                return Presence.GONE;
            }
        }
        LocalTransform frame = anchor.frame();
        local.position.set(frame.x(), frame.y(), frame.z()).mul(scale);
        local.rotation.set(frame.qx(), frame.qy(), frame.qz(), frame.qw()).normalize();
        before.set(pose);
        carrier.toWorld(local.position, pose.position);
        carrier.rotation.mul(local.rotation, pose.rotation);
        moved =
                body == null
                        && !(pose.position.equals(before.position)
                                && pose.rotation.equals(before.rotation));
        return Presence.HERE;
    }

    /** Returns a copy of its frame as PhysX takes it: in its body's space, or in the world. */
    BodyPose frame() {
        return new BodyPose().set(body == null ? pose : local);
    }

    /** Has its voxels looked for anew. */
    void forgetVoxel() {
        voxel = null;
        checked = false;
    }

    /** Returns whether a joint can move it. */
    boolean isFree() {
        return body != null && !body.kinematic;
    }

    void wake() {
        if (body != null && !body.kinematic && !body.closed) {
            body.keepAwake();
        }
    }
}
