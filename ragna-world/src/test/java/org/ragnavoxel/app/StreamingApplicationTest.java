package org.ragnavoxel.app;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertSame;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import org.joml.Vector3d;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.ragnavoxel.ecs.Entity;
import org.ragnavoxel.input.MouseButton;
import org.ragnavoxel.objects.Transform;
import org.ragnavoxel.physics.Collider;
import org.ragnavoxel.physics.RigidBody;
import org.ragnavoxel.scene.VoxelScene;
import org.ragnavoxel.streaming.ChunkStreamer;
import org.ragnavoxel.streaming.StreamingConfig;
import org.ragnavoxel.terrain.HeightBand;
import org.ragnavoxel.terrain.ReferenceWorld;
import org.ragnavoxel.terrain.TerrainException;
import org.ragnavoxel.terrain.TerrainSource;
import org.ragnavoxel.voxel.Layers;
import org.ragnavoxel.voxel.Palette;
import org.ragnavoxel.voxel.Region;
import org.ragnavoxel.voxel.VolumeBuilder;

class StreamingApplicationTest {
    private static final StreamingConfig NEAR =
            StreamingConfig.builder().rings(4, 8, 16, 32).viewDistanceMetres(32).build();

    @AutoClose private RecordingApplication app = new RecordingApplication();

    @Test
    void awaitSettledStreamsWithoutHooksOrDrawingAndCloseTakesTheTerrainAway() {
        app.start();
        ChunkStreamer streamer = app.stream(new Plain(() -> {}), NEAR);
        app.camera().setPosition(1_000_000, 2, 0);
        assertTrue(app.awaitSettled());
        assertTrue(streamer.settled());
        assertEquals(Set.of("start", "upload"), Set.copyOf(app.backend.log));
        assertEquals(1_000_000, app.renderer().origin().x());
        assertFalse(app.backend.shown.isEmpty());
        assertSame(streamer, app.world().resource(ChunkStreamer.class));
        app.close();
        assertEquals(Set.of(), app.backend.shown);
    }

    @Test
    void aSceneIsDrawnAndCarriesBodiesUntilOtherTerrainTakesItsPlace() {
        app.start();
        var scene = new VoxelScene(ReferenceWorld.PALETTE, 1, 1, 1);
        scene.fillHeights((x, _) -> x < 8 ? 1 : 2, Layers.of(1));
        app.show(scene);
        app.camera().setPosition(4, 30, 4);
        assertTrue(app.awaitSettled());
        assertFalse(app.backend.shown.isEmpty());
        assertSame(scene, app.scene());
        assertThrows(IllegalStateException.class, app::streamer);
        assertThrows(
                CompletionException.class,
                () ->
                        CompletableFuture.runAsync(
                                        () -> scene.setVoxel(0, 0, 0, 0),
                                        Thread.ofPlatform()::start)
                                .join());

        Entity ball =
                app.world().create(Transform.at(4, 1.8, 4), RigidBody.of(Collider.sphere(0.5)));
        for (int frame = 0; frame < 100; frame++) {
            app.step(0.01);
            app.awaitSettled();
        }
        assertEquals(1.5, app.world().get(ball, Transform.class).y(), 0.03);

        ChunkStreamer streamer = app.stream(new Plain(() -> {}), NEAR);
        assertThrows(IllegalStateException.class, () -> scene.voxelAt(0, 0, 0));
        assertThrows(IllegalStateException.class, app::scene);
        assertTrue(app.awaitSettled());
        assertSame(streamer, app.streamer());
        assertEquals(
                3,
                app.physics()
                        .raycast(new Vector3d(1, 2, 1), new Vector3d(0, -1, 0), 9)
                        .orElseThrow()
                        .distance());

        app.closeTerrain();
        assertThrows(IllegalStateException.class, streamer::settled);
        assertTrue(app.frame(0.01));
        assertEquals(Set.of(), app.backend.shown);
    }

    @Test
    void thePointerPicksUnlessItIsCaptured() {
        app.start();
        app.camera().setFieldOfView(Math.PI / 2);
        app.input().sink().mouseAt(50, 18);
        app.input().sink().click(MouseButton.LEFT);
        app.hooks.put("update", () -> assertTrue(app.input().pressed(MouseButton.LEFT)));
        app.frame(0);
        assertTrue(app.pointerDirection().equals(new Vector3d(1, 0, -1).normalize(), 1e-9));
        app.input().setMouseCaptured(true);
        assertEquals(app.camera().forward(), app.pointerDirection());
    }

    @Test
    void awaitSettledGivesUpWhenTheWindowIsClosed() {
        app.start();
        app.stream(new Plain(() -> {}), NEAR);
        app.backend.closeRequested = true;
        assertFalse(app.awaitSettled());
    }

    @Test
    void aFrameLimitDrawsSettledTerrain() {
        app = new RecordingApplication(app.settings(), Map.of("ragna.frames", "1"));
        app.hooks.put("start", () -> app.stream(new Plain(() -> {}), NEAR));
        app.run();
        assertTrue(app.backend.shownInLastFrame > 0);
    }

    @ParameterizedTest
    @ValueSource(strings = {"frames", "hook", "host"})
    void aWorkersFailureReachesTheCallerAfterEverythingIsClosed(String where) {
        var failure = new ArithmeticException();
        var broken =
                new Plain(
                        () -> {
                            throw failure;
                        });
        app.start();
        ChunkStreamer streamer = app.stream(broken, NEAR);
        if (where.equals("hook")) {
            app.hooks.put("update", app::awaitSettled);
        }
        var thrown =
                assertThrows(
                        TerrainException.class,
                        () -> {
                            while (where.equals("host") ? app.awaitSettled() : app.frame()) {
                                streamer.awaitWork();
                            }
                        });
        assertSame(failure, thrown.getCause());
        assertTrue(app.log().endsWith("stop close"));
        assertThrows(IllegalStateException.class, streamer::settled);
    }

    private record Plain(Palette palette, Runnable beforeGenerating) implements TerrainSource {
        Plain(Runnable beforeGenerating) {
            this(new ReferenceWorld(1).palette(), beforeGenerating);
        }

        @Override
        public void generate(VolumeBuilder out) {
            beforeGenerating.run();
            out.fillBelow(-1, 1);
        }

        @Override
        public HeightBand columnBand(Region columns) {
            return new HeightBand(-2, 0);
        }
    }
}
