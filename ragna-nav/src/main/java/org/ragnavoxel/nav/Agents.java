package org.ragnavoxel.nav;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.ecs.Entity;
import org.ragnavoxel.ecs.World;
import org.ragnavoxel.objects.Transform;
import org.ragnavoxel.physics.CharacterController;
import org.ragnavoxel.physics.RigidBody;
import org.ragnavoxel.voxel.internal.checks.Checks;

/** Keeps a {@link Pilot} for each agent of a world, and moves the entities as those decide. */
final class Agents {
    private static final double TURN_RADIANS_A_SECOND = 10;

    private final World world;
    private final Atlas atlas;
    private final Searches searches;
    private final Map<Entity, Pilot> byEntity = new HashMap<>();
    private final List<Pilot> pilots = new ArrayList<>();
    private final Neighbours neighbours = new Neighbours();
    private final Vector3d scratch = new Vector3d();
    private long scans;

    Agents(World world, Atlas atlas, Searches searches) {
        this.world = world;
        this.atlas = atlas;
        this.searches = searches;
    }

    List<Pilot> pilots() {
        return pilots;
    }

    @Nullable Pilot pilotOf(Entity entity) {
        return byEntity.get(entity);
    }

    /** Returns where an agent is to go, or null. */
    static @Nullable Vector3dc goalOf(World world, NavAgent agent) {
        Entity target = agent.target();
        if (target.equals(Entity.NONE)
                || !world.alive(target)
                || !world.has(target, Transform.class)) {
            return agent.goal();
        }
        Transform place = world.get(target, Transform.class);
        return Checks.isInWorld(place.x(), place.y(), place.z()) ? place.position() : null;
    }

    /** Reads the agents' places and orders, so much later, and starts the searches that are due. */
    void scan(double seconds) {
        scans++;
        neighbours.clear();
        world.query(Transform.class, NavAgent.class)
                .optional(CharacterController.class)
                .readOnly(NavAgent.class, CharacterController.class)
                .forEach((entity, place, agent, legs) -> see(entity, place, agent, legs));
        pilots.removeIf(pilot -> pilot.seen != scans && dismiss(pilot));
        for (Pilot pilot : pilots) {
            if (!atlas.news.isEmpty()) {
                pilot.hear(atlas.news);
            }
            pilot.prepare(seconds);
        }
        atlas.news.clear();
    }

    private void see(
            Entity entity, Transform place, NavAgent agent, @Nullable CharacterController legs) {
        if (!Checks.isInWorld(place.x(), place.y(), place.z())
                || (legs != null && legs.isClosed())) {
            return;
        }
        Pilot pilot = byEntity.get(entity);
        if (pilot == null) {
            pilot = new Pilot(entity, agent, atlas, searches);
            byEntity.put(entity, pilot);
            pilots.add(pilot);
        }
        NavProfile profile = agent.profile();
        Vector3dc goal = goalOf(world, agent);
        if (goal != null && legs == null && profile.medium() == NavProfile.Medium.GROUND) {
            throw new IllegalStateException(
                    entity
                            + " has a NavAgent that is to walk, and needs a CharacterController for that");
        }
        pilot.seen = scans;
        pilot.legs = legs;
        pilot.feet.set(place.x(), place.y(), place.z());
        pilot.order(agent, goal);
        pilot.number =
                neighbours.add(
                        pilot.feet,
                        legs == null ? pilot.wish : legs.velocity(),
                        profile.radiusMetres(),
                        profile.heightMetres(),
                        pilot);
    }

    /** Stops its character, and returns true. */
    private boolean dismiss(Pilot pilot) {
        CharacterController legs = pilot.legs;
        if (legs != null && !legs.isClosed() && pilot.status() != NavStatus.IDLE) {
            legs.move(scratch.zero());
        }
        pilot.stop();
        byEntity.remove(pilot.entity);
        return true;
    }

    void dismissAll() {
        pilots.removeIf(this::dismiss);
    }

    /** Steers and moves the agents of the last scan. */
    void step(double gravity, double seconds) {
        if (pilots.isEmpty()) {
            return;
        }
        world.query(Transform.class, CharacterController.class)
                .without(NavAgent.class)
                .readOnly(CharacterController.class)
                .forEach(
                        (place, legs) -> {
                            if (!legs.isClosed()) {
                                scratch.set(place.x(), place.y(), place.z());
                                neighbours.add(
                                        scratch,
                                        legs.velocity(),
                                        legs.radiusMetres(),
                                        legs.heightMetres(),
                                        null);
                            }
                        });
        neighbours.index();
        for (Pilot pilot : pilots) {
            boolean moved = pilot.wish.lengthSquared() > 0;
            pilot.steer(neighbours, gravity, seconds);
            boolean walks = pilot.agent.profile().medium() == NavProfile.Medium.GROUND;
            if (moved || pilot.status() != NavStatus.IDLE || !walks) {
                move(pilot, walks, gravity, seconds);
            }
        }
    }

    private void move(Pilot pilot, boolean walks, double gravity, double seconds) {
        Vector3d wish = pilot.wish;
        CharacterController legs = pilot.legs;
        boolean glides = false;
        if (legs != null && (walks || pilot.agent.profile().medium() == NavProfile.Medium.WATER)) {
            // With a Y of exactly zero a character floats up.
            legs.move(walks || wish.y != 0 ? wish : scratch.set(wish.x, -1e-9, wish.z));
        } else if (legs != null) {
            legs.move(wish).setVelocity(scratch.set(wish).add(0, gravity * seconds, 0));
        } else if (world.has(pilot.entity, RigidBody.class)
                && !world.get(pilot.entity, RigidBody.class).isKinematic()) {
            double lift =
                    pilot.agent.profile().medium() == NavProfile.Medium.AIR ? gravity * seconds : 0;
            world.get(pilot.entity, RigidBody.class).setVelocity(scratch.set(wish).add(0, lift, 0));
        } else {
            glides = wish.lengthSquared() > 0;
        }
        boolean turns = pilot.agent.turns() && wish.x * wish.x + wish.z * wish.z > 0.01;
        if (glides || turns) {
            Transform place = world.get(pilot.entity, Transform.class);
            Transform next = turns ? turned(place, wish, seconds) : place;
            next = glides ? next.withPosition(scratch.set(pilot.feet).fma(seconds, wish)) : next;
            if (!next.equals(place)) {
                world.set(pilot.entity, next);
            }
        }
    }

    /** Turns about Y alone, and takes the other parts of the rotation away. */
    private static Transform turned(Transform place, Vector3dc way, double seconds) {
        // The quaternion that turns -Z onto the way is (0, -x, 0, length - z), before it is scaled.
        double length = Math.sqrt(way.x() * way.x() + way.z() * way.z());
        double y = way.z() > length * (1 - 1e-9) ? 1 : -way.x();
        double w = length - way.z();
        double scale = Math.copySign(1 / Math.sqrt(y * y + w * w), y * place.qy() + w * place.qw());
        double dy = y * scale - place.qy();
        double dw = w * scale - place.qw();
        double gap = Math.sqrt(dy * dy + dw * dw);
        if (gap < 1e-3) {
            return place;
        }
        double share = Math.min(1, TURN_RADIANS_A_SECOND / 2 * seconds / gap);
        y = place.qy() + share * dy;
        w = place.qw() + share * dw;
        scale = 1 / Math.sqrt(y * y + w * w);
        return new Transform(
                place.x(),
                place.y(),
                place.z(),
                0,
                (float) (y * scale),
                0,
                (float) (w * scale),
                place.scale());
    }
}
