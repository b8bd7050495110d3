package org.ragnavoxel.physics;

import java.util.Objects;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.ragnavoxel.objects.Transform;
import org.ragnavoxel.physics.internal.Checks;
import org.ragnavoxel.physics.internal.body.Body;
import org.ragnavoxel.physics.internal.body.SleepDetector;
import org.ragnavoxel.physics.internal.physx.Actor;

/**
 * The component that lets {@link Physics} move its entity's {@link Transform}. Setting the
 * transform teleports the body; its scale counts as it was in the body's first step.
 *
 * <p>Each entity needs its own. Any thread may make one, but from its first step on it belongs to
 * the thread of the physics, so a system that calls it must declare no {@code Access}. It closes
 * when it or the transform leaves the entity, and then every call but {@link #isClosed} throws.
 * Vectors are along the world's axes, and one that is not finite is refused.
 */
public final class RigidBody {
    final Body body;

    RigidBody(Body body) {
        this.body = body;
    }

    /** Returns a body with the builder's defaults. */
    public static RigidBody of(Collider collider) {
        return builder(collider).build();
    }

    /** Starts a body with other settings. */
    public static Builder builder(Collider collider) {
        return new Builder(collider);
    }

    /** Returns the mass in kilograms. */
    public double massKg() {
        return usable().mass();
    }

    /** Returns whether only the game moves it. */
    public boolean isKinematic() {
        return usable().kinematic;
    }

    /** Returns the velocity of the centre of mass in metres a second, as a new vector. */
    public Vector3d velocity() {
        return usable().nextVelocity();
    }

    /** Sets the velocity, which is held to 250 m/s. */
    public RigidBody setVelocity(Vector3dc metresPerSecond) {
        usable().setVelocity(Checks.finite("A velocity", metresPerSecond));
        return this;
    }

    /** Returns the axis that it spins about, as long as its radians a second, as a new vector. */
    public Vector3d spin() {
        return usable().nextSpin();
    }

    /** Sets the spin, which is held to 40 radians a second. */
    public RigidBody setSpin(Vector3dc radiansPerSecond) {
        usable().setSpin(Checks.finite("A spin", radiansPerSecond));
        return this;
    }

    /**
     * Pushes it at its centre of mass. For a steady force, push by force times seconds each step.
     */
    public RigidBody applyImpulse(Vector3dc newtonSeconds) {
        usable().push(Checks.finite("An impulse", newtonSeconds), null);
        return this;
    }

    /** Pushes it at a point in world metres, which also sets it spinning. */
    public RigidBody applyImpulse(Vector3dc newtonSeconds, Vector3dc point) {
        usable().push(Checks.finite("An impulse", newtonSeconds), Checks.inWorld("A point", point));
        return this;
    }

    /** Returns whether it has come to rest, and costs nothing until something disturbs it. */
    public boolean isResting() {
        return usable().asleep;
    }

    /** Returns whether it stands still, keeping its velocity, until the ground near it is ready. */
    public boolean isWaiting() {
        return usable().waiting;
    }

    /** Returns whether it has left its entity, or the physics has closed. */
    public boolean isClosed() {
        return body.closed;
    }

    private Body usable() {
        body.requireUsable();
        return body;
    }

    /** The settings of a body. One builder can make many, on one thread at a time. */
    public static final class Builder {
        private final Collider collider;
        private double massKg = Double.NaN;
        private double friction = 0.6;
        private double bounce = 0.1;
        private Actor.Drag drag;
        private boolean kinematic;

        private Builder(Collider collider) {
            this.collider = Objects.requireNonNull(collider, "collider");
            drag = Actor.Drag.usual(collider.shape, 0);
        }

        /**
         * Sets the mass. By default voxels weigh what their materials do, and the rest as water.
         */
        public Builder massKg(double value) {
            massKg = Checks.within("massKg", value, 1e-4, 1e9);
            return this;
        }

        /**
         * Sets the friction, from 0 to 2; 0.6 by default. A contact takes the mean of both sides.
         */
        public Builder friction(double value) {
            friction = Checks.within("friction", value, 0, 2);
            return this;
        }

        /** Sets the share of its speed that it bounces back with, from 0 to 1; 0.1 by default. */
        public Builder bounce(double value) {
            bounce = Checks.within("bounce", value, 0, 1);
            return this;
        }

        /**
         * Sets the rate at which it loses speed, as a share a second, from 0 to 50. With the
         * default of 0 it flies in a parabola.
         */
        public Builder drag(double perSecond) {
            drag = new Actor.Drag(Checks.within("drag", perSecond, 0, 50), drag.angular());
            return this;
        }

        /**
         * Sets the same for its spin, which is what stops a ball rolling. By default it is 0.25,
         * and 1.2 for a model of under a cubic metre.
         */
        public Builder spinDrag(double perSecond) {
            drag = new Actor.Drag(drag.linear(), Checks.within("spinDrag", perSecond, 0, 50));
            return this;
        }

        /** Makes a body that only the game moves, through its transform, and that shoves others. */
        public Builder kinematic(boolean value) {
            kinematic = value;
            return this;
        }

        /** Returns a new body. */
        public RigidBody build() {
            return new RigidBody(
                    new Body(
                            new Actor.Settings(collider.shape, 1, massKg, friction, bounce, drag),
                            kinematic,
                            SleepDetector.ofBody()));
        }
    }
}
