package org.ragnavoxel.physics;

import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.joml.Matrix3d;
import org.joml.Quaterniond;
import org.joml.Vector3d;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.ecs.Entity;
import org.ragnavoxel.physics.internal.BodyPose;
import org.ragnavoxel.physics.internal.body.Body;
import org.ragnavoxel.physics.internal.body.Simulation;
import org.ragnavoxel.physics.internal.body.StepParameters;
import org.ragnavoxel.physics.internal.body.Tie;
import org.ragnavoxel.physics.internal.physx.PhysxJoint;
import org.ragnavoxel.physics.internal.physx.PhysxScene;

/** A {@link Joint} in the simulation: it measures it, and steers its motor or its hand. */
final class LiveJoint {
    /** The share of what is left that a servo or a hand covers in a step. */
    private static final double CLOSING = 0.4;

    /** A motor plans to stop with this share of its force, since its bodies may carry loads. */
    private static final double BRAKING_SHARE = 0.2;

    /** A servo that is this near its target lets its bodies rest. */
    private static final double ARRIVED = 2e-3;

    private static final double SHARED_INERTIA = 0.04;
    private static final double GRAB_SPEED = 12;
    private static final double GRAB_SPIN = 12;

    /** A hand presses no harder on something light, which would squeeze it through a wall. */
    private static final double GRAB_ACCELERATION = 60;

    private static final double GRAB_LEVER_METRES = 0.4;
    private static final double SLIP_SECONDS = 0.5;

    final Entity entity;
    final JointEnd body = new JointEnd();
    final JointEnd base = new JointEnd();
    Joint joint;
    @Nullable JointMotor motor;
    JointState state;
    long seenInStep;

    /** Whether both its ends are here, and it can move one of them. */
    boolean active;

    /** Whether the piece that it was fixed to has left it no voxel. */
    boolean lostVoxels;

    /** The other components that it had when it broke, if an undo may bring it back. */
    @Nullable List<Object> remains;

    /** The joint as which an undo has brought it back. */
    @Nullable LiveJoint successor;

    private final Map<Body, Set<LiveJoint>> byBody;
    private @Nullable JointRig rig;
    private @Nullable Tie tie;
    private @Nullable Body tiedBody;
    private @Nullable Body tiedBase;
    private double bodyScale;
    private double baseScale;
    private double stepSeconds;
    private double slippingSeconds;
    private double motorSpeed;

    /** Whether its rig is to be made anew, which cannot be done while a step runs. */
    private boolean outdated;

    /** Takes the joints that act on each body, which it keeps up to date. */
    LiveJoint(Entity entity, Joint joint, JointState state, Map<Body, Set<LiveJoint>> byBody) {
        this.byBody = byBody;
        this.entity = entity;
        this.joint = joint;
        this.state = state;
    }

    JointEnd end(int index) {
        return index == 0 ? body : base;
    }

    /** Takes in its components, at any time. */
    void set(Joint next, @Nullable JointMotor nextMotor) {
        if (!next.equals(joint)) {
            for (int i = 0; i < 2; i++) {
                if (!next.end(i).equals(joint.end(i))) {
                    end(i).forgetVoxel();
                }
            }
            joint = next;
            rebuild();
        }
        if (!Objects.equals(nextMotor, motor)) {
            if (nextMotor == null || motor == null) {
                rebuild();
            }
            motor = nextMotor;
            wake();
        }
    }

    /** Returns whether a joint is another one, and not this with other settings. */
    boolean isReplacedBy(Joint next) {
        return next.type() != joint.type()
                || !next.body().equals(joint.body())
                || !next.base().equals(joint.base());
    }

    /** Forgets its turns, and its load too unless the next joint only moves its anchors. */
    void startAnew(Joint next) {
        if (next.type() != joint.type()
                || !next.body().entity().equals(joint.body().entity())
                || !next.base().entity().equals(joint.base().entity())) {
            state = new JointState(0, 0, 0, 0);
            stepSeconds = 0;
            slippingSeconds = 0;
        } else if (joint.type().turns()) {
            double angle = Math.IEEEremainder(state.position(), 2 * Math.PI);
            state = new JointState(angle, state.speed(), state.force(), state.torque());
        }
    }

    /** Returns whether its ends have found the bodies that it is tied to. */
    boolean keepsItsBodies() {
        return body.body == tiedBody && base.body == tiedBase;
    }

    /** Ties the bodies that its ends have found, if it is to act in this step. */
    void connect(Simulation simulation, boolean here) {
        active = here && body.body != base.body && (body.isFree() || base.isFree());
        Body first = active ? body.body : null;
        Body second = active ? base.body : null;
        if (first != tiedBody || second != tiedBase) {
            release();
            tiedBody = first;
            tiedBase = second;
            register(true);
            tie = first != null && second != null ? simulation.tie(first, second) : null;
        }
        if (active && (body.moved || base.moved)) {
            wake();
        }
    }

    /** Reads what the last step did, and returns whether that differs from the step before. */
    boolean measure() {
        double position = position();
        JointState before = state;
        if (stepSeconds > 0 && rig != null) {
            var force = new Vector3d();
            var torque = new Vector3d();
            rig.load(force, torque);
            double speed = (position - before.position()) / stepSeconds;
            state = new JointState(position, speed, force.length(), torque.length());
            boolean lags = joint.type() == JointType.GRAB && position > joint.upper();
            slippingSeconds = lags ? slippingSeconds + stepSeconds : 0;
        } else if (position != before.position() || before.speed() != 0) {
            state = new JointState(position, 0, before.force(), before.torque());
        }
        stepSeconds = 0;
        return !state.equals(before);
    }

    JointBreak.@Nullable Why failure() {
        if (state.force() > joint.breakForce() || state.torque() > joint.breakTorque()) {
            return JointBreak.Why.OVERLOADED;
        }
        return slippingSeconds > SLIP_SECONDS ? JointBreak.Why.SLIPPED : null;
    }

    /** Keeps its bodies awake while it has somewhere to take them. */
    void stir() {
        boolean busy =
                joint.type() == JointType.GRAB
                        ? state.position() > ARRIVED || turnToHand().length() > 5 * ARRIVED
                        : motor != null && motor.speed() > 0 && Math.abs(way(motor)) > ARRIVED;
        if (busy) {
            wake();
        }
    }

    /** Makes its joints in PhysX if they are missing, and sets their targets for a step. */
    void prepare(StepParameters step) {
        PhysxScene scene = sceneOfBodies();
        if (!active || scene == null) {
            return;
        }
        if (outdated) {
            outdated = false;
            closeRig();
        }
        boolean fresh = rig == null;
        if (rig == null) {
            var pair =
                    new PhysxJoint.Pair(
                            scene,
                            tiedBody == null ? null : tiedBody.actor(),
                            tiedBase == null ? null : tiedBase.actor());
            rig = new JointRig(pair, joint, motor != null);
        }
        boolean rescaled = bodyScale != scaleOf(tiedBody) || baseScale != scaleOf(tiedBase);
        if (fresh || rescaled || body.moved || base.moved) {
            bodyScale = scaleOf(tiedBody);
            baseScale = scaleOf(tiedBase);
            rig.setFrames(body.frame(), base.frame());
        }
        boolean moving = isMoving(tiedBody) || isMoving(tiedBase);
        stepSeconds = moving ? step.seconds() : 0;
        steady(body, base, step.seconds());
        steady(base, body, step.seconds());
        if (moving || fresh) {
            drive(rig, step);
        }
    }

    /** Lets go of its bodies. */
    void release() {
        closeRig();
        for (Body tied : new Body[] {tiedBody, tiedBase}) {
            if (tied != null && !tied.closed && !tied.kinematic) {
                tied.keepAwake();
            }
        }
        register(false);
        if (tie != null) {
            tie.close();
        }
        tie = null;
        tiedBody = null;
        tiedBase = null;
    }

    /** Asks for enough inertia at an end that the solver copes with a small body under a load. */
    private void steady(JointEnd end, JointEnd far, double seconds) {
        Body tied = end.body;
        if (tied == null || !tied.isMoving()) {
            return;
        }
        // A taut joint turns a link back so hard that each step would overshoot by more.
        Vector3d centre = tied.centreOfMass();
        tied.jointInertia +=
                2 * state.force() * centre.distance(end.pose.position) * seconds * seconds;
        Body other = far.body;
        if (other != null
                && (joint.type() == JointType.FIXED || joint.type() == JointType.SLIDER)) {
            // The two turn as one, so a little of what they have together changes next to nothing.
            double mass = 1 / (1 / tied.mass() + 1 / other.mass());
            tied.jointInertia +=
                    SHARED_INERTIA * mass * centre.distanceSquared(other.centreOfMass());
        }
    }

    private void drive(JointRig made, StepParameters step) {
        JointMotor now = motor;
        if (joint.type() == JointType.GRAB) {
            carry(made, step);
        } else if (joint.type().hasLength()) {
            if (now != null) {
                wind(now, step.seconds());
                made.setLength(joint.rest());
            }
        } else if (now != null) {
            double way = way(now);
            double braking = BRAKING_SHARE * now.maxForce() * (give(body) + give(base));
            double most =
                    Double.isInfinite(way)
                            ? now.speed()
                            : Math.min(now.speed(), Math.sqrt(2 * braking * Math.abs(way)));
            made.driveAt(Math.clamp(way * CLOSING / step.seconds(), -most, most), now.maxForce());
        } else {
            made.driveAt(0, joint.friction());
        }
    }

    /** Returns how fast a unit of the motor's force speeds up the body at an end, were it alone. */
    private double give(JointEnd end) {
        Body moved = end.body;
        if (moved == null || moved.kinematic) {
            return 0;
        }
        if (!joint.type().turns()) {
            return 1 / moved.mass();
        }
        Vector3d axis = end.pose.rotation.transformUnit(new Vector3d(1, 0, 0));
        double own = moved.inertia(new Matrix3d()).transform(axis, new Vector3d()).dot(axis);
        return 1
                / (own
                        + moved.mass()
                                * moved.centreOfMass()
                                        .sub(end.pose.position)
                                        .cross(axis)
                                        .lengthSquared());
    }

    /** Returns how far a motor has yet to go. */
    private double way(JointMotor of) {
        double target = Math.clamp(of.target(), joint.lower(), joint.upper());
        if (joint.type().hasLength()) {
            return Math.clamp(target, 0, Joint.MAX_METRES) - joint.rest();
        }
        return joint.type().hasAxis() ? target - state.position() : 0;
    }

    /** A winch takes a quarter of a second to get going, or the jerk would stall it. */
    private void wind(JointMotor winch, double seconds) {
        double way = way(winch);
        double wanted = Math.clamp(way / seconds, -winch.speed(), winch.speed());
        boolean paysOut = way > 0 && joint.type() == JointType.ROPE;
        if (state.force() > winch.maxForce() && !paysOut) {
            wanted = 0;
        }
        double most = Math.abs(motorSpeed) + 4 * winch.speed() * seconds;
        motorSpeed = Math.clamp(wanted, -most, most);
        double length = Math.clamp(joint.rest() + motorSpeed * seconds, 0, Joint.MAX_METRES);
        if (length != joint.rest()) {
            joint = joint.withRest(length);
        }
    }

    /** Drives the body from where it is, so that a wall holds it back as it would any push. */
    private void carry(JointRig made, StepParameters step) {
        Body held = Objects.requireNonNull(tiedBody);
        double force =
                Math.min(
                        joint.friction(),
                        held.mass() * (GRAB_ACCELERATION + Math.abs(step.gravity())));
        // It must be able to stop in what is left of the way.
        double braking = Math.max(1, 0.7 * (force / held.mass() - Math.abs(step.gravity())));
        Vector3d velocity = base.pose.position.sub(body.pose.position, new Vector3d());
        double stoppable = Math.sqrt(2 * braking * velocity.length());
        atMost(velocity.mul(CLOSING / step.seconds()), Math.min(GRAB_SPEED, stoppable));
        double torque = force * Math.min(held.radius(), GRAB_LEVER_METRES);
        Vector3d spin = turnToHand();
        double turning = torque / (held.mass() * held.radius() * held.radius());
        stoppable = Math.sqrt(2 * turning * spin.length());
        atMost(spin.mul(CLOSING / step.seconds()), Math.min(GRAB_SPIN, stoppable));

        BodyPose onBody = body.frame();
        held.pose.rotation.conjugate(onBody.rotation);
        var inWorld = new BodyPose();
        inWorld.position.set(body.pose.position);
        made.setFrames(onBody, inWorld);
        made.driveAt(velocity, spin, force, torque);
    }

    /** Returns the axis that turns the body's end to the base's, as long as the angle. */
    private Vector3d turnToHand() {
        Quaterniond turn =
                base.pose.rotation.mul(
                        body.pose.rotation.conjugate(new Quaterniond()), new Quaterniond());
        var axis = new Vector3d(turn.x, turn.y, turn.z).mul(Math.copySign(1, turn.w));
        double sine = axis.length();
        return sine < 1e-9 ? axis : axis.mul(2 * Math.atan2(sine, Math.abs(turn.w)) / sine);
    }

    private double position() {
        return switch (joint.type()) {
            case FIXED -> 0;
            case SLIDER -> base.pose.toLocal(body.pose.position, new Vector3d()).x;
            case HINGE, BALL -> {
                Quaterniond turn =
                        base.pose.rotation.conjugate(new Quaterniond()).mul(body.pose.rotation);
                double angle = 2 * Math.atan2(turn.x, turn.w);
                double near =
                        Double.isFinite(joint.lower())
                                ? (joint.lower() + joint.upper()) / 2
                                : state.position();
                yield angle + 2 * Math.PI * Math.rint((near - angle) / (2 * Math.PI));
            }
            case DISTANCE, ROPE, SPRING, GRAB -> body.pose.position.distance(base.pose.position);
        };
    }

    /** Returns null unless its bodies are in a scene, and in the same one. */
    private @Nullable PhysxScene sceneOfBodies() {
        PhysxScene scene = null;
        for (Body tied : new Body[] {tiedBody, tiedBase}) {
            if (tied != null) {
                if (!tied.isInScene() || (scene != null && tied.scene() != scene)) {
                    return null;
                }
                scene = tied.scene();
            }
        }
        return scene;
    }

    private void register(boolean tying) {
        for (Body tied : new Body[] {tiedBody, tiedBase}) {
            if (tied != null) {
                Set<LiveJoint> own = byBody.computeIfAbsent(tied, _ -> new LinkedHashSet<>());
                var _ = tying ? own.add(this) : own.remove(this);
                tied.jointed = !own.isEmpty();
                byBody.remove(tied, Set.<LiveJoint>of());
            }
        }
    }

    private void rebuild() {
        outdated = true;
        wake();
    }

    /** Frees its joints in PhysX, which are made again for its next step. */
    void closeRig() {
        if (rig != null) {
            rig.close();
            rig = null;
        }
    }

    private void wake() {
        body.wake();
        base.wake();
    }

    private static boolean isMoving(@Nullable Body body) {
        return body != null && body.isMoving();
    }

    private static double scaleOf(@Nullable Body body) {
        return body == null ? 1 : body.scale;
    }

    private static void atMost(Vector3d vector, double length) {
        if (vector.length() > length) {
            vector.normalize(length);
        }
    }
}
