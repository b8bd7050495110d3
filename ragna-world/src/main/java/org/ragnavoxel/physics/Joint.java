package org.ragnavoxel.physics;

import java.util.Objects;
import org.joml.Quaterniond;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.ragnavoxel.ecs.Entity;
import org.ragnavoxel.ecs.World;
import org.ragnavoxel.objects.LocalTransform;
import org.ragnavoxel.objects.Transform;
import org.ragnavoxel.voxel.internal.checks.Checks;

/**
 * The component that ties a body to a base: another entity, the terrain or a point. It goes on an
 * entity of its own, which the physics destroys when the joint {@linkplain JointBreak breaks}.
 *
 * <p>Immutable. To change a joint, get it from the world, and set what a {@code with} method
 * returns; a copy that was kept may have stale anchors. Where the {@linkplain JointType position}
 * is an angle, read radians for metres, and newton metres for newtons.
 *
 * @param type what it lets the body do
 * @param body the end whose movement is measured
 * @param base the end that it is measured from
 * @param lower the least position; may be infinite
 * @param upper the greatest position; may be infinite
 * @param cone how far the axis of a ball joint may tilt, in radians; at π it is free
 * @param rest the length of a rod, a rope or a spring, or else the position that a spring draws to
 * @param stiffness that of the spring, in newtons a metre, or 0 for none
 * @param damping in newtons for each metre a second
 * @param friction the force that it takes to move it, in newtons; of a grab, its strength
 * @param breakForce the load at which it breaks, in newtons; may be infinite
 * @param breakTorque the same for twisting and bending, in newton metres
 * @param collides whether its two bodies collide with each other
 */
public record Joint(
        JointType type,
        JointAnchor body,
        JointAnchor base,
        double lower,
        double upper,
        double cone,
        double rest,
        double stiffness,
        double damping,
        double friction,
        double breakForce,
        double breakTorque,
        boolean collides) {
    static final double MAX_METRES = 2000;
    static final double MAX_FORCE = 1e12;

    private static final double NONE = Double.POSITIVE_INFINITY;

    /** Checks that each value is in range, and suits the type. */
    public Joint {
        Objects.requireNonNull(type, "type");
        Objects.requireNonNull(body, "body");
        Objects.requireNonNull(base, "base");
        Checks.within("A joint's lower limit", lower, -NONE, NONE);
        Checks.within("A joint's upper limit", upper, lower, NONE);
        if (lower != -NONE || upper != NONE) {
            checkLimits(type, lower, upper);
        }
        Checks.within("A joint's cone", cone, 0.01, Math.PI);
        Checks.within(
                type.hasLength() ? "A joint's length" : "A joint's rest",
                rest,
                type.hasLength() ? 0 : -MAX_METRES,
                MAX_METRES);
        Checks.within("A joint's stiffness", stiffness, 0, MAX_FORCE);
        Checks.within("A joint's damping", damping, 0, MAX_FORCE);
        Checks.within(
                type == JointType.GRAB ? "A grab's strength" : "A joint's friction",
                friction,
                0,
                MAX_FORCE);
        Checks.within("A joint's breakForce", breakForce, 0, NONE);
        Checks.within("A joint's breakTorque", breakTorque, 0, NONE);
        boolean springs = type.hasAxis() || type == JointType.ROPE || type == JointType.SPRING;
        require(cone == Math.PI || type == JointType.BALL, type, "cone");
        require(stiffness + damping == 0 || springs, type, "spring");
        require(friction == 0 || type.hasAxis() || type == JointType.GRAB, type, "friction");
    }

    /** Starts a joint between two entities, each where its transform is now. */
    public static Ends between(World world, Entity body, Entity base) {
        if (body.equals(base)) {
            throw new IllegalArgumentException("A joint cannot tie " + body + " to itself");
        }
        return new Ends(End.of(world, body), End.of(world, base));
    }

    /**
     * Starts a joint between an entity and the hard voxels of the terrain that lie within 0.2 m of
     * the joint. It follows them if they break off, and breaks if there are none.
     */
    public static Ends toTerrain(World world, Entity body) {
        return new Ends(End.of(world, body), new End(Entity.NONE, Transform.at(0, 0, 0), true));
    }

    /** Starts a joint between an entity and a place in the world, which needs no voxels. */
    public static Ends toPoint(World world, Entity body) {
        return new Ends(End.of(world, body), new End(Entity.NONE, Transform.at(0, 0, 0), false));
    }

    /**
     * Limits the position. The limits of an angle must be less than a whole turn apart. On a rod or
     * a rope they limit the length that a motor gives it, and a grab lets go past the upper one.
     */
    public Joint withLimits(double least, double greatest) {
        return limited(least, greatest, cone);
    }

    /** Limits how far the axis of a ball joint tilts. */
    public Joint withCone(double radians) {
        return limited(lower, upper, radians);
    }

    /**
     * Sets the length of a rod, a rope or a spring, or the position that any other spring draws to.
     */
    public Joint withRest(double position) {
        return sprung(position, stiffness, damping, friction);
    }

    /** Draws a hinge, a slider or a ball joint to its rest, or makes a rope elastic. */
    public Joint withSpring(double newtonsPerMetre, double newtonSecondsPerMetre) {
        return sprung(rest, newtonsPerMetre, newtonSecondsPerMetre, friction);
    }

    /**
     * Makes a hinge, a slider or a ball joint stay put under smaller loads, unless it is driven.
     */
    public Joint withFriction(double newtons) {
        return sprung(rest, stiffness, damping, newtons);
    }

    /** Makes it break under a load. */
    public Joint withBreakForce(double newtons) {
        return tied(body, base, newtons, breakTorque, collides);
    }

    /** Makes it break when it is twisted or bent. */
    public Joint withBreakTorque(double newtonMetres) {
        return tied(body, base, breakForce, newtonMetres, collides);
    }

    /** Sets whether its bodies collide; by default only those on rods, ropes and springs do. */
    public Joint withCollision(boolean value) {
        return tied(body, base, breakForce, breakTorque, value);
    }

    Joint withAnchors(JointAnchor newBody, JointAnchor newBase) {
        return tied(newBody, newBase, breakForce, breakTorque, collides);
    }

    Joint withEnd(int index, JointAnchor anchor) {
        return index == 0 ? withAnchors(anchor, base()) : withAnchors(body(), anchor);
    }

    /** Returns the body's end for 0, and the base's for 1. */
    JointAnchor end(int index) {
        return index == 0 ? body : base;
    }

    private Joint limited(double lower, double upper, double cone) {
        return new Joint(
                type,
                body,
                base,
                lower,
                upper,
                cone,
                rest,
                stiffness,
                damping,
                friction,
                breakForce,
                breakTorque,
                collides);
    }

    private Joint sprung(double rest, double stiffness, double damping, double friction) {
        return new Joint(
                type,
                body,
                base,
                lower,
                upper,
                cone,
                rest,
                stiffness,
                damping,
                friction,
                breakForce,
                breakTorque,
                collides);
    }

    private Joint tied(
            JointAnchor body,
            JointAnchor base,
            double breakForce,
            double breakTorque,
            boolean collides) {
        return new Joint(
                type,
                body,
                base,
                lower,
                upper,
                cone,
                rest,
                stiffness,
                damping,
                friction,
                breakForce,
                breakTorque,
                collides);
    }

    private static void checkLimits(JointType type, double lower, double upper) {
        require(type != JointType.FIXED, type, "limits");
        if (type.turns()) {
            Checks.within("The angle between a joint's limits", upper - lower, 0, 6.2);
        } else {
            Checks.within("A joint's lower limit", lower, -NONE, MAX_METRES);
            Checks.within(
                    "A joint's upper limit",
                    upper,
                    type == JointType.SLIDER ? -MAX_METRES : 0,
                    NONE);
        }
    }

    private static void require(boolean suits, JointType type, String what) {
        if (!suits) {
            throw new IllegalArgumentException("A joint of type " + type + " has no " + what);
        }
    }

    private record End(Entity entity, Transform at, boolean onVoxels) {
        static End of(World world, Entity entity) {
            return new End(entity, world.get(entity, Transform.class), true);
        }

        JointAnchor anchor(Vector3dc point, Quaterniond rotation) {
            Transform frame = Transform.at(Checks.inWorld("A joint's point", point));
            return new JointAnchor(
                    entity, LocalTransform.between(at, frame.withRotation(rotation)), onVoxels);
        }
    }

    /**
     * Two things to be joined. Points and axes are in world metres, and the position of a hinge or
     * a slider is 0 as the two lie now.
     */
    public static final class Ends {
        private static final Vector3dc DOWN = new Vector3d(0, -1, 0);
        private static final double GRAB_SLIP_METRES = 1;

        private final End body;
        private final End base;

        private Ends(End body, End base) {
            this.body = body;
            this.base = base;
        }

        /** Welds them at a point. */
        public Joint fixed(Vector3dc point) {
            return make(JointType.FIXED, point, point, DOWN);
        }

        /** Lets the body turn about an axis, anticlockwise as seen from where that points. */
        public Joint hinge(Vector3dc point, Vector3dc axis) {
            return make(JointType.HINGE, point, point, axis);
        }

        /** Lets the body move along an axis. */
        public Joint slider(Vector3dc point, Vector3dc axis) {
            return make(JointType.SLIDER, point, point, axis);
        }

        /** Lets the body turn about a point, with an axis that points down. */
        public Joint ball(Vector3dc point) {
            return ball(point, DOWN);
        }

        /** Lets the body turn about a point. The axis is the middle of its cone. */
        public Joint ball(Vector3dc point, Vector3dc axis) {
            return make(JointType.BALL, point, point, axis);
        }

        /** Keeps two points as far apart as they are now. */
        public Joint distance(Vector3dc onBody, Vector3dc onBase) {
            return make(JointType.DISTANCE, onBody, onBase, DOWN);
        }

        /** Keeps two points from getting further apart than they are now. */
        public Joint rope(Vector3dc onBody, Vector3dc onBase) {
            return make(JointType.ROPE, onBody, onBase, DOWN);
        }

        /** Draws two points to the distance that they have now. */
        public Joint spring(
                Vector3dc onBody,
                Vector3dc onBase,
                double newtonsPerMetre,
                double newtonSecondsPerMetre) {
            return make(JointType.SPRING, onBody, onBase, DOWN)
                    .withSpring(newtonsPerMetre, newtonSecondsPerMetre);
        }

        /**
         * Has the base, as a hand, carry the body by a point. What weighs more than its strength is
         * dragged, and what stays a metre behind for half a second is let go.
         */
        public Joint grab(Vector3dc point, double strengthNewtons) {
            return make(JointType.GRAB, point, point, DOWN)
                    .withFriction(strengthNewtons)
                    .withLimits(0, GRAB_SLIP_METRES);
        }

        private Joint make(JointType type, Vector3dc onBody, Vector3dc onBase, Vector3dc axis) {
            Checks.within("The length of a joint's axis", axis.length(), 1e-9, 1e12);
            var rotation =
                    new Quaterniond()
                            .rotationTo(new Vector3d(1, 0, 0), axis.normalize(new Vector3d()));
            return new Joint(
                    type,
                    body.anchor(onBody, rotation),
                    base.anchor(onBase, rotation),
                    -NONE,
                    NONE,
                    Math.PI,
                    onBody.distance(onBase),
                    0,
                    0,
                    0,
                    NONE,
                    NONE,
                    type.hasLength());
        }
    }
}
