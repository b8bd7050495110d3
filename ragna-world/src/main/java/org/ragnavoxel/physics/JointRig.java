package org.ragnavoxel.physics;

import java.util.ArrayList;
import java.util.List;
import org.joml.Quaterniond;
import org.joml.Vector3d;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.physics.internal.BodyPose;
import org.ragnavoxel.physics.internal.physx.PhysxJoint;
import org.ragnavoxel.physics.internal.physx.PhysxJoint.SixAxes;
import org.ragnavoxel.physics.internal.physx.PhysxJoint.SixAxes.Motion;
import org.ragnavoxel.physics.internal.physx.PhysxJoint.Span;

/**
 * The joints in PhysX that make up one {@link Joint}. One of those has a single drive for each
 * motion, so a motor or friction gets one of its own beside that of the limits and the spring.
 */
final class JointRig implements AutoCloseable {
    /** A motor at its full force falls short of its speed by this much a second. */
    private static final double SLIP = 1e-3;

    final PhysxJoint.Pair pair;

    private final Joint joint;
    private final List<PhysxJoint> parts = new ArrayList<>(2);
    private @Nullable Span span;
    private @Nullable SixAxes drive;
    private double driveForce = Double.NaN;

    /** Limits are set about their middle, which keeps them clear of the wrap at half a turn. */
    private final double middle;

    JointRig(PhysxJoint.Pair pair, Joint joint, boolean motorised) {
        this.pair = pair;
        this.joint = joint;
        boolean limited = Double.isFinite(joint.lower()) || Double.isFinite(joint.upper());
        middle = joint.type().turns() && limited ? (joint.lower() + joint.upper()) / 2 : 0;
        if (joint.type().hasLength()) {
            addSpan(limited);
        } else if (joint.type() != JointType.GRAB) {
            addConstraint(limited);
        }
        if (joint.type() == JointType.GRAB
                || (joint.type().hasAxis() && (motorised || joint.friction() > 0))) {
            drive = add(new SixAxes(pair));
        }
        parts.forEach(part -> part.setCollides(joint.collides()));
    }

    /** Takes the frames, each in the space of its actor or in the world, and may change them. */
    void setFrames(BodyPose body, BodyPose base) {
        base.rotation.rotateX(middle);
        parts.forEach(part -> part.setFrames(body, base));
    }

    void setLength(double metres) {
        if (span != null) {
            span.setRange(joint.type() == JointType.ROPE ? 0 : metres, metres);
        }
    }

    /** Drives the position of a joint with an axis. Friction is a drive to a speed of 0. */
    void driveAt(double speed, double maxForce) {
        if (drive == null) {
            return;
        }
        boolean turns = joint.type().turns();
        if (maxForce != driveForce) {
            driveForce = maxForce;
            drive.drive(turns ? Motion.TWIST : Motion.SLIDE, 0, maxForce / SLIP, maxForce);
            if (joint.type() == JointType.BALL) {
                drive.drive(Motion.SWING, 0, joint.friction() / SLIP, joint.friction());
            }
        }
        drive.setTargetVelocity(
                new Vector3d(turns ? 0 : speed, 0, 0), new Vector3d(turns ? speed : 0, 0, 0));
    }

    /** Drives every motion, as a grab does. */
    void driveAt(Vector3d velocity, Vector3d spin, double maxForce, double maxTorque) {
        if (drive != null) {
            for (Motion motion : Motion.values()) {
                double most =
                        motion == Motion.TWIST || motion == Motion.SWING ? maxTorque : maxForce;
                drive.drive(motion, 0, most / SLIP, most);
            }
            drive.setTargetVelocity(velocity, spin);
        }
    }

    /** Gets what it bore in the last step. */
    void load(Vector3d force, Vector3d torque) {
        force.zero();
        torque.zero();
        parts.forEach(part -> part.addLoad(force, torque));
    }

    @Override
    public void close() {
        parts.forEach(PhysxJoint::close);
        parts.clear();
    }

    private void addSpan(boolean limited) {
        span = add(new Span(pair));
        setLength(joint.rest());
        if (joint.type() == JointType.SPRING || joint.stiffness() > 0) {
            span.setSpring(joint.stiffness(), joint.damping());
        }
        if (joint.type() == JointType.SPRING && limited) {
            add(new Span(pair)).setRange(joint.lower(), joint.upper());
        }
    }

    private void addConstraint(boolean limited) {
        SixAxes axes = add(new SixAxes(pair));
        JointType type = joint.type();
        axes.lock(Motion.SIDEWAYS);
        if (type != JointType.SLIDER) {
            axes.lock(Motion.SLIDE);
        } else if (limited) {
            axes.limitSlide(joint.lower(), joint.upper());
        }
        if (!type.turns()) {
            axes.lock(Motion.TWIST);
        } else if (limited) {
            axes.limitTwist((joint.upper() - joint.lower()) / 2);
        }
        if (type != JointType.BALL) {
            axes.lock(Motion.SWING);
        } else if (joint.cone() < Math.PI) {
            axes.limitSwing(joint.cone());
        }
        if (joint.stiffness() + joint.damping() > 0) {
            List<Motion> sprung =
                    type == JointType.BALL
                            ? List.of(Motion.TWIST, Motion.SWING)
                            : List.of(type.turns() ? Motion.TWIST : Motion.SLIDE);
            for (Motion motion : sprung) {
                axes.drive(motion, joint.stiffness(), joint.damping(), Double.POSITIVE_INFINITY);
            }
            axes.setTarget(
                    type.turns() ? 0 : joint.rest(),
                    new Quaterniond().rotationX(type.turns() ? joint.rest() - middle : 0));
        }
    }

    private <T extends PhysxJoint> T add(T part) {
        parts.add(part);
        return part;
    }
}
