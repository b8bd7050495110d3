package org.ragnavoxel.examples.village;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.EnumSet;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.function.BooleanSupplier;
import java.util.stream.Stream;
import org.joml.Vector3d;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;
import org.ragnavoxel.destruction.Breakable;
import org.ragnavoxel.ecs.Entity;
import org.ragnavoxel.ecs.World;
import org.ragnavoxel.engine.Engine;
import org.ragnavoxel.engine.EngineSettings;
import org.ragnavoxel.examples.valley.Valley;
import org.ragnavoxel.examples.valley.Village;
import org.ragnavoxel.liquid.LiquidPlugin;
import org.ragnavoxel.nav.NavAgent;
import org.ragnavoxel.nav.NavigationPlugin;
import org.ragnavoxel.objects.Transform;
import org.ragnavoxel.physics.Joint;
import org.ragnavoxel.physics.Physics;
import org.ragnavoxel.physics.PhysicsPlugin;
import org.ragnavoxel.physics.VehicleControls;
import org.ragnavoxel.streaming.ChunkStreamer;
import org.ragnavoxel.streaming.StreamingConfig;
import org.ragnavoxel.voxel.Palette;
import org.ragnavoxel.voxel.chunks.ChunkStore;
import org.ragnavoxel.voxel.primitives.Primitive;
import org.ragnavoxel.world.VoxelWorld;

/** One village on a server, which is lived in, then wrecked, and then opened again. */
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class VillageTest {
    private static final Valley VALLEY = Valley.withVillage(1);
    private static final Village PLAN = VALLEY.village().orElseThrow();
    private static final double STEP = 1 / 30.0;

    private static final ChunkStore STORE = ChunkStore.inMemory();
    private static Engine server;
    private static World world;

    @BeforeAll
    static void open() {
        server =
                new Engine(
                        EngineSettings.builder()
                                .fixedStepSeconds(STEP)
                                .plugins(
                                        all ->
                                                all.with(new LiquidPlugin())
                                                        .with(new PhysicsPlugin())
                                                        .with(new NavigationPlugin())
                                                        .with(new VillagePlugin()))
                                .build()) {
                    @Override
                    protected void onStart() {
                        var rings = StreamingConfig.builder().rings(70, 72, 74, 76).build();
                        var streamer = new ChunkStreamer(VALLEY, rings, STORE);
                        terrain().set(streamer);
                        var _ = streamer.addFocus(PLAN.square().add(0, 0, -10));
                        streamer.keepEntitiesOf(world());
                        VillagePlugin.populate(world());
                    }
                };
        server.start();
        server.awaitSettled();
        world = server.world();
    }

    @AfterAll
    static void close() {
        server.close();
    }

    @Test
    @Order(1)
    void thingsStayWhereTheyWerePutAndAllWhoLiveThereStroll() {
        Map<Entity, Vector3d> things = placesOf(Breakable.class);
        Map<Entity, Vector3d> rides = placesOf(Ride.class);
        Map<Entity, Vector3d> wanderers = placesOf(Wanderer.class);
        long joints = world.query(Joint.class).count();
        run(1.5);
        things.forEach(
                (thing, at) -> assertEquals(0, placeOf(thing).distance(at), 0.1, at::toString));
        rides.forEach((ride, at) -> assertEquals(0, placeOf(ride).distance(at), 0.5, at::toString));
        until(
                40,
                () -> {
                    wanderers
                            .entrySet()
                            .removeIf(
                                    start ->
                                            placeOf(start.getKey()).distance(start.getValue())
                                                    > 1.5);
                    return wanderers.isEmpty();
                });
        assertEquals(joints, world.query(Joint.class).count());
        assertEquals(Set.of(), done());
    }

    @Test
    @Order(2)
    void aVillagerGoesThroughADoorAndUpTheStairs() {
        Entity villager =
                world.query(Wanderer.class).entities().stream()
                        .filter(
                                each ->
                                        world.get(each, Wanderer.class).home().distance(184, 4, -3)
                                                < 1)
                        .findFirst()
                        .orElseThrow();
        Wanderer role = world.get(villager, Wanderer.class);
        world.remove(villager, Wanderer.class);
        var upstairs = new Vector3d(203.5, 6.75, 2);
        world.set(villager, world.get(villager, NavAgent.class).withGoal(upstairs).withSpeed(4));
        until(25, () -> placeOf(villager).distance(upstairs) < 0.7);
        world.add(villager, role);
    }

    @Test
    @Order(3)
    void theBoatAndTheCarDrive() {
        Map<Entity, Vector3d> rides = placesOf(Ride.class);
        assertEquals(2, rides.size());
        rides.keySet().forEach(ride -> world.add(ride, VehicleControls.of(1, 0)));
        run(2);
        rides.forEach(
                (ride, at) ->
                        assertTrue(placeOf(ride).distance(at) > 3, at + " to " + placeOf(ride)));
        rides.keySet().forEach(ride -> world.add(ride, VehicleControls.IDLE.withBrake(1)));
    }

    @Test
    @Order(4)
    void eachJobCanBeDoneAsItsHintSays() {
        Physics physics = server.resource(Physics.class);
        physics.carve(PLAN.pool().add(0, 0.3, 4), 1.8);
        physics.blast(PLAN.pond().add(-5.75, 0, 0), 2);
        until(20, () -> done().size() == 2);
        assertEquals(Set.of(Job.CAVE, Job.DAM), done());
        physics.blast(PLAN.bridge().add(0, -1, 4.5), 3);
        physics.blast(PLAN.bridge().add(0, -1, -4.5), 3);
        var notch =
                Primitive.box(
                        PLAN.tower().add(0, 1.5, 0.75), new Vector3d(3, 1.5, 2.5), Palette.AIR);
        server.resource(VoxelWorld.class).stamp(notch).join();
        until(10, () -> done().size() == Job.values().length);
    }

    @Test
    @Order(5)
    void allIsThereAfterARestart() {
        Set<Vector3d> wanderers = Set.copyOf(placesOf(Wanderer.class).values());
        long things = world.query(Breakable.class).count();
        long joints = world.query(Joint.class).count();
        close();
        open();
        assertEquals(wanderers, Set.copyOf(placesOf(Wanderer.class).values()));
        assertEquals(things, world.query(Breakable.class).count());
        assertEquals(joints, world.query(Joint.class).count());
        assertEquals(2, world.query(Ride.class).count());
        assertEquals(EnumSet.allOf(Job.class), done());
    }

    private static Set<Job> done() {
        return Set.copyOf(
                Stream.of(Job.values()).filter(world.resource(Jobs.class)::isDone).toList());
    }

    private static Map<Entity, Vector3d> placesOf(Class<?> component) {
        Map<Entity, Vector3d> places = new HashMap<>();
        world.query(component).entities().forEach(each -> places.put(each, placeOf(each)));
        assertFalse(places.isEmpty());
        return places;
    }

    private static Vector3d placeOf(Entity entity) {
        return world.get(entity, Transform.class).position();
    }

    private static void run(double seconds) {
        for (int step = 0; step < seconds / STEP; step++) {
            server.awaitSettled();
            server.step(STEP);
        }
    }

    private static void until(int mostSeconds, BooleanSupplier condition) {
        int halves = 0;
        for (; !condition.getAsBoolean(); halves++) {
            assertTrue(halves < 2 * mostSeconds, () -> "Done: " + done());
            run(0.5);
        }
    }
}
