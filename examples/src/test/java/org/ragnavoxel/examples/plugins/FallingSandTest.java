package org.ragnavoxel.examples.plugins;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.Set;
import org.joml.Vector3d;
import org.joml.Vector3i;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.ragnavoxel.app.Application;
import org.ragnavoxel.app.ApplicationSettings;
import org.ragnavoxel.engine.Engine;
import org.ragnavoxel.engine.EngineSettings;
import org.ragnavoxel.examples.Plain;
import org.ragnavoxel.physics.Debris;
import org.ragnavoxel.physics.Physics;
import org.ragnavoxel.physics.PhysicsPlugin;
import org.ragnavoxel.render.Quality;
import org.ragnavoxel.scene.VoxelScene;
import org.ragnavoxel.streaming.ChunkStreamer;
import org.ragnavoxel.streaming.StreamingConfig;
import org.ragnavoxel.voxel.Material;
import org.ragnavoxel.voxel.Palette;
import org.ragnavoxel.world.Cause;
import org.ragnavoxel.world.VoxelWorld;

/** One plugin in every kind of world. The sand starts on the corner of four chunks. */
class FallingSandTest {
    private static final Palette PALETTE =
            Palette.of(Material.of("stone", 0x808080), Material.of("sand", 0xE0C060));
    private static final int STONE = 1;
    private static final int SAND = 2;
    private static final int GROUND = 256;
    private static final int MIDDLE = 1024;
    private static final int GRAINS = 8 * 8 * 8;
    private static final int MOST_STEPS = 400;
    private static final StreamingConfig NEAR =
            StreamingConfig.builder().rings(8, 8, 8, 8).viewDistanceMetres(8).build();

    private final FallingSand plugin = new FallingSand("sand");

    @ParameterizedTest
    @ValueSource(strings = {"scene", "streamer"})
    void itFallsInAnApplication(String kind) {
        var settings =
                ApplicationSettings.builder()
                        .headless(true)
                        .size(16, 9)
                        .quality(Quality.LOW)
                        .plugins(all -> all.with(plugin));
        try (var game = new Application(settings.build())) {
            game.start();
            game.camera().setPosition(16, 6, 17);
            if (kind.equals("scene")) {
                game.show(paved());
            } else {
                game.stream(new Plain(PALETTE), NEAR);
            }
            assertTrue(game.awaitSettled());
            assertFallsIntoAHeap(game.world().resource(Engine.class));
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"scene", "streamer"})
    void itFallsOnAServer(String kind) {
        try (Engine server = server()) {
            if (kind.equals("scene")) {
                server.terrain().set(paved());
            } else {
                stream(server).addFocus(new Vector3d(16, 5, 16));
            }
            assertTrue(server.awaitSettled());
            assertFallsIntoAHeap(server);
        }
    }

    @Test
    void itFallsBesidePhysicsAndLeavesNoDebris() {
        try (Engine server = server()) {
            VoxelWorld world = server.terrain().set(paved());
            drop(world, GROUND + 70);
            server.resource(Physics.class);
            rest(server);
            assertEquals(0, server.world().query(Debris.class).count());
            assertEquals(GRAINS, grains(world, GROUND, GROUND + 10));
        }
    }

    @Test
    void sandFarFromEveryFocusWaitsForOne() {
        try (Engine server = server()) {
            ChunkStreamer streamer = stream(server);
            drop(streamer, GROUND + 20);
            assertTrue(server.awaitSettled());
            rest(server);
            streamer.addFocus(new Vector3d(16, 5, 16));
            assertTrue(server.awaitSettled());
            rest(server);
            assertEquals(GRAINS, grains(streamer, GROUND, GROUND + 10));
        }
    }

    @Test
    void aScenesFloorHoldsItAndAWorldWithoutItIsLeftAlone() {
        try (Engine server = server()) {
            VoxelWorld bare = server.terrain().set(new VoxelScene(PALETTE, 2, 1, 2));
            drop(bare, 5);
            rest(server);
            assertEquals(GRAINS, grains(bare, 0, 10));

            drop(bare, 50);
            var other = Palette.of(Material.of("ice", 0), Material.of("snow", 0));
            VoxelWorld cold = server.terrain().set(new VoxelScene(other, 2, 1, 2));
            drop(cold, 50);
            rest(server);
            assertEquals(GRAINS, grains(cold, 50, 58));
        }
    }

    @Test
    void aReplicaFollowsItFromBytes() {
        try (Engine server = server();
                VoxelScene replica = paved()) {
            VoxelWorld world = server.terrain().set(paved());
            var causes = new HashSet<Cause>();
            replica.subscribe(changes -> causes.add(changes.cause()));
            world.subscribe(changes -> replica.apply(changes.toBytes()));
            drop(world, GROUND + 10);
            rest(server);
            assertEquals(GRAINS, grains(replica, GROUND, GROUND + 10));
            assertEquals(Set.of(Cause.EDIT, Cause.flow("falling sand")), causes);
        }
    }

    @Test
    void thePluginIsShort() throws IOException {
        Path source = Path.of("src/main/java/org/ragnavoxel/examples/plugins/FallingSand.java");
        assertTrue(Files.readAllLines(source).size() < 100);
    }

    private static void assertFallsIntoAHeap(Engine engine) {
        VoxelWorld world = engine.terrain().current().orElseThrow();
        world.checkpoint();
        drop(world, GROUND + 70);
        for (int step = 0; step < 30; step++) {
            engine.step(1.0 / 60);
        }
        assertEquals(GRAINS, grains(world, GROUND + 40, GROUND + 48), "a voxel a step");

        rest(engine);
        assertEquals(GRAINS, grains(world, GROUND, GROUND + 10));
        assertTrue(grains(world, GROUND, GROUND + 1) > 2 * 8 * 8, "the heap has spread");

        world.checkpoint();
        world.fillBox(corner(-12, GROUND - 8), corner(12, GROUND), Palette.AIR);
        rest(engine);
        assertEquals(GRAINS, grains(world, GROUND - 8, GROUND + 2), "it runs into a hole");

        assertTrue(world.undo(), "the hole");
        assertTrue(world.undo(), "the sand");
        rest(engine);
        assertEquals(0, grains(world, GROUND - 8, GROUND + 80), "its fall is undone with it");
    }

    /** Steps until a step changes nothing. */
    private static void rest(Engine engine) {
        VoxelWorld world = engine.terrain().current().orElseThrow();
        long before = -1;
        for (int step = 0; step < MOST_STEPS && world.version() != before; step++) {
            before = world.version();
            engine.step(1.0 / 60);
            engine.awaitSettled();
        }
        assertEquals(before, world.version());
    }

    private static void drop(VoxelWorld world, int y) {
        world.fillBox(corner(-4, y), corner(4, y + 8), SAND);
    }

    private static int grains(VoxelWorld world, int minY, int maxY) {
        int count = 0;
        for (int y = minY; y < maxY; y++) {
            for (int i = 0; i < 64 * 64; i++) {
                count +=
                        world.voxelAt(MIDDLE - 32 + i % 64, y, MIDDLE - 32 + i / 64) == SAND
                                ? 1
                                : 0;
            }
        }
        return count;
    }

    private static Vector3i corner(int across, int y) {
        return new Vector3i(MIDDLE + across, y, MIDDLE + across);
    }

    private static VoxelScene paved() {
        var scene = new VoxelScene(PALETTE, 2, 1, 2);
        scene.fillBox(new Vector3i(), new Vector3i(2048, GROUND, 2048), STONE);
        return scene;
    }

    private static ChunkStreamer stream(Engine server) {
        return server.terrain().set(new ChunkStreamer(new Plain(PALETTE), NEAR));
    }

    private Engine server() {
        var server =
                new Engine(
                        EngineSettings.builder()
                                .plugins(all -> all.with(new PhysicsPlugin(), plugin))
                                .build());
        server.start();
        return server;
    }
}
