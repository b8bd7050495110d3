package org.ragnavoxel.app;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertSame;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.ragnavoxel.streaming.ChunkStreamer;
import org.ragnavoxel.streaming.StreamingConfig;
import org.ragnavoxel.terrain.HeightBand;
import org.ragnavoxel.terrain.ReferenceWorld;
import org.ragnavoxel.terrain.TerrainException;
import org.ragnavoxel.terrain.TerrainSource;
import org.ragnavoxel.voxel.Palette;
import org.ragnavoxel.voxel.Region;
import org.ragnavoxel.voxel.VolumeBuilder;

class StreamingApplicationTest {
    private static final StreamingConfig NEAR =
            StreamingConfig.builder().rings(4, 8, 16, 32).viewDistanceMetres(32).build();

    private RecordingApplication app = new RecordingApplication();

    @AfterEach
    void close() {
        app.close();
    }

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
        assertThrows(IllegalStateException.class, () -> app.stream(new Plain(() -> {})));
        app.close();
        assertEquals(Set.of(), app.backend.shown);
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
