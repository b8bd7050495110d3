package org.ragnavoxel.physics.internal.physx;

import static org.lwjgl.system.MemoryUtil.memGetFloat;

import org.joml.Vector3d;
import org.ragnavoxel.physics.internal.BodyPose;
import physx.physics.PxRigidDynamic;

/** What the last step made of an actor. It is copied out of PhysX as that step ends. */
public final class ActorState {
    /** Whether PhysX has to be asked if it sleeps. */
    boolean inDoubt = true;

    boolean held;

    private final PxRigidDynamic body;
    private boolean asleep;

    // Plain numbers, since the cost of reading a thousand lies in cache misses.
    private float x;
    private float y;
    private float z;
    private float qx;
    private float qy;
    private float qz;
    private float qw;
    private float velocityX;
    private float velocityY;
    private float velocityZ;
    private float spinX;
    private float spinY;
    private float spinZ;

    ActorState(PxRigidDynamic body) {
        this.body = body;
    }

    public boolean isAsleep() {
        return asleep;
    }

    public void readPose(PhysxScene scene, BodyPose pose) {
        pose.position.set(x, y, z).add(scene.origin());
        pose.rotation.set(qx, qy, qz, qw).normalize();
    }

    public void readMotion(Vector3d velocity, Vector3d spin) {
        velocity.set(velocityX, velocityY, velocityZ);
        spin.set(spinX, spinY, spinZ);
    }

    /** Copies it, unless it is held or has slept through the step. */
    void fetch() {
        if (held || (asleep && !inDoubt)) {
            return;
        }
        asleep = inDoubt && body.isSleeping();
        inDoubt = false;
        // Reading the memory of each result saves a native call for each number.
        long at = body.getGlobalPose().getAddress();
        qx = memGetFloat(at);
        qy = memGetFloat(at + 4);
        qz = memGetFloat(at + 8);
        qw = memGetFloat(at + 12);
        x = memGetFloat(at + 16);
        y = memGetFloat(at + 20);
        z = memGetFloat(at + 24);
        at = body.getLinearVelocity().getAddress();
        velocityX = memGetFloat(at);
        velocityY = memGetFloat(at + 4);
        velocityZ = memGetFloat(at + 8);
        at = body.getAngularVelocity().getAddress();
        spinX = memGetFloat(at);
        spinY = memGetFloat(at + 4);
        spinZ = memGetFloat(at + 8);
    }
}
