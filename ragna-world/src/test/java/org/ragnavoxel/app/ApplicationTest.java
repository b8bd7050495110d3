package org.ragnavoxel.app;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertSame;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.ragnavoxel.testing.Refusals.assertBadArgument;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import javax.imageio.ImageIO;
import org.joml.Vector3i;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.function.Executable;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.ragnavoxel.ecs.Stage;
import org.ragnavoxel.ecs.Subscription;
import org.ragnavoxel.ecs.World;
import org.ragnavoxel.input.Input;
import org.ragnavoxel.input.Key;
import org.ragnavoxel.render.GraphicsException;
import org.ragnavoxel.render.Quality;
import org.ragnavoxel.render.internal.BackendProvider.Request;

class ApplicationTest {
    private final RecordingApplication app = new RecordingApplication();

    @AfterEach
    void close() {
        app.close();
    }

    @Test
    void hooksAndSystemsRunInTheDocumentedOrder() {
        app.fixedSystems().add("a", Stage.UPDATE, (_, dt) -> app.backend.log.add("fixed:" + dt));
        app.frameSystems().add("b", Stage.UPDATE, (_, dt) -> app.backend.log.add("frame:" + dt));
        app.start();
        assertTrue(app.frame(0.025));
        assertEquals(0.5, app.interpolation(), 1e-9);
        assertTrue(app.step(0.001));
        app.close();
        app.close();
        assertEquals(
                "start fixed fixed:0.01 fixed fixed:0.01 update frame:0.025 draw"
                        + " update frame:0.001 upload stop close",
                app.log());
    }

    @Test
    void aPauseRunsFramesButNoStepsAndKeepsItsPressesFromThem() {
        app.hooks.put("fixed", () -> assertFalse(app.input().pressed(Key.SPACE)));
        app.start();
        app.setPaused(true);
        app.input().sink().key(Key.SPACE, true);
        app.frame(0.05);
        assertEquals(0.05f, app.lastSeconds);
        app.setPaused(false);
        app.frame(0.01);
        assertEquals("start update draw fixed update draw", app.log());
    }

    @Test
    void timePastTheCapIsDroppedAndFractionsAddUp() {
        app.start();
        app.frame(10);
        assertEquals(5, Collections.frequency(app.backend.log, "fixed"));
        for (int i = 0; i < 3000; i++) {
            app.frame(0.01 / 3);
        }
        assertEquals(1005, Collections.frequency(app.backend.log, "fixed"));
    }

    @Test
    void aFrameLastsAsLongAsTheClockSaysWithoutTheStartOrALongGap() {
        app.hooks.put("start", () -> app.clock.now += 9_000_000_000L);
        app.start();
        app.clock.now += 20_000_000;
        app.frame();
        assertEquals(0.02f, app.lastSeconds);
        app.clock.now += 60_000_000_000L;
        app.frame();
        assertEquals(0.25f, app.lastSeconds);
    }

    @Test
    void aMinimisedWindowRunsAtSixtyFramesASecond() {
        app.start();
        app.backend.minimised = true;
        long before = app.clock.now;
        for (int i = 0; i < 60; i++) {
            app.frame();
        }
        assertEquals(1e9, (double) (app.clock.now - before), 100);
    }

    @Test
    void runEndsWhenTheWindowIsClosed() {
        app.hooks.put("update", () -> app.backend.closeRequested = true);
        app.run();
        assertEquals("start update draw update draw stop close", app.log());
    }

    @Test
    void anotherThreadMayRequestAStopButNotRunAFrame() {
        app.start();
        CompletableFuture.runAsync(
                        () -> {
                            assertRefused("belongs to the thread", app::frame);
                            assertRefused("belongs to the thread", app::close);
                            app.requestStop();
                        },
                        task -> new Thread(task).start())
                .join();
        assertFalse(app.frame());
    }

    @ParameterizedTest
    @CsvSource({
        "start, start close",
        "fixed, start fixed stop close",
        "update, start fixed update stop close",
        "stop, start fixed update draw stop close"
    })
    void aFailingHookReachesTheCallerAfterEverythingIsClosed(String hook, String log) {
        var failure = new StackOverflowError();
        var worlds = new ArrayList<World>();
        app.hooks.put("start", () -> worlds.add(app.world()));
        app.hooks.put("update", app::requestStop);
        app.hooks.put(
                hook,
                () -> {
                    worlds.add(app.world());
                    throw failure;
                });
        Executable host =
                () -> {
                    app.start();
                    app.frame(0.01);
                    app.close();
                };
        assertSame(failure, assertThrows(Error.class, host));
        assertEquals(log, app.log());
        assertThrows(IllegalStateException.class, () -> worlds.getFirst().create());
    }

    @Test
    void aFailureWhileStoppingDoesNotHideTheFirst() {
        app.hooks.put("update", () -> Integer.parseInt("first"));
        app.hooks.put("stop", () -> Integer.parseInt("second"));
        var thrown = assertThrows(NumberFormatException.class, app::run);
        assertTrue(thrown.getMessage().contains("first"));
        assertTrue(thrown.getSuppressed()[0].getMessage().contains("second"));
        assertTrue(app.backend.closed);
    }

    @Test
    void misuseNamesItsCause() {
        assertRefused("has not started", app::renderer);
        assertRefused("has not started", app::frame);
        app.hooks.put("update", () -> assertRefused("requestStop()", app::close));
        app.hooks.put("fixed", () -> assertRefused("cannot run a frame", app::frame));
        app.start();
        app.frame(0.01);
        assertRefused("only once", app::start);
        assertThrows(IllegalArgumentException.class, () -> app.frame(Double.NaN));
        assertThrows(IllegalArgumentException.class, () -> app.step(-1));
        app.close();
        assertRefused("is closed", app::frame);
        assertRefused("is closed", app::world);
    }

    @Test
    void withNoBackEndTheMessageNamesTheDependency() {
        var thrown = assertThrows(GraphicsException.class, () -> new Application() {}.run());
        assertTrue(thrown.getMessage().contains("org.ragnavoxel:ragna-render-vulkan"));
    }

    @Test
    void aFixedSystemSeesTheWindowsPressOnceThroughTheWorld() {
        var presses = new ArrayList<Boolean>();
        app.fixedSystems()
                .add(
                        "jump",
                        Stage.UPDATE,
                        (world, _) -> presses.add(world.resource(Input.class).pressed(Key.SPACE)));
        app.start();
        app.backend.nextEvents = sink -> sink.key(Key.SPACE, true);
        app.frame(0.001);
        app.frame(0.001);
        app.frame(0.03);
        assertEquals(List.of(true, false, false), presses);
    }

    @Test
    void theOriginMovesToACamera512MetresAwayBeforeListenersHear() {
        var heard = new ArrayList<Vector3i>();
        OriginListener listener =
                (dx, dy, dz) -> {
                    heard.add(new Vector3i(dx, dy, dz));
                    heard.add(new Vector3i(app.renderer().origin()));
                };
        app.start();
        Subscription subscription = app.onOriginMoved(listener);
        for (double z : new double[] {-511.9, -512.5, -1000, -1_000_000}) {
            app.camera().setPosition(0.5, 0, z);
            app.frame(0);
        }
        subscription.close();
        app.camera().setPosition(0, 0, 0);
        app.frame(0);
        assertArrayEquals(
                new int[] {-513, -513, -999_487, -1_000_000},
                heard.stream().mapToInt(Vector3i::z).toArray());
        assertEquals(new Vector3i(), app.renderer().origin());
    }

    @Test
    void propertiesMakeAnyApplicationRunOffScreenAndStop(@TempDir Path folder) throws IOException {
        Path file = folder.resolve("last.png");
        var settings =
                ApplicationSettings.builder()
                        .title("Mine")
                        .size(3, 2)
                        .vsync(false)
                        .validate(true)
                        .quality(Quality.HIGH)
                        .build();
        var tested =
                new RecordingApplication(
                        settings,
                        Map.of(
                                "ragna.headless", "true",
                                "ragna.frames", "2",
                                "ragna.screenshot", file.toString()));
        tested.run();
        assertEquals(
                new Request("Mine", 3, 2, true, false, true, Quality.HIGH, false, Long.MAX_VALUE),
                tested.backend.request);
        assertEquals("start fixed update draw fixed update draw stop close", tested.log());
        assertEquals(0xFF123456, ImageIO.read(file.toFile()).getRGB(0, 0));
    }

    @ParameterizedTest
    @CsvSource({
        "ragna.headless, yes",
        "ragna.frames, 0",
        "ragna.frames, many",
        "ragna.size, 320",
        "ragna.size, 0x9",
        "ragna.screenshot, no/such/folder.png",
        "ragna.screenshot, ."
    })
    void aBadPropertyIsRefusedByName(String name, String value) {
        assertBadArgument(name, () -> RecordingApplication.parse(Map.of(name, value)));
    }

    @Test
    void aBadSettingIsRefusedByName() {
        var builder = ApplicationSettings.builder();
        assertBadArgument("0 x 9", () -> builder.size(0, 9));
        assertBadArgument("9 x 16385", () -> builder.size(9, 16_385));
        assertBadArgument("fixedStepSeconds", () -> builder.fixedStepSeconds(Double.NaN));
        assertBadArgument("maxCatchUpSteps", () -> builder.maxCatchUpSteps(0));
    }

    private static void assertRefused(String cause, Executable call) {
        String message = assertThrows(IllegalStateException.class, call).getMessage();
        assertTrue(message.contains(cause), message);
    }
}
