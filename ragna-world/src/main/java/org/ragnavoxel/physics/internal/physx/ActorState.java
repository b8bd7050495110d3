package org.ragnavoxel.physics.internal.physx;

import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.ragnavoxel.physics.internal.BodyPose;
import physx.physics.PxRigidDynamic;

/** What the last step made of an actor. It is copied out of PhysX as that step ends. */
public final class ActorState {
    public final BodyPose pose = new BodyPose();
    public final Vector3d velocity = new Vector3d();
    public final Vector3d spin = new Vector3d();

    /** Whether PhysX has to be asked if it sleeps. */
    boolean inDoubt = true;

    boolean held;

    private final PxRigidDynamic body;
    private boolean asleep;

    ActorState(PxRigidDynamic body) {
        this.body = body;
    }

    public boolean isAsleep() {
        return asleep;
    }

    /** Copies it, unless it is held or has slept through the step. */
    void fetch(Vector3dc origin) {
        if (held || (asleep && !inDoubt)) {
            return;
        }
        asleep = inDoubt && body.isSleeping();
        inDoubt = false;
        Scratch.read(body.getLinearVelocity(), velocity);
        Scratch.read(body.getAngularVelocity(), spin);
        Scratch.read(body.getGlobalPose(), pose.position, pose.rotation);
        pose.position.add(origin);
        pose.rotation.normalize();
    }
}
