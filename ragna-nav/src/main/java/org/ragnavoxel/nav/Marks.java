package org.ragnavoxel.nav;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.joml.Quaterniond;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.ecs.Entity;
import org.ragnavoxel.ecs.World;
import org.ragnavoxel.nav.internal.columns.Obstacle;
import org.ragnavoxel.nav.internal.columns.Voxels;
import org.ragnavoxel.nav.internal.mesh.Crossing;
import org.ragnavoxel.nav.internal.mesh.Link;
import org.ragnavoxel.objects.LocalTransform;
import org.ragnavoxel.objects.Transform;
import org.ragnavoxel.physics.BodyBounds;
import org.ragnavoxel.physics.CharacterController;
import org.ragnavoxel.physics.Collider;
import org.ragnavoxel.physics.CollisionLayer;
import org.ragnavoxel.physics.Debris;
import org.ragnavoxel.physics.Joint;
import org.ragnavoxel.physics.JointMotor;
import org.ragnavoxel.physics.JointType;
import org.ragnavoxel.physics.Ladder;
import org.ragnavoxel.physics.PhysicsConfig;
import org.ragnavoxel.physics.RigidBody;
import org.ragnavoxel.voxel.internal.checks.Checks;
import org.ragnavoxel.voxel.internal.storage.Box;

/** Follows the entities that shape a mesh: bodies that keep still, ladders and doors. */
final class Marks {
    /** A character shoves a lighter body out of its way. */
    private static final double LEAST_KG = 15;

    /** What stays within this distance and angle has not moved. */
    private static final double STILL_METRES = 0.04;

    private static final double STILL_COSINE = Math.cos(Math.toRadians(2) / 2);
    private static final double STILL_SECONDS = 0.25;

    /** A hinge makes a door if it opens this far, and no motor holds it. */
    private static final double LEAST_SWING_RADIANS = 1;

    /** The ends of a ladder's or a door's link lie this far from it, beyond the agent's radius. */
    private static final double STAND_OFF_METRES = 0.35;

    /** A body's mass and layer are asked for again only so seldom. */
    private static final int SCANS_A_CHECK = 16;

    private static final double SNAG_SECONDS = 20;
    private static final Collider SNAG = Collider.box(0.3, 2, 0.3);

    /** A component at a place. It counts once it has kept still there. */
    private static final class Mark {
        Object what;
        Transform place;
        double stillSince;
        long seen;

        /** False for a body that agents push aside or pass through. */
        boolean bars;

        @Nullable Box bounds;
        @Nullable Obstacle obstacle;

        Mark(Object what, Transform place, double stillSince) {
            this.what = what;
            this.place = place;
            this.stillSince = stillSince;
        }
    }

    private record Snag(Obstacle obstacle, double until) {}

    private final Atlas atlas;
    private final Map<Entity, Mark> bodies = new LinkedHashMap<>();
    private final Map<Entity, Mark> ladders = new LinkedHashMap<>();
    private final Map<Entity, Mark> doors = new LinkedHashMap<>();
    private final Set<Entity> swinging = new HashSet<>();
    private final ArrayDeque<Snag> snags = new ArrayDeque<>();
    private long scans;
    private double now;

    Marks(Atlas atlas) {
        this.atlas = atlas;
    }

    void scanIfNever(World world, PhysicsConfig config) {
        if (scans == 0) {
            scan(world, config, 0);
        }
    }

    boolean hasScanned() {
        return scans > 0;
    }

    /** Looks at the world again, so much later. */
    void scan(World world, PhysicsConfig config, double seconds) {
        now += seconds;
        scans++;
        swinging.clear();
        world.query(Joint.class)
                .without(JointMotor.class)
                .readOnly(Joint.class)
                .forEach(
                        joint -> {
                            if (isDoorHinge(world, joint)) {
                                swinging.add(joint.body().entity());
                            }
                        });
        world.query(Transform.class, RigidBody.class)
                .optional(CollisionLayer.class)
                .without(NavAgent.class, CharacterController.class)
                .readOnly(RigidBody.class)
                .forEach(
                        (entity, place, body, layer) ->
                                seeBody(world, config, entity, place, body, layer));
        world.query(Transform.class, Ladder.class)
                .forEach(
                        (entity, place, ladder) -> see(ladders, entity, ladder, place, true, true));
        world.query(Transform.class, NavDoor.class)
                .forEach((entity, place, door) -> see(doors, entity, door, place, true, true));
        for (Map<Entity, Mark> marks : List.of(bodies, ladders, doors)) {
            marks.values().removeIf(mark -> mark.seen != scans && lift(mark));
        }
        while (!snags.isEmpty() && snags.getFirst().until < now) {
            atlas.remove(snags.remove().obstacle);
        }
    }

    /** Bars a place for a while, at which an agent has been stuck on something unknown. */
    void addSnag(Vector3dc feet) {
        Transform place = Transform.at(feet.x(), feet.y() + 1, feet.z());
        var obstacle = new Obstacle(SNAG, place, around(place.position(), 1));
        snags.add(new Snag(obstacle, now + SNAG_SECONDS));
        atlas.add(obstacle);
    }

    /** Returns the ways over ladders and through doors that start over or under a box. */
    List<Link> linksIn(Box box, NavProfile profile) {
        List<Link> links = new ArrayList<>();
        double off = profile.radiusMetres() + STAND_OFF_METRES;
        ladders.forEach(
                (entity, mark) -> {
                    if (mark.bounds != null
                            && mark.what instanceof Ladder ladder
                            && profile.climbs()) {
                        double top = ladder.heightMetres() * mark.place.scale();
                        addBothWays(
                                links,
                                box,
                                Crossing.CLIMB,
                                entity,
                                at(mark.place, 0, off),
                                at(mark.place, top, -off));
                    }
                });
        doors.forEach(
                (entity, mark) -> {
                    if (mark.bounds != null
                            && mark.what instanceof NavDoor door
                            && !door.locked()
                            && door.widthMetres() * mark.place.scale() >= 2 * profile.radiusMetres()
                            && door.heightMetres() * mark.place.scale() >= profile.heightMetres()) {
                        addBothWays(
                                links,
                                box,
                                Crossing.DOOR,
                                entity,
                                at(mark.place, 0, off),
                                at(mark.place, 0, -off));
                    }
                });
        return links;
    }

    private static void addBothWays(
            List<Link> links,
            Box box,
            Crossing crossing,
            Entity entity,
            Vector3dc one,
            Vector3dc other) {
        if (Voxels.touches(box, 0, Voxels.voxel(one.x()), Voxels.voxel(one.z()), 1)) {
            links.add(new Link(crossing, one, other, 0, entity, false));
        }
        if (Voxels.touches(box, 0, Voxels.voxel(other.x()), Voxels.voxel(other.z()), 1)) {
            links.add(new Link(crossing, other, one, 0, entity, false));
        }
    }

    private static Vector3d at(Transform place, double up, double front) {
        return place.rotation()
                .normalize()
                .transform(new Vector3d(0, up, front))
                .add(place.position());
    }

    /** The axis of a joint is the X of its frames. */
    private static boolean isDoorHinge(World world, Joint joint) {
        Entity leaf = joint.body().entity();
        if (joint.type() != JointType.HINGE
                || joint.upper() - joint.lower() < LEAST_SWING_RADIANS
                || !world.alive(leaf)
                || !world.has(leaf, Transform.class)) {
            return false;
        }
        LocalTransform frame = joint.body().frame();
        Vector3d axis =
                new Vector3d(1, 0, 0)
                        .rotate(new Quaterniond(frame.qx(), frame.qy(), frame.qz(), frame.qw()));
        return Math.abs(world.get(leaf, Transform.class).rotation().transform(axis).y) > 0.9;
    }

    private void seeBody(
            World world,
            PhysicsConfig config,
            Entity entity,
            Transform place,
            RigidBody body,
            @Nullable CollisionLayer layer) {
        if (body.isClosed()) {
            return;
        }
        Mark mark = bodies.get(entity);
        boolean known = mark != null && mark.what.equals(body);
        // What a game puts down counts at once, so that the first paths go around it.
        boolean still =
                !known
                        && (body.isResting()
                                || (!world.has(entity, Debris.class)
                                        && body.velocity().lengthSquared() == 0));
        boolean bars =
                (mark != null && known && (scans + entity.index()) % SCANS_A_CHECK != 0)
                        ? mark.bars
                        : bars(world, config, entity, body, layer);
        see(bodies, entity, body, place, still, bars);
    }

    private boolean bars(
            World world,
            PhysicsConfig config,
            Entity entity,
            RigidBody body,
            @Nullable CollisionLayer layer) {
        CollisionLayer usual =
                world.has(entity, Debris.class) ? CollisionLayer.DEBRIS : CollisionLayer.DEFAULT;
        return (body.isKinematic() || (body.massKg() >= LEAST_KG && !swinging.contains(entity)))
                && config.collides(layer == null ? usual : layer, CollisionLayer.CHARACTER);
    }

    private void see(
            Map<Entity, Mark> marks,
            Entity entity,
            Object what,
            Transform place,
            boolean startsStill,
            boolean bars) {
        if (!Checks.isInWorld(place.x(), place.y(), place.z())) {
            return;
        }
        Mark mark = marks.get(entity);
        if (mark == null) {
            mark = new Mark(what, place, startsStill ? Double.NEGATIVE_INFINITY : now);
            marks.put(entity, mark);
        } else if (hasMoved(mark.place, place)) {
            lift(mark);
            mark.place = place;
            mark.stillSince = now;
        }
        if (!mark.what.equals(what) || mark.bars != bars) {
            lift(mark);
            mark.what = what;
            mark.bars = bars;
        }
        mark.seen = scans;
        if (bars && mark.bounds == null && now - mark.stillSince >= STILL_SECONDS) {
            mark.place = place;
            put(mark);
        }
    }

    private static boolean hasMoved(Transform from, Transform to) {
        return !from.equals(to)
                && (from.position().distance(to.position()) > STILL_METRES
                        || Math.abs(from.rotation().normalize().dot(to.rotation().normalize()))
                                < STILL_COSINE
                        || from.scale() != to.scale());
    }

    private void put(Mark mark) {
        Transform place = mark.place;
        if (mark.what instanceof RigidBody body) {
            BodyBounds box = body.bounds();
            mark.bounds = Voxels.between(box.min(), box.max());
            mark.obstacle = new Obstacle(body.collider(), place, mark.bounds);
        } else if (mark.what instanceof NavDoor door) {
            double height = door.heightMetres() * place.scale();
            mark.bounds =
                    around(
                            at(place, height / 2, 0),
                            Math.hypot(door.widthMetres() * place.scale(), height) / 2);
            if (door.locked()) {
                Collider leaf = Collider.box(door.widthMetres(), door.heightMetres(), 0.1);
                mark.obstacle =
                        new Obstacle(
                                leaf, place.withPosition(at(place, height / 2, 0)), mark.bounds);
            }
        } else {
            double height = ((Ladder) mark.what).heightMetres() * place.scale();
            mark.bounds = around(place.position(), 1).union(around(at(place, height, 0), 1));
        }
        if (mark.obstacle == null) {
            atlas.changed(mark.bounds);
        } else {
            atlas.add(mark.obstacle);
        }
    }

    /** Takes it out of the meshes, and returns true. */
    private boolean lift(Mark mark) {
        if (mark.obstacle != null) {
            atlas.remove(mark.obstacle);
        } else if (mark.bounds != null) {
            atlas.changed(mark.bounds);
        }
        mark.obstacle = null;
        mark.bounds = null;
        return true;
    }

    private static Box around(Vector3d centre, double metres) {
        return Voxels.between(
                centre.sub(metres, metres, metres, new Vector3d()),
                centre.add(metres, metres, metres));
    }
}
