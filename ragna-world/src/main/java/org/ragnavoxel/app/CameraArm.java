package org.ragnavoxel.app;

import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.ragnavoxel.ecs.Entity;
import org.ragnavoxel.ecs.World;
import org.ragnavoxel.objects.Transform;
import org.ragnavoxel.physics.BodyBounds;
import org.ragnavoxel.physics.Collider;
import org.ragnavoxel.physics.CollisionLayer;
import org.ragnavoxel.physics.Physics;
import org.ragnavoxel.physics.QueryFilter;
import org.ragnavoxel.physics.RayHit;
import org.ragnavoxel.physics.RigidBody;
import org.ragnavoxel.render.Camera;

/** Places a {@link ThirdPersonCamera}: it gives way to a wall at once, and comes back gently. */
final class CameraArm {
    private static final Vector3dc UP = new Vector3d(0, 1, 0);

    // Each is the time in which about two thirds of a change are made.
    private static final double EXTEND_SECONDS = 0.3;
    private static final double CHASE_SECONDS = 0.35;
    private static final double BUMP_SECONDS = 0.1;

    private static final double MOST_LAG_METRES = 0.5;
    private static final double IDLE_SECONDS = 1.5;
    private static final double CHASE_PITCH = Math.toRadians(-14);

    /** A body whose box has a shorter diagonal would make the camera jump for little. */
    private static final double SMALL_METRES = 1.5;

    /** An entity's position may lie on the ground, or a little in it. */
    private static final double FOOT_METRES = 0.05;

    final Entity target;

    private final World world;
    private final Physics physics;
    private final QueryFilter walls;
    private double length = Double.NaN;
    private double level = Double.NaN;
    private double idleSeconds = IDLE_SECONDS;

    CameraArm(World world, Physics physics, Entity target) {
        this.world = world;
        this.physics = physics;
        this.target = target;
        walls = QueryFilter.ALL.without(CollisionLayer.CHARACTER).matching(this::isWall);
    }

    /**
     * Moves a camera on by a frame.
     *
     * @param at where the entity is drawn
     * @param turned whether the player has just turned the camera
     */
    void place(
            Camera camera,
            ThirdPersonCamera settings,
            Transform at,
            boolean turned,
            double seconds) {
        boolean first = Double.isNaN(length);
        idleSeconds = turned ? 0 : idleSeconds + seconds;
        if (settings.chases() && idleSeconds >= IDLE_SECONDS) {
            chase(camera, at, first ? 1 : share(seconds, CHASE_SECONDS));
        }
        double lag = first ? 0 : (level - at.y()) * (1 - share(seconds, BUMP_SECONDS));
        level = at.y() + Math.clamp(lag, -MOST_LAG_METRES, MOST_LAG_METRES);

        Vector3d point = at.position().add(0, FOOT_METRES, 0);
        double rise = Math.max(0, level + settings.height() - point.y);
        point.fma(headroom(point, rise, settings.clearance()), UP);
        if (settings.shoulder() != 0) {
            Vector3d side = camera.right().mul(Math.signum(settings.shoulder()), new Vector3d());
            point.fma(room(point, side, Math.abs(settings.shoulder()), settings.clearance()), side);
        }
        Vector3d back = camera.forward().negate(new Vector3d());
        double room = room(point, back, settings.distance(), settings.clearance());
        length =
                first || room < length
                        ? room
                        : length + (room - length) * share(seconds, EXTEND_SECONDS);
        camera.setPosition(point.fma(length, back));
    }

    private static void chase(Camera camera, Transform at, double share) {
        Vector3d ahead = at.forward();
        double level = Math.hypot(ahead.x, ahead.z);
        // What points straight up or down has no behind.
        double turn = level < 0.2 ? 0 : at.yaw() - camera.yaw();
        double pitch = CHASE_PITCH + 0.5 * Math.atan2(ahead.y, level);
        camera.setRotation(
                camera.yaw() + share * Math.IEEEremainder(turn, 2 * Math.PI),
                camera.pitch() + share * (pitch - camera.pitch()));
    }

    /** Returns how far a ball can go. Where it does not fit to begin with, a smaller one does. */
    private double room(Vector3dc from, Vector3dc way, double metres, double clearance) {
        for (double radius = clearance; radius >= 0.01 && metres > 0; radius /= 2) {
            // A little less, so that it fits where the leg before has ended.
            RayHit hit =
                    physics.sweep(
                                    Collider.sphere(0.98 * radius),
                                    Transform.at(from),
                                    way,
                                    metres,
                                    walls)
                            .orElse(null);
            if (hit == null || hit.normal().lengthSquared() > 0) {
                return hit == null ? metres : hit.distance();
            }
        }
        return 0;
    }

    private double headroom(Vector3dc from, double metres, double clearance) {
        double tip = 0.01;
        return physics.sweep(
                        Collider.sphere(tip), Transform.at(from), UP, metres + clearance, walls)
                .filter(hit -> hit.normal().lengthSquared() > 0)
                .map(hit -> Math.clamp(hit.distance() + tip - clearance, 0, metres))
                .orElse(metres);
    }

    private boolean isWall(Entity entity) {
        if (isOrIsBelow(target, entity) || isOrIsBelow(entity, target)) {
            return false;
        }
        if (!world.has(entity, RigidBody.class)) {
            return false;
        }
        RigidBody body = world.get(entity, RigidBody.class);
        BodyBounds bounds = body.bounds();
        return body.isKinematic() || bounds.min().distance(bounds.max()) > SMALL_METRES;
    }

    private boolean isOrIsBelow(Entity entity, Entity ancestor) {
        Entity above = entity;
        while (above != null && !above.equals(ancestor)) {
            above = world.parent(above).orElse(null);
        }
        return above != null;
    }

    private static double share(double seconds, double within) {
        return -Math.expm1(-seconds / within);
    }
}
