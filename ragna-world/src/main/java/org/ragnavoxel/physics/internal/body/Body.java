package org.ragnavoxel.physics.internal.body;

import java.util.Comparator;
import org.joml.Matrix3d;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.objects.Transform;
import org.ragnavoxel.physics.internal.ground.GroundColliders;
import org.ragnavoxel.physics.internal.physx.Actor;
import org.ragnavoxel.physics.internal.physx.PhysxScene;
import org.ragnavoxel.physics.internal.shape.CollisionShape;

/**
 * The state of a rigid body. PhysX is busy while the game runs, so the game sees the last step's
 * result, and what it asks for is kept until the next step starts.
 */
public final class Body extends SimulationMember {

    /** Oldest first, and those of one step by their places, whichever worker was quicker. */
    public static final Comparator<Body> ORDER =
            Comparator.<Body>comparingLong(body -> body.firstStep)
                    .thenComparingDouble(body -> body.firstPlace);

    public final Actor.Settings settings;
    public final CollisionShape shape;
    public final boolean kinematic;
    public final SleepDetector sleepDetector;
    public final Vector3d spin = new Vector3d();
    @Nullable Actor actor;
    public @Nullable Transform written;
    public double scale = 1;
    public boolean asleep;
    public boolean moved;

    /** Whether the engine holds it still. */
    public boolean pinned;

    /** Whether a worker has yet to make its actor. */
    public boolean awaitsActor;

    /** Whether, though closed, it stays in others' way until its ground is ready. */
    public boolean lingers;

    private final Vector3d kick = new Vector3d();
    private final Vector3d twist = new Vector3d();
    private final Vector3d scratch = new Vector3d();

    private final Matrix3d turned = new Matrix3d();
    private @Nullable Vector3d wantedVelocity;
    private @Nullable Vector3d wantedSpin;
    private boolean disturbed = true;
    private boolean inScene;
    private boolean held;
    private boolean gentle;
    private long firstStep = Long.MAX_VALUE;
    private double firstPlace;

    /** Takes a recipe of scale 1, whose mass is NaN if it is to come from the shape. */
    public Body(Actor.Settings settings, boolean kinematic, SleepDetector sleepDetector) {
        this.sleepDetector = sleepDetector;
        this.settings = settings;
        this.kinematic = kinematic;
        shape = settings.shape();
    }

    @Override
    String kind() {
        return "RigidBody";
    }

    public double mass() {
        return Double.isNaN(settings.mass())
                ? shape.mass() * scale * scale * scale
                : settings.mass();
    }

    boolean isInScene() {
        return inScene;
    }

    /** Returns whether it neither rests nor is held still. */
    public boolean isMoving() {
        return !(asleep || waiting || kinematic || pinned);
    }

    Actor.Settings scaledSettings() {
        return new Actor.Settings(
                shape, scale, mass(), settings.friction(), settings.bounce(), settings.drag());
    }

    public double radius() {
        return scale * shape.half().length();
    }

    public Vector3d centreOfMass() {
        return toWorld(shape.centreOfMass(), new Vector3d());
    }

    public Vector3d toWorld(Vector3dc local, Vector3d out) {
        return pose.toWorld(local.mul(scale, out), out);
    }

    public Vector3d nextVelocity() {
        return atMost(
                kick.add(wantedVelocity == null ? velocity : wantedVelocity, new Vector3d()),
                Actor.MAX_SPEED);
    }

    public Vector3d nextSpin() {
        return atMost(new Vector3d(wantedSpin == null ? spin : wantedSpin), Actor.MAX_SPIN);
    }

    public void setVelocity(Vector3dc value) {
        wantedVelocity = new Vector3d(value);
        kick.zero();
        disturb();
    }

    public void setSpin(Vector3dc value) {
        wantedSpin = new Vector3d(value);
        twist.zero();
        disturb();
    }

    public void push(Vector3dc impulse, @Nullable Vector3dc point) {
        if (!kinematic) {
            kick.fma(1 / mass(), impulse);
            // Before its first step it has no place, so the point says nothing.
            if (point != null && owner != null) {
                twist.add(point.sub(centreOfMass(), new Vector3d()).cross(impulse));
                atMost(twist, Actor.MAX_SPIN * mass() * radius() * radius());
            }
            disturb();
        }
    }

    public void disturb() {
        disturbed = true;
        asleep = false;
        sleepDetector.wake();
    }

    @Override
    public Vector3d velocityAt(Vector3dc point) {
        return spin.cross(point.sub(centreOfMass(), scratch), new Vector3d()).add(velocity);
    }

    /** Follows the pose with the box around it. */
    public void measure() {
        turned.rotation(pose.rotation);
        Vector3dc half = shape.half();
        max.set(
                        Math.abs(turned.m00) * half.x()
                                + Math.abs(turned.m10) * half.y()
                                + Math.abs(turned.m20) * half.z(),
                        Math.abs(turned.m01) * half.x()
                                + Math.abs(turned.m11) * half.y()
                                + Math.abs(turned.m21) * half.z(),
                        Math.abs(turned.m02) * half.x()
                                + Math.abs(turned.m12) * half.y()
                                + Math.abs(turned.m22) * half.z())
                .mul(scale);
        toWorld(shape.middle(), scratch).sub(max, min);
        max.add(scratch);
    }

    @Override
    CollisionShape.@Nullable Entry enter(Vector3dc origin, Vector3dc direction, double maxMetres) {
        CollisionShape.Entry entry =
                shape.enter(
                        pose.toLocal(origin, new Vector3d()).div(scale),
                        pose.rotation.transformInverseUnit(direction, new Vector3d()),
                        maxMetres / scale);
        return entry == null
                ? null
                : new CollisionShape.Entry(
                        entry.distance() * scale,
                        pose.rotation.transformUnit(entry.normal(), new Vector3d()),
                        entry.id());
    }

    /** Notes its first step, if this is it, and returns whether it is. */
    boolean arriveIn(long step) {
        if (firstStep != Long.MAX_VALUE) {
            return false;
        }
        firstStep = step;
        firstPlace = pose.position.x + Math.PI * pose.position.y + Math.E * pose.position.z;
        return true;
    }

    /** Takes the result of the step that has just finished. */
    void read(PhysxScene scene) {
        if (actor == null || !inScene || held) {
            return;
        }
        boolean sleeping = actor.isAsleep();
        if (!(sleeping && asleep) && !teleported) {
            actor.read(scene, pose, velocity, spin);
            measure();
            moved = true;
        }
        asleep = sleeping && !disturbed;
        if (sleeping) {
            sleepDetector.wake();
        }
    }

    /** Hands PhysX what the next step needs, or holds the body still if it cannot take one. */
    void prepare(
            PhysxScene scene,
            @Nullable GroundColliders ground,
            boolean inRange,
            StepParameters step) {
        if (actor == null || (asleep && !teleported && !pinned && inRange)) {
            return;
        }
        boolean ready =
                inRange && (kinematic || ground == null || standsOn(ground, step.seconds()));
        ready &= entity != null;
        waiting = !ready;
        if (!inScene) {
            if (!ready) {
                return;
            }
            actor.setPose(scene, pose);
            actor.addTo(scene);
            inScene = true;
        }
        boolean hold = kinematic || pinned || !ready;
        if (hold != held) {
            held = hold;
            actor.setHeld(hold);
            disturbed = true;
        }
        if (teleported && kinematic && inRange) {
            actor.moveTo(scene, pose);
        } else if (teleported) {
            actor.setPose(scene, pose);
        }
        teleported = false;
        if (!held) {

            drive(scene, actor, step);
        }
    }

    /** Puts it back in its exact place, after the origin has moved. */
    void replace(PhysxScene scene) {
        if (actor != null && inScene) {
            actor.setPose(scene, pose);
        }
    }

    boolean holdGround(GroundColliders ground, double seconds) {
        Vector3dc heading = disturbed ? nextVelocity() : velocity;
        double speed = heading.length() + spin.length() * radius();
        return holdGround(ground, heading, Math.min(speed, Actor.MAX_SPEED) * seconds * 1.5);
    }

    private boolean standsOn(GroundColliders ground, double seconds) {
        if (!holdGround(ground, seconds)) {
            return false;
        }
        Vector3d core = toWorld(shape.core(), scratch);
        Vector3d way = pinned ? null : ground.wayOut(core);
        if (way == null) {
            return true;
        }
        pose.position.add(way);
        measure();
        setVelocity(way.zero());
        teleported = true;
        moved = true;
        return holdGround(ground, seconds) && ground.wayOut(toWorld(shape.core(), scratch)) == null;
    }

    private void drive(PhysxScene scene, Actor free, StepParameters step) {
        if (gentle ? disturbed : sleepDetector.isChurning()) {
            gentle = !gentle;
            free.setGentle(gentle);
        }
        if (disturbed) {
            velocity.set(nextVelocity());
            spin.set(nextSpin());
            free.setMotion(scene, velocity, spin, twist);
            wantedVelocity = null;
            wantedSpin = null;
            kick.zero();
            twist.zero();
            disturbed = false;
            return;
        }
        if (sleepDetector.follow(pose, velocity, radius(), step) && step.lulls()) {
            free.sleep();
            sleepDetector.stop();
        }
    }

    private static Vector3d atMost(Vector3d vector, double length) {
        return vector.length() > length ? vector.normalize(length) : vector;
    }
}
