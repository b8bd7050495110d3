package org.ragnavoxel.nav;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.List;
import java.util.function.BooleanSupplier;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.joml.Vector3i;
import org.ragnavoxel.ecs.Entity;
import org.ragnavoxel.ecs.World;
import org.ragnavoxel.engine.Engine;
import org.ragnavoxel.engine.EngineSettings;
import org.ragnavoxel.liquid.LiquidPlugin;
import org.ragnavoxel.objects.Transform;
import org.ragnavoxel.physics.CharacterController;
import org.ragnavoxel.physics.Physics;
import org.ragnavoxel.physics.PhysicsPlugin;
import org.ragnavoxel.scene.VoxelScene;
import org.ragnavoxel.voxel.Material;
import org.ragnavoxel.voxel.Palette;
import org.ragnavoxel.world.VoxelWorld;

/** An engine with no renderer, whose steps do not depend on the speed of the workers. */
final class Level implements AutoCloseable {
    static final Palette PALETTE =
            Palette.of(
                    Material.of("stone", 0x888888),
                    Material.builder("water").kind(Material.Kind.LIQUID).density(1000).build(),
                    Material.builder("leaves").density(50).build(),
                    Material.builder("flood").kind(Material.Kind.LIQUID).flowing(true).build());
    static final int AIR = 0;
    static final int STONE = 1;
    static final int WATER = 2;
    static final int LEAVES = 3;
    static final double FLOOR = 4;
    static final double STEP = 1 / 60.0;
    static final NavProfile PERSON = NavProfile.person();
    static final NavProfile PLODDER = PERSON.withJumps(0, 0, 0);

    final Engine engine =
            new Engine(
                    EngineSettings.builder()
                            .settleTimeoutSeconds(120)
                            .plugins(
                                    all ->
                                            all.with(new PhysicsPlugin())
                                                    .with(new NavigationPlugin())
                                                    .with(new LiquidPlugin()))
                            .build());
    final World world;
    final Navigation navigation;
    final Physics physics;

    /** Starts with no terrain. */
    Level() {
        engine.start();
        world = engine.world();
        navigation = Navigation.of(world);
        physics = engine.resource(Physics.class);
        physics.configure(physics.config().withFracture(false));
    }

    /** Has a level floor of so many chunks. */
    static Level flat(int chunksX, int chunksZ) {
        var level = new Level();
        level.engine.terrain().set(new VoxelScene(PALETTE, chunksX, 1, chunksZ));
        level.box(0, 0, 0, 16 * chunksX, FLOOR, 16 * chunksZ, STONE);
        return level;
    }

    static Vector3d at(double x, double z) {
        return new Vector3d(x, FLOOR, z);
    }

    static List<NavPath.Move> movesOf(NavPath path) {
        return path.waypoints().stream().map(NavPath.Waypoint::move).distinct().sorted().toList();
    }

    VoxelWorld terrain() {
        return engine.terrain().current().orElseThrow();
    }

    void box(double x, double y, double z, double toX, double toY, double toZ, int id) {
        terrain().fillBox(voxel(x, y, z), voxel(toX, toY, toZ), id).join();
    }

    /**
     * Builds a wall of 4 m across the first chunk at an X of 8, with a gap from one Z to another.
     */
    void wall(double gapFrom, double gapTo, double gapHeight) {
        box(7.875, FLOOR, 0, 8.125, FLOOR + 4, 16, STONE);
        if (gapTo > gapFrom) {
            box(7.875, FLOOR, gapFrom, 8.125, FLOOR + gapHeight, gapTo, AIR);
        }
    }

    private static Vector3i voxel(double x, double y, double z) {
        return new Vector3i(
                (int) Math.round(64 * x), (int) Math.round(64 * y), (int) Math.round(64 * z));
    }

    NavPath path(NavProfile profile, Vector3dc from, Vector3dc to) {
        engine.awaitSettled();
        return navigation.findPath(profile, from, to).join();
    }

    Entity spawn(NavProfile profile, Vector3dc feet, Vector3dc goal) {
        var legs =
                CharacterController.builder()
                        .radiusMetres(profile.radiusMetres())
                        .heightMetres(profile.heightMetres())
                        .stepMetres(profile.stepMetres())
                        .maxSlopeRadians(profile.maxSlopeRadians())
                        .build();
        return world.create(Transform.at(feet), legs, NavAgent.of(profile).withGoal(goal));
    }

    Vector3d feet(Entity entity) {
        return world.get(entity, Transform.class).position();
    }

    void step() {
        engine.awaitSettled();
        engine.step(STEP);
    }

    void run(double seconds) {
        runUntil(seconds, () -> false);
    }

    /** Returns whether the condition has come true in time. */
    boolean runUntil(double seconds, BooleanSupplier done) {
        for (int steps = 0; steps < seconds / STEP; steps++) {
            step();
            if (done.getAsBoolean()) {
                return true;
            }
        }
        return false;
    }

    void assertArrives(Entity agent, double seconds) {
        runUntil(seconds, () -> navigation.statusOf(agent) == NavStatus.ARRIVED);
        assertEquals(
                NavStatus.ARRIVED,
                navigation.statusOf(agent),
                () -> "at " + feet(agent) + ", " + navigation.pathOf(agent));
        Vector3dc goal = world.get(agent, NavAgent.class).goal();
        assertTrue(goal == null || feet(agent).distance(goal) < 0.5, () -> "at " + feet(agent));
    }

    @Override
    public void close() {
        engine.close();
    }
}
