package org.ragnavoxel.examples.village;

import java.util.List;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.ragnavoxel.core.random.Pcg32;
import org.ragnavoxel.destruction.Breakable;
import org.ragnavoxel.ecs.Entity;
import org.ragnavoxel.ecs.World;
import org.ragnavoxel.examples.game.art.Furniture;
import org.ragnavoxel.examples.game.art.Species;
import org.ragnavoxel.examples.game.art.Villager;
import org.ragnavoxel.examples.valley.Spot;
import org.ragnavoxel.nav.NavAgent;
import org.ragnavoxel.nav.NavProfile;
import org.ragnavoxel.objects.PointLight;
import org.ragnavoxel.objects.Transform;
import org.ragnavoxel.objects.VoxelObject;
import org.ragnavoxel.physics.CharacterController;
import org.ragnavoxel.physics.Collider;
import org.ragnavoxel.physics.Joint;
import org.ragnavoxel.physics.RigidBody;
import org.ragnavoxel.terrain.Landscape;

/** Makes the entities of a new world. */
final class Population {
    private static final int WILD_ANIMALS = 12;
    private static final Vector3dc UP = new Vector3d(0, 1, 0);

    private final World world;
    private final Pcg32 random = new Pcg32(3);
    private int villagers;

    Population(World world) {
        this.world = world;
    }

    void add(Spot spot) {
        Transform at = Transform.at(spot.place()).withYaw(spot.yaw());
        switch (spot.kind()) {
            case DOOR -> hangDoor(at);
            case LANTERN -> hangLantern(spot.place());
            case CAR ->
                    Ride.car(world, Transform.at(at.position().add(0, 0.9, 0)).withYaw(spot.yaw()));
            case BOAT ->
                    Ride.boat(
                            world, Transform.at(at.position().add(0, 0.4, 0)).withYaw(spot.yaw()));
            case VILLAGER -> {
                Villager who = Villager.RESIDENTS.get(villagers++ % Villager.RESIDENTS.size());
                addWanderer(at, Models.idOf(who), CharacterController.person(), 22, false);
            }
            case SHEEP -> addAnimal(at, Species.SHEEP, 10);
            default -> breakable(at, Models.idOf(spot.kind()));
        }
    }

    /** Scatters animals over the dry land around the start, and keeps them out of the houses. */
    void addWildlife(Landscape land, List<Spot> taken) {
        List<Species> wild =
                List.of(Species.RABBIT, Species.WHITE_RABBIT, Species.FOX, Species.FAWN);
        Vector3d start = land.spawn();
        for (int tries = 0, made = 0; tries < 10 * WILD_ANIMALS && made < WILD_ANIMALS; tries++) {
            double turn = random.nextDouble(2 * Math.PI);
            Vector3d at = new Vector3d(random.nextDouble(20, 45), 0, 0).rotateY(turn).add(start);
            at.y = land.heightAt(at.x, at.z) + 0.2;
            if (at.y > 1.5 && taken.stream().allMatch(spot -> spot.place().distance(at) > 7)) {
                addAnimal(Transform.at(at).withYaw(turn), wild.get(made++ % wild.size()), 12);
            }
        }
    }

    private void addAnimal(Transform at, Species species, double rangeMetres) {
        var body =
                CharacterController.builder()
                        .heightMetres(0.7)
                        .radiusMetres(0.25)
                        .massKg(20)
                        .build();
        addWanderer(at, Models.idOf(species), body, rangeMetres, true);
    }

    private void addWanderer(
            Transform at, String model, CharacterController body, double rangeMetres, boolean shy) {
        world.create(
                at,
                Models.lookOf(world, model),
                Gait.RESTING,
                body,
                NavAgent.of(NavProfile.of(body).withSwimming(false)),
                new Wanderer(at.position(), rangeMetres, shy));
    }

    private void hangDoor(Transform at) {
        Entity door = breakable(at, "door");
        Vector3d edge = at.transformPoint(-Furniture.DOOR_WIDTH / 2, 1, 0);
        world.create(
                Joint.toTerrain(world, door)
                        .hinge(edge, UP)
                        .withLimits(-1.6, 1.6)
                        .withSpring(10, 12)
                        .withBreakForce(30_000));
    }

    private void hangLantern(Vector3dc hook) {
        Entity lantern =
                breakable(
                        Transform.at(hook.sub(0, Furniture.LANTERN_METRES, 0, new Vector3d())),
                        "lantern");
        world.add(lantern, new PointLight(0xFFC488, 1.5f, 14));
        world.create(
                Joint.toTerrain(world, lantern).ball(hook).withFriction(0.3).withBreakForce(3000));
    }

    private Entity breakable(Transform at, String model) {
        VoxelObject look = Models.lookOf(world, model);
        return world.create(at, look, RigidBody.of(Collider.of(look.model())), new Breakable());
    }
}
