package org.ragnavoxel.physics;

import java.util.Objects;
import org.joml.Matrix3d;
import org.joml.Quaterniondc;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.objects.Transform;
import org.ragnavoxel.physics.internal.body.Body;
import org.ragnavoxel.physics.internal.body.SleepDetector;
import org.ragnavoxel.physics.internal.physx.Actor;
import org.ragnavoxel.physics.internal.shape.VoxelShape;
import org.ragnavoxel.voxel.internal.checks.Checks;

/**
 * The component that lets {@link Physics} move its entity's {@link Transform}. Setting the
 * transform teleports and scales the body.
 *
 * <p>Each entity needs its own. Any thread may make one, but from its first step or query on it
 * belongs to the thread of the physics, so a system that calls it must declare no {@code Access}.
 * It closes when it or the transform leaves the entity, and then every call but {@link #isClosed}
 * throws. It is saved with its settings and velocities if its entity is. Vectors are along the
 * world's axes, and one that is not finite is refused.
 */
public final class RigidBody {
    /**
     * The saved form.
     *
     * @param massKg 0 if it comes from the collider
     * @param isDebris whether it is put to rest as a piece is
     */
    record Data(
            Collider collider,
            double massKg,
            double friction,
            double bounce,
            double drag,
            double spinDrag,
            boolean kinematic,
            boolean isDebris,
            double velocityX,
            double velocityY,
            double velocityZ,
            double spinX,
            double spinY,
            double spinZ) {
        Data {
            Objects.requireNonNull(collider, "collider");
            if (massKg != 0) {
                checkMass(massKg);
            }
            checkFriction(friction);
            checkBounce(bounce);
            checkDrag("drag", drag);
            checkDrag("spinDrag", spinDrag);
            Checks.within(
                    "A body's speed",
                    Vector3d.length(velocityX, velocityY, velocityZ),
                    0,
                    2 * Actor.MAX_SPEED);
            Checks.within(
                    "A body's spin", Vector3d.length(spinX, spinY, spinZ), 0, 2 * Actor.MAX_SPIN);
        }
    }

    final EntityLink link = new EntityLink();

    /** How far it is to be moved and turned once the step under way has ended. */
    @Nullable Transform shift;

    private Collider collider;

    // It is data alone until it is first used, so the copy that a save takes costs next to nothing.
    private final @Nullable Data start;
    private @Nullable Body body;

    /** Wraps the body of a piece. */
    RigidBody(Body body) {
        this.body = body;
        collider = new Collider(body.shape);
        start = null;
    }

    RigidBody(Data start) {
        this.start = start;
        collider = start.collider;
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
        return current().mass();
    }

    /** Returns whether only the game moves it. */
    public boolean isKinematic() {
        return usable().kinematic;
    }

    /** Returns whether it was made kinematic, and is not just so for being {@link Remote}. */
    public boolean isAlwaysKinematic() {
        return usable().alwaysKinematic;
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

    /** Returns the angular velocity in radians a second, as a new vector. */
    public Vector3d spin() {
        return usable().nextSpin();
    }

    /** Sets the spin. It is held to 40 radians a second, and for small plain shapes up to 500. */
    public RigidBody setSpin(Vector3dc radiansPerSecond) {
        usable().setSpin(Checks.finite("A spin", radiansPerSecond));
        return this;
    }

    /**
     * Moves it, and turns it about its position, on top of what the step under way does. Setting
     * its transform would discard that step's motion. It is for a client that corrects its
     * prediction.
     */
    public RigidBody shift(Vector3dc metres, Quaterniondc turn) {
        usable();
        Transform sum = shift == null ? Transform.at(0, 0, 0) : shift;
        shift =
                Transform.at(sum.position().add(Checks.inWorld("A shift", metres)))
                        .withRotation(sum.rotation().premul(turn));
        return this;
    }

    /** Pushes it at its centre of mass, once. For a steady push, see {@link #applyForce}. */
    public RigidBody applyImpulse(Vector3dc newtonSeconds) {
        usable().push(Checks.finite("An impulse", newtonSeconds), null);
        return this;
    }

    /** Pushes it at a point in world metres, which also sets it spinning. */
    public RigidBody applyImpulse(Vector3dc newtonSeconds, Vector3dc point) {
        current()
                .push(Checks.finite("An impulse", newtonSeconds), Checks.inWorld("A point", point));
        return this;
    }

    /** Sets it spinning by an angular impulse. */
    public RigidBody applyAngularImpulse(Vector3dc newtonMetreSeconds) {
        usable().twist(Checks.finite("An angular impulse", newtonMetreSeconds));
        return this;
    }

    /**
     * Pushes it at its centre of mass all through the next step, unless it waits then. Call it for
     * each step, from a fixed system. The forces of one step add up.
     */
    public RigidBody applyForce(Vector3dc newtons) {
        woken(usable(), Checks.finite("A force", newtons)).addForce(newtons, null);
        return this;
    }

    /** Does the same at a point in world metres. */
    public RigidBody applyForce(Vector3dc newtons, Vector3dc point) {
        Body pushed = current();
        Checks.inWorld("A point", point);
        woken(pushed, Checks.finite("A force", newtons)).addForce(newtons, point);
        return this;
    }

    /** Turns it all through the next step, unless it waits then. */
    public RigidBody applyTorque(Vector3dc newtonMetres) {
        woken(usable(), Checks.finite("A torque", newtonMetres)).addTorque(newtonMetres);
        return this;
    }

    /**
     * Returns the velocity of the point of it that is at a place in world metres, as a new vector.
     *
     * @throws IllegalStateException unless it is on an entity of a world that has physics, as do
     *     the other calls that need its place
     */
    public Vector3d velocityAt(Vector3dc point) {
        return placed().nextVelocityAt(Checks.inWorld("A point", point));
    }

    /** Returns the centre of mass in world metres, as a new vector. */
    public Vector3d centreOfMass() {
        return placed().centreOfMass();
    }

    /**
     * Returns the inertia tensor about the centre of mass and along the world's axes, in kilogram
     * square metres, as a new matrix.
     */
    public Matrix3d inertia() {
        return placed().inertia(new Matrix3d());
    }

    /** Returns an axis-aligned box around it. */
    public BodyBounds bounds() {
        Body placed = placed();
        return new BodyBounds(new Vector3d(placed.min), new Vector3d(placed.max));
    }

    /** Returns its shape, which changes as a breakable object breaks. */
    public Collider collider() {
        usable();
        return collider;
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
        body().requireThread();
        return body().closed;
    }

    Body body() {
        if (body == null) {
            Data data = Objects.requireNonNull(start);
            var drag = new Actor.Drag(data.drag, data.spinDrag);
            double mass = data.massKg == 0 ? Double.NaN : data.massKg;
            body =
                    new Body(
                            new Actor.Settings(
                                    collider.shape, 1, mass, data.friction, data.bounce, drag),
                            data.kinematic,
                            data.isDebris ? SleepDetector.ofDebris() : SleepDetector.ofBody());
            body.velocity.set(data.velocityX, data.velocityY, data.velocityZ);
            body.spin.set(data.spinX, data.spinY, data.spinZ);
        }
        return body;
    }

    /** Has it stand for what is left of a broken object. */
    void replace(Body next) {
        body = next;
        collider = new Collider(next.shape);
    }

    Data toData() {
        if (body == null) {
            return Objects.requireNonNull(start);
        }
        Actor.Settings settings = body.settings;
        Vector3d velocity = body.nextVelocity();
        Vector3d spin = body.nextSpin();
        return new Data(
                collider,
                Double.isNaN(settings.mass()) ? 0 : settings.mass(),
                settings.friction(),
                settings.bounce(),
                settings.drag().linear(),
                settings.drag().angular(),
                body.alwaysKinematic,
                body.sleepDetector.isOfDebris(),
                velocity.x,
                velocity.y,
                velocity.z,
                spin.x,
                spin.y,
                spin.z);
    }

    private Body usable() {
        body().requireUsable();
        return body();
    }

    /** Returns the body with the transform that its entity has now. */
    private Body current() {
        return link.current(usable());
    }

    private Body placed() {
        Body placed = current();
        if (placed.owner == null) {
            throw new IllegalStateException(
                    "The RigidBody has no place yet: give it to an entity with a Transform, in a world whose physics has started. One that has replaced another gets its place in the next step or query.");
        }
        return placed;
    }

    private static Body woken(Body body, Vector3dc load) {
        if (load.lengthSquared() > 0) {
            body.keepAwake();
        }
        return body;
    }

    private static double checkMass(double kg) {
        return Checks.within("massKg", kg, 1e-4, 1e9);
    }

    private static double checkFriction(double value) {
        return Checks.within("friction", value, 0, 2);
    }

    private static double checkBounce(double value) {
        return Checks.within("bounce", value, 0, 1);
    }

    private static double checkDrag(String name, double perSecond) {
        return Checks.within(name, perSecond, 0, 50);
    }

    /** The settings of a body. One builder can make many, on one thread at a time. */
    public static final class Builder {
        private final Collider collider;
        private double massKg;
        private double friction;
        private double bounce = 0.1;
        private Actor.Drag drag;
        private boolean kinematic;

        private Builder(Collider collider) {
            this.collider = Objects.requireNonNull(collider, "collider");
            friction = collider.shape instanceof VoxelShape voxels ? voxels.friction() : 0.6;
            drag = Actor.Drag.usual(collider.shape, 0);
        }

        /**
         * Sets the mass. By default voxels weigh what their materials do, and the rest as water.
         */
        public Builder massKg(double value) {
            massKg = checkMass(value);
            return this;
        }

        /**
         * Sets the friction, from 0 to 2; by default that of its materials, or else 0.6. A contact
         * takes the mean of both sides.
         */
        public Builder friction(double value) {
            friction = checkFriction(value);
            return this;
        }

        /** Sets the share of its speed that it bounces back with, from 0 to 1; 0.1 by default. */
        public Builder bounce(double value) {
            bounce = checkBounce(value);
            return this;
        }

        /**
         * Sets the rate at which it loses speed, as a share a second, from 0 to 50. With the
         * default of 0 it flies in a parabola.
         */
        public Builder drag(double perSecond) {
            drag = new Actor.Drag(checkDrag("drag", perSecond), drag.angular());
            return this;
        }

        /**
         * Sets the same for its spin, which is what stops a ball rolling. By default it is 0.25,
         * and 1.2 for a model of under a cubic metre.
         */
        public Builder spinDrag(double perSecond) {
            drag = new Actor.Drag(drag.linear(), checkDrag("spinDrag", perSecond));
            return this;
        }

        /**
         * Makes a body that only the game moves, through its transform, and that shoves others. It
         * ignores the velocities, impulses and forces that it is given.
         */
        public Builder kinematic(boolean value) {
            kinematic = value;
            return this;
        }

        /** Returns a new body. */
        public RigidBody build() {
            return new RigidBody(
                    new Data(
                            collider,
                            massKg,
                            friction,
                            bounce,
                            drag.linear(),
                            drag.angular(),
                            kinematic,
                            false,
                            0,
                            0,
                            0,
                            0,
                            0,
                            0));
        }
    }
}
