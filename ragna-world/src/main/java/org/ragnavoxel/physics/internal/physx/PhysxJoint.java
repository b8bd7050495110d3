package org.ragnavoxel.physics.internal.physx;

import org.joml.Quaterniondc;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.physics.internal.BodyPose;
import physx.PxTopLevelFunctions;
import physx.common.PxTransform;
import physx.common.PxVec3;
import physx.extensions.PxD6AxisEnum;
import physx.extensions.PxD6DriveEnum;
import physx.extensions.PxD6Joint;
import physx.extensions.PxD6JointDrive;
import physx.extensions.PxD6MotionEnum;
import physx.extensions.PxDistanceJoint;
import physx.extensions.PxDistanceJointFlagEnum;
import physx.extensions.PxJoint;
import physx.extensions.PxJointActorIndexEnum;
import physx.extensions.PxJointAngularLimitPair;
import physx.extensions.PxJointLimitCone;
import physx.extensions.PxJointLinearLimitPair;
import physx.extensions.PxSpring;
import physx.physics.PxConstraintFlagEnum;
import physx.physics.PxRigidActor;

/**
 * A joint in PhysX, whose axis is the X of its frames. All is done between steps, and it must be
 * closed before either actor leaves the scene.
 */
public abstract sealed class PhysxJoint implements AutoCloseable {

    /** PhysX takes no infinity. */
    private static final double FAR_METRES = 1e6;

    /** What is joined. A null actor is the world. */
    public record Pair(PhysxScene scene, @Nullable Actor body, @Nullable Actor base) {}

    final Pair pair;
    private final PxJoint joint;
    private final PxVec3 force = new PxVec3();
    private final PxVec3 torque = new PxVec3();

    private PhysxJoint(Pair pair, PxJoint joint) {
        this.pair = pair;
        this.joint = joint;
        joint.setConstraintFlag(PxConstraintFlagEnum.eDRIVE_LIMITS_ARE_FORCES, true);
    }

    /** Sets the frames, each in the space of its actor or else in world metres. */
    public final void setFrames(BodyPose body, BodyPose base) {
        joint.setLocalPose(PxJointActorIndexEnum.eACTOR0, frame(pair.base, base));
        joint.setLocalPose(PxJointActorIndexEnum.eACTOR1, frame(pair.body, body));
    }

    public final void setCollides(boolean collides) {
        joint.setConstraintFlag(PxConstraintFlagEnum.eCOLLISION_ENABLED, collides);
    }

    /** Adds what it bore in the last step to a force and a torque. */
    public final void addLoad(Vector3d newtons, Vector3d newtonMetres) {
        joint.getConstraint().getForce(force, torque);
        newtons.add(force.getX(), force.getY(), force.getZ());
        newtonMetres.add(torque.getX(), torque.getY(), torque.getZ());
    }

    /** Frees it. Call it once. */
    @Override
    public final void close() {
        joint.release();
        force.destroy();
        torque.destroy();
    }

    private PxTransform frame(@Nullable Actor on, BodyPose pose) {
        Vector3d at = pose.position;
        return on == null
                ? pair.scene.local(pose)
                : pair.scene.scratch.pose(at.x, at.y, at.z, pose.rotation);
    }

    /** The binding takes no null, but it takes a wrapper around one. */
    static PxRigidActor actorOrWorld(@Nullable Actor actor) {
        return actor == null ? new PxRigidActor(0) {} : actor.body;
    }

    /** One whose six ways to move are each free, limited or locked. All start free. */
    public static final class SixAxes extends PhysxJoint {
        /** A way to move, or several. */
        public enum Motion {
            SLIDE(PxD6AxisEnum.eX),
            SIDEWAYS(PxD6AxisEnum.eY, PxD6AxisEnum.eZ),
            TWIST(PxD6AxisEnum.eTWIST),
            SWING(PxD6AxisEnum.eSWING1, PxD6AxisEnum.eSWING2);

            private final PxD6AxisEnum first;
            private final PxD6AxisEnum last;

            Motion(PxD6AxisEnum only) {
                this(only, only);
            }

            Motion(PxD6AxisEnum first, PxD6AxisEnum last) {
                this.first = first;
                this.last = last;
            }
        }

        private final PxD6Joint joint;

        public SixAxes(Pair pair) {
            PxTransform zero = pair.scene.scratch.pose(0, 0, 0);
            PxD6Joint made =
                    PxTopLevelFunctions.D6JointCreate(
                            Natives.load().physics,
                            actorOrWorld(pair.base),
                            zero,
                            actorOrWorld(pair.body),
                            zero);
            super(pair, made);
            joint = made;
            for (Motion motion : Motion.values()) {
                set(motion, PxD6MotionEnum.eFREE);
            }
        }

        public void lock(Motion motion) {
            set(motion, PxD6MotionEnum.eLOCKED);
        }

        public void limitSlide(double lower, double upper) {
            try (var scratch = Scratch.forOneCall()) {
                joint.setLinearLimit(
                        PxD6AxisEnum.eX,
                        PxJointLinearLimitPair.createAt(
                                scratch,
                                Scratch::allocate,
                                (float) Math.max(lower, -FAR_METRES),
                                (float) Math.min(upper, FAR_METRES),
                                PxSpring.createAt(scratch, Scratch::allocate, 0, 0)));
            }
            set(
                    Motion.SLIDE,
                    lower < upper || lower != 0 ? PxD6MotionEnum.eLIMITED : PxD6MotionEnum.eLOCKED);
        }

        /** Limits the twist to an angle of less than π either way. */
        public void limitTwist(double radians) {
            try (var scratch = Scratch.forOneCall()) {
                joint.setTwistLimit(
                        PxJointAngularLimitPair.createAt(
                                scratch, Scratch::allocate, (float) -radians, (float) radians));
            }
            set(Motion.TWIST, radians > 0 ? PxD6MotionEnum.eLIMITED : PxD6MotionEnum.eLOCKED);
        }

        public void limitSwing(double radians) {
            try (var scratch = Scratch.forOneCall()) {
                joint.setSwingLimit(
                        PxJointLimitCone.createAt(
                                scratch, Scratch::allocate, (float) radians, (float) radians));
            }
            set(Motion.SWING, PxD6MotionEnum.eLIMITED);
        }

        /** Draws a motion to the target pose and velocity, with at most a force. */
        public void drive(Motion motion, double stiffness, double damping, double maxForce) {
            var drive =
                    new PxD6JointDrive(
                            (float) stiffness,
                            (float) damping,
                            (float) Math.min(maxForce, Float.MAX_VALUE),
                            false);
            switch (motion) {
                case SLIDE -> joint.setDrive(PxD6DriveEnum.eX, drive);
                case SIDEWAYS -> {
                    joint.setDrive(PxD6DriveEnum.eY, drive);
                    joint.setDrive(PxD6DriveEnum.eZ, drive);
                }
                case TWIST -> joint.setDrive(PxD6DriveEnum.eTWIST, drive);
                case SWING -> joint.setDrive(PxD6DriveEnum.eSWING, drive);
            }
            drive.destroy();
        }

        /** Sets where the drives draw the body's frame to, in the base's. */
        public void setTarget(double slide, Quaterniondc rotation) {
            joint.setDrivePosition(pair.scene.scratch.pose(slide, 0, 0, rotation), false);
        }

        /** Sets how fast the drives move the body's frame, along the axes of the base's. */
        public void setTargetVelocity(Vector3dc linear, Vector3dc angular) {
            // The drives of twist and swing count the base's turning from the body's.
            var backwards =
                    new PxVec3((float) -angular.x(), (float) -angular.y(), (float) -angular.z());
            joint.setDriveVelocity(pair.scene.scratch.vector(linear), backwards);
            backwards.destroy();
        }

        private void set(Motion motion, PxD6MotionEnum how) {
            joint.setMotion(motion.first, how);
            joint.setMotion(motion.last, how);
        }
    }

    /** One that keeps the distance between its frames within a range. */
    public static final class Span extends PhysxJoint {
        private final PxDistanceJoint joint;

        public Span(Pair pair) {
            PxTransform zero = pair.scene.scratch.pose(0, 0, 0);
            PxDistanceJoint made =
                    PxTopLevelFunctions.DistanceJointCreate(
                            Natives.load().physics,
                            actorOrWorld(pair.base),
                            zero,
                            actorOrWorld(pair.body),
                            zero);
            super(pair, made);
            joint = made;
            // The default lets a rod give by 2.5 cm.
            joint.setTolerance(1e-5f);
        }

        public void setRange(double least, double most) {
            joint.setMinDistance((float) Math.max(least, 0));
            joint.setMaxDistance((float) Math.min(most, FAR_METRES));
            joint.setDistanceJointFlag(
                    PxDistanceJointFlagEnum.eMIN_DISTANCE_ENABLED, least > 0 || least == most);
            joint.setDistanceJointFlag(PxDistanceJointFlagEnum.eMAX_DISTANCE_ENABLED, true);
        }

        /** Makes the ends of the range give. */
        public void setSpring(double stiffness, double damping) {
            joint.setStiffness((float) stiffness);
            joint.setDamping((float) damping);
            joint.setDistanceJointFlag(PxDistanceJointFlagEnum.eSPRING_ENABLED, true);
        }
    }
}
