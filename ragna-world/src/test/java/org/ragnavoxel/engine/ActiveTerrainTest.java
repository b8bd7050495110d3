package org.ragnavoxel.engine;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertSame;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.sun.management.ThreadMXBean;
import java.io.UncheckedIOException;
import java.lang.management.ManagementFactory;
import java.util.ArrayList;
import java.util.List;
import org.joml.Vector3d;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.ragnavoxel.ecs.Entity;
import org.ragnavoxel.objects.Transform;
import org.ragnavoxel.physics.CharacterController;
import org.ragnavoxel.physics.Collider;
import org.ragnavoxel.physics.Physics;
import org.ragnavoxel.physics.PhysicsPlugin;
import org.ragnavoxel.physics.RigidBody;
import org.ragnavoxel.scene.VoxelScene;
import org.ragnavoxel.streaming.ChunkStreamer;
import org.ragnavoxel.streaming.FakeDisk;
import org.ragnavoxel.streaming.StreamingConfig;
import org.ragnavoxel.testing.Floor;
import org.ragnavoxel.voxel.Material;
import org.ragnavoxel.voxel.Palette;
import org.ragnavoxel.voxel.primitives.Primitive;
import org.ragnavoxel.world.VoxelWorld;

/** The terrain of an engine that has no window. */
class ActiveTerrainTest {
    private static final Palette PALETTE = Palette.of(Material.of("rock", 0x808080));
    private static final StreamingConfig NEAR =
            StreamingConfig.builder().rings(8, 8, 8, 8).saveSeconds(3600).build();

    private final class Diary implements Plugin, TerrainListener {
        @Override
        public void install(PluginContext context) {
            context.require(ActiveTerrain.class).subscribe(this);
            context.onClose(() -> log.add("plugin closed"));
        }

        @Override
        public void opened(VoxelWorld terrain) {
            assertSame(terrain, engine.world().resource(VoxelWorld.class));
            assertSame(terrain, engine.world().resource(terrain.getClass()));
            note("opened", terrain);
        }

        @Override
        public void saving(VoxelWorld terrain) {
            terrain.setVoxel(5, 5, 5, Palette.AIR);
            note("saving", terrain);
        }

        @Override
        public void closed(VoxelWorld terrain) {
            assertTrue(terrain.isClosed());
            assertTrue(engine.world().tryResource(VoxelWorld.class).isEmpty());
            assertTrue(engine.world().tryResource(terrain.getClass()).isEmpty());
            note("closed", terrain);
        }

        private void note(String what, VoxelWorld terrain) {
            log.add(what + " " + (terrain.limits().isPresent() ? "scene" : "streamer"));
        }
    }

    private final List<String> log = new ArrayList<>();
    private final FakeDisk store = new FakeDisk(true);

    @AutoClose
    private final Engine engine =
            new Engine(
                    EngineSettings.builder()
                            .plugins(all -> all.with(new PhysicsPlugin(), new Diary()))
                            .build());

    @BeforeEach
    void start() {
        engine.start();
    }

    @Test
    void pluginsHearEachTerrainAndWhatTheyWriteLastIsSaved() {
        VoxelScene scene = engine.terrain().set(new VoxelScene(PALETTE, 1, 1, 1));
        engine.terrain().set(scene);
        stream();
        engine.close();
        assertEquals(
                "opened scene, saving scene, closed scene, opened streamer, saving streamer, closed streamer, plugin closed",
                String.join(", ", log));
        assertEquals(1, store.chunks().size());
        assertTrue(store.closed);
    }

    @Test
    void aListenerThatThrowsKeepsTheTerrainButNotPastTheEnd() {
        var failure = new ArithmeticException();
        ChunkStreamer streamer = stream();
        engine.terrain()
                .subscribe(
                        new TerrainListener() {
                            @Override
                            public void opened(VoxelWorld terrain) {
                                assertSame(streamer, terrain);
                            }

                            @Override
                            public void saving(VoxelWorld terrain) {
                                throw failure;
                            }
                        });
        assertSame(failure, assertThrows(ArithmeticException.class, engine.terrain()::clear));
        assertFalse(streamer.isClosed());
        assertSame(failure, assertThrows(ArithmeticException.class, engine::close));
        assertTrue(streamer.isClosed() && store.closed);
        assertEquals(1, store.chunks().size());
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void theNewestListenerSavesFirstHoweverTheTerrainEnds(boolean withEngine) {
        stream();
        whenSaving(() -> log.add("newest"));
        if (withEngine) {
            engine.close();
        } else {
            engine.terrain().clear();
        }
        assertEquals(List.of("newest", "saving streamer"), log.subList(1, 3));
    }

    @Test
    void aListenerCannotChangeTheTerrainThatOthersHaveYetToHearOf() {
        Runnable clear = () -> assertThrows(IllegalStateException.class, engine.terrain()::clear);
        engine.terrain().subscribe(_ -> clear.run());
        whenSaving(clear);
        stream();
        engine.terrain().clear();
        assertEquals(List.of("opened streamer", "saving streamer", "closed streamer"), log);
    }

    @ParameterizedTest
    @ValueSource(strings = {"clear", "flush", "settle", "frames"})
    void theCallbackOfAStampMayReplaceTheTerrainUnderThePhysics(String finisher) {
        var menu = new VoxelScene(PALETTE, 1, 1, 1);
        Physics physics = engine.resource(Physics.class);
        ChunkStreamer streamer = stream();
        var shown =
                streamer.stamp(Primitive.sphere(new Vector3d(100, 2, 100), 1, Palette.AIR))
                        .thenRun(() -> engine.terrain().set(menu));
        assertFalse(shown.isDone());
        switch (finisher) {
            case "clear" -> engine.terrain().clear();
            case "flush" -> physics.flushDebris();
            case "settle" -> assertTrue(engine.awaitSettled());
            default -> {}
        }
        do {
            assertTrue(engine.step(1.0 / 60));
        } while (!shown.isDone());
        shown.join();
        assertTrue(streamer.isClosed() && store.closed);
        assertEquals(finisher.equals("clear"), menu.isClosed());
    }

    @Test
    void aSaveThatFailsKeepsTheTerrain() {
        ChunkStreamer streamer = stream();
        store.full = true;
        assertThrows(UncheckedIOException.class, engine.terrain()::clear);
        assertSame(streamer, engine.terrain().current().orElseThrow());
        store.full = false;
    }

    @Test
    void aTerrainThatTheGameClosedItselfCanBeReplaced() {
        engine.terrain().set(new VoxelScene(PALETTE, 1, 1, 1)).close();
        stream();
        assertTrue(engine.frame(0.1));
    }

    @Test
    void aBodyLandsOnAServersStreamedGround() {
        stream().addFocus(new Vector3d(4, 3, 4));
        Entity ball =
                engine.world().create(Transform.at(4, 3, 4), RigidBody.of(Collider.sphere(0.5)));
        for (int step = 0; step < 90; step++) {
            assertTrue(engine.awaitSettled() && engine.step(1.0 / 60));
        }
        assertEquals(2.5, engine.world().get(ball, Transform.class).y(), 0.03);
    }

    @Test
    void settlingEndsTheStepUnderWayThoughNothingElseIsLeft() {
        RigidBody ball = RigidBody.of(Collider.sphere(0.5));
        engine.world().create(Transform.at(0, 0, 0), ball);
        assertTrue(engine.step(1.0 / 60) && engine.awaitSettled());
        double before = ball.velocity().y;
        assertTrue(engine.step(1.0 / 60));
        assertTrue(engine.resource(Physics.class).settled());
        assertEquals(before, ball.velocity().y);
        assertTrue(engine.awaitSettled());
        assertEquals(before - 9.81 / 60, ball.velocity().y, 1e-4);
    }

    @Test
    void anIdleFrameAllocatesLittleEvenBeforeItIsCompiled() {
        stream().addFocus(new Vector3d(4, 3, 4));
        engine.world().create(Transform.at(4, 2.1, 4), CharacterController.person());
        for (int step = 0; step < 30; step++) {
            assertTrue(engine.awaitSettled() && engine.step(1.0 / 60));
        }
        var threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
        long least = Long.MAX_VALUE;
        for (int step = 0; step < 30; step++) {
            long before = threads.getCurrentThreadAllocatedBytes();
            engine.step(1.0 / 60);
            least = Math.min(least, threads.getCurrentThreadAllocatedBytes() - before);
        }
        assertTrue(least < 4096, least + " bytes");
    }

    private void whenSaving(Runnable action) {
        engine.terrain()
                .subscribe(
                        new TerrainListener() {
                            @Override
                            public void opened(VoxelWorld terrain) {}

                            @Override
                            public void saving(VoxelWorld terrain) {
                                action.run();
                            }
                        });
    }

    private ChunkStreamer stream() {
        return engine.terrain()
                .open(store, it -> new ChunkStreamer(new Floor(PALETTE, 2), NEAR, it));
    }
}
