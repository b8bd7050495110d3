package org.ragnavoxel.examples.village;

import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.ecs.Entity;
import org.ragnavoxel.ecs.World;
import org.ragnavoxel.nav.NavAgent;
import org.ragnavoxel.nav.NavStatus;
import org.ragnavoxel.nav.Navigation;
import org.ragnavoxel.objects.Animation;
import org.ragnavoxel.objects.Transform;
import org.ragnavoxel.physics.CharacterController;

/** Chooses where each {@link Wanderer} goes. The navigation takes it there. */
final class Wanderers {
    private static final double REST_SECONDS = 5;
    private static final double STROLL_SPEED = 1.3;
    private static final double FLEE_SPEED = 6;
    private static final double FLEE_METRES = 12;
    private static final double SHY_METRES = 4.5;
    private static final double STARTLE_METRES = 30;

    private final World world;
    private final SplittableRandom random = new SplittableRandom(3);
    private final List<Vector3dc> players = new ArrayList<>();
    private @Nullable Vector3dc noise;

    Wanderers(World world) {
        this.world = world;
    }

    void startle(Vector3dc point) {
        noise = point;
    }

    void step(World ecs, float seconds) {
        players.clear();
        ecs.query(Transform.class)
                .with(CharacterController.class)
                .without(Wanderer.class)
                .forEach(at -> players.add(at.position()));
        for (Entity each : ecs.query(Wanderer.class).entities()) {
            decide(each, seconds);
        }
        noise = null;
        ecs.query(Animation.class, CharacterController.class)
                .with(Wanderer.class)
                .update((playing, body) -> Gait.of(body.velocity(), playing));
    }

    private void decide(Entity entity, float seconds) {
        Navigation navigation = Navigation.of(world);
        Wanderer wanderer = world.get(entity, Wanderer.class);
        NavAgent agent = world.get(entity, NavAgent.class);
        Vector3d feet = world.get(entity, Transform.class).position();
        NavStatus status = navigation.statusOf(entity);
        boolean underWay = status == NavStatus.MOVING || status == NavStatus.PLANNING;
        Vector3dc danger = dangerTo(wanderer, feet);
        if (danger != null && !(underWay && agent.speed() == FLEE_SPEED)) {
            double away =
                    Math.atan2(danger.x() - feet.x, danger.z() - feet.z)
                            + random.nextDouble(-0.4, 0.4);
            Vector3d refuge = new Vector3d(0, 0, -FLEE_METRES).rotateY(away).add(feet);
            world.set(entity, agent.withGoal(refuge).withSpeed(FLEE_SPEED).withArrivalMetres(3));
        } else if (!underWay && random.nextDouble() < seconds / REST_SECONDS) {
            var _ =
                    navigation
                            .randomPoint(
                                    agent.profile(),
                                    wanderer.home(),
                                    wanderer.rangeMetres(),
                                    random.split())
                            .thenAccept(place -> place.ifPresent(goal -> stroll(entity, goal)));
        }
    }

    private void stroll(Entity entity, Vector3dc goal) {
        if (world.alive(entity)) {
            NavAgent agent = world.get(entity, NavAgent.class);
            world.set(entity, agent.withGoal(goal).withSpeed(STROLL_SPEED).withArrivalMetres(0.5));
        }
    }

    private @Nullable Vector3dc dangerTo(Wanderer wanderer, Vector3dc feet) {
        if (noise != null && noise.distance(feet) < STARTLE_METRES) {
            return noise;
        }
        for (Vector3dc player : players) {
            if (wanderer.shy() && player.distance(feet) < SHY_METRES) {
                return player;
            }
        }
        return null;
    }
}
