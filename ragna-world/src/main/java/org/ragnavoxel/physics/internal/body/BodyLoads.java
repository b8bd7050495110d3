package org.ragnavoxel.physics.internal.body;

import org.joml.Matrix3d;
import org.joml.Quaterniondc;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.physics.internal.physx.Actor;
import org.ragnavoxel.physics.internal.physx.PhysxScene;

/** The velocities, impulses and forces that a body has been given for its next step. */
final class BodyLoads {
    private final Pushes impulses = new Pushes();
    private final Pushes twists = new Pushes();
    private final Body body;
    private final Vector3d force = new Vector3d();
    private final Vector3d torque = new Vector3d();
    private @Nullable Vector3d wantedVelocity;
    private @Nullable Vector3d wantedSpin;
    private boolean forced;

    /** For one kilogram, along the body's own axes. */
    private @Nullable Matrix3d inverseInertia;

    BodyLoads(Body body) {
        this.body = body;
    }

    void setVelocity(Vector3dc value) {
        wantedVelocity = new Vector3d(value);
        impulses.clear();
    }

    void setSpin(Vector3dc value) {
        wantedSpin = new Vector3d(value);
        twists.clear();
    }

    void addImpulse(Vector3dc impulse) {
        impulses.add(impulse);
        body.loaded = true;
    }

    void addTwist(Vector3dc impulse) {
        twists.add(impulse);
        body.loaded = true;
    }

    void addForce(Vector3dc newtons) {
        body.loaded = true;
        force.add(newtons);
        forced = true;
    }

    void addTorque(Vector3dc newtonMetres) {
        body.loaded = true;
        torque.add(newtonMetres);
        forced = true;
    }

    /** Returns whether {@link #skip} and {@link #dropForces} would change nothing. */
    boolean isStill() {
        return !forced && impulses.isStill() && twists.isStill();
    }

    boolean isForced() {
        return forced;
    }

    Vector3d nextVelocity(Vector3d out) {
        impulses.total(out).div(body.mass());
        out.add(wantedVelocity == null ? body.velocity : wantedVelocity);
        return atMost(out, Actor.MAX_SPEED);
    }

    Vector3d nextSpin(Vector3d out) {
        spinFrom(twists.total(out)).add(wantedSpin == null ? body.spin : wantedSpin);
        return atMost(out, Actor.maxSpin(body.shape, body.scale));
    }

    /** Turns an angular impulse into the angular velocity that it gives. */
    Vector3d spinFrom(Vector3d twist) {
        if (twist.lengthSquared() == 0) {
            return twist;
        }
        if (inverseInertia == null) {
            inverseInertia = body.shape.inertiaPerKg().invert(new Matrix3d());
        }
        Quaterniondc rotation = body.pose.rotation;
        inverseInertia.transform(rotation.transformInverse(twist));
        return rotation.transform(twist).div(body.mass() * body.scale * body.scale);
    }

    void addForcesTo(Vector3d velocity, double seconds) {
        atMost(forced ? velocity.fma(seconds / body.mass(), force) : velocity, Actor.MAX_SPEED);
    }

    /** Makes the next velocities the body's own. */
    void take() {
        body.velocity.set(nextVelocity(new Vector3d()));
        body.spin.set(nextSpin(new Vector3d()));
        wantedVelocity = null;
        wantedSpin = null;
        impulses.clear();
        twists.clear();
    }

    void applyForces(Actor actor, PhysxScene scene, double seconds) {
        if (forced) {
            // As changes of velocity they can be held to what a float has room for.
            actor.accelerate(
                    scene,
                    atMost(force.mul(seconds / body.mass(), new Vector3d()), 2 * Actor.MAX_SPEED),
                    atMost(spinFrom(torque.mul(seconds, new Vector3d())), 2 * Actor.MAX_SPIN));
        }
    }

    /** Lets a step pass in which the body is held still. */
    void skip(double seconds) {
        impulses.skip(seconds);
        twists.skip(seconds);
    }

    void dropForces() {
        if (forced) {
            forced = false;
            force.zero();
            torque.zero();
        }
    }

    private static Vector3d atMost(Vector3d vector, double length) {
        return vector.lengthSquared() > length * length ? vector.normalize(length) : vector;
    }
}
