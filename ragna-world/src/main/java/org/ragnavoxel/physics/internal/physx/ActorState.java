package org.ragnavoxel.physics.internal.physx;

import static org.lwjgl.system.MemoryUtil.memGetFloat;

import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.physics.internal.BodyPose;
import physx.physics.PxRigidDynamic;

/** What the last step made of an actor. It is copied out of PhysX as that step ends. */
public final class ActorState {
    /** Whether PhysX has to be asked if it sleeps. */
    boolean inDoubt = true;

    boolean held;

    /** Whether it is held, and has been moved since. Its velocity is then unknown. */
    boolean guided;

    /** How far a point of it can be from its centre of mass. */
    float reach;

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

    void setMotion(Vector3dc velocity, Vector3dc spin) {
        velocityX = (float) velocity.x();
        velocityY = (float) velocity.y();
        velocityZ = (float) velocity.z();
        spinX = (float) spin.x();
        spinY = (float) spin.y();
        spinZ = (float) spin.z();
    }

    /**
     * Returns the most speed at which two can have met in a step, until it is fetched. Null is the
     * ground.
     */
    static double mostSpeedBetween(@Nullable ActorState one, @Nullable ActorState other) {
        if (one == null || other == null) {
            ActorState only = one == null ? other : one;
            return only == null
                    ? 0
                    : Vector3d.length(only.velocityX, only.velocityY, only.velocityZ)
                            + only.rimSpeed();
        }
        return Vector3d.length(
                        one.velocityX - other.velocityX,
                        one.velocityY - other.velocityY,
                        one.velocityZ - other.velocityZ)
                + one.rimSpeed()
                + other.rimSpeed();
    }

    private double rimSpeed() {
        return guided ? Double.POSITIVE_INFINITY : reach * Vector3d.length(spinX, spinY, spinZ);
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
