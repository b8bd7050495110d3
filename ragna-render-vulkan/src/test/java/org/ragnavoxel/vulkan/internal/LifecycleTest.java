package org.ragnavoxel.vulkan.internal;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.sun.management.ThreadMXBean;
import java.lang.management.ManagementFactory;
import java.lang.reflect.Array;
import java.lang.reflect.Method;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.ServiceLoader;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.function.Executable;
import org.ragnavoxel.render.Camera;
import org.ragnavoxel.render.Display;
import org.ragnavoxel.render.GraphicsException;
import org.ragnavoxel.render.Quality;
import org.ragnavoxel.render.RenderStats;
import org.ragnavoxel.render.Renderer;
import org.ragnavoxel.render.RendererConfig;
import org.ragnavoxel.render.internal.BackendProvider;
import org.ragnavoxel.render.internal.RenderBackend;
import org.ragnavoxel.render.internal.terrain.SectionSink;
import org.ragnavoxel.voxel.Palette;
import org.ragnavoxel.voxel.internal.mesh.SectionKey;
import org.ragnavoxel.voxel.internal.mesh.SectionMesh;

/** Opening, closing, figures and misuse. */
class LifecycleTest {
    @Test
    void theServiceIsFoundAndSuitsTheQualityToTheDevice() {
        BackendProvider provider =
                ServiceLoader.load(BackendProvider.class).findFirst().orElseThrow();
        try (RenderBackend first = provider.open(Stage.request(1, 1, null));
                RenderBackend second = provider.open(Stage.request(8, 4, Quality.MEDIUM))) {
            boolean software = first.deviceName().startsWith("llvmpipe");
            assertEquals(software ? Quality.LOW : Quality.MEDIUM, first.quality());
            assertEquals(Quality.MEDIUM, second.quality());
            first.drawFrame(new Camera());
            second.drawFrame(new Camera());
            assertEquals(1, first.capture().width());
            assertEquals(4, second.capture().height());
            assertEquals(
                    0, first.stats().validationMessages() + second.stats().validationMessages());
        }
    }

    @Test
    void anUnsupportedSizeIsExplained() {
        for (int width : new int[] {0, 1_000_000}) {
            assertFails(
                    GraphicsException.class,
                    width + " x 100 was asked for",
                    () -> VulkanBackend.open(Stage.request(width, 100, null), Tuning.DEFAULT));
        }
    }

    @Test
    void aPictureOnePixelWideShowsTheSky() {
        try (var sketch = new Sketch(1, 2001)) {
            sketch.start();
            sketch.camera().setRotation(0, 0.5);
            sketch.picture(Sketch.STEP);
            int sky = Pixels.centre(sketch.picture(Sketch.STEP));
            assertTrue(Pixels.blue(sky) > 120, Integer.toHexString(sky));
        }
    }

    @Test
    void badInputNamesItsCauseAndLeavesTheRendererWorking() {
        try (Stage stage = new Stage(Quality.LOW)) {
            SectionSink sink = stage.sink;
            SectionKey key = new SectionKey(0, 0, 0, 0);
            SectionMesh mesh = Meshes.top(Meshes.RED);
            int handle = sink.upload(key, mesh);
            int[] overrun = new int[SectionMesh.GROUPS + 1];
            Arrays.fill(overrun, 1, overrun.length, 2);

            assertFails(IllegalStateException.class, "no frame", stage.renderer::capture);
            assertRefused("0 quads", () -> sink.upload(key, SectionMesh.EMPTY));
            assertRefused("level", () -> sink.upload(new SectionKey(17, 0, 0, 0), mesh));
            assertRefused(
                    "groups", () -> sink.upload(key, new SectionMesh(new long[1], overrun, 0, 64)));
            assertRefused("cap mask", () -> sink.show(handle, 64));
            assertRefused("-1", () -> sink.show(SectionSink.NO_ROOM, 0));
            sink.release(handle);
            assertRefused("released", () -> sink.release(handle));
            assertRefused("view distance", () -> sink.setViewDistance(Float.NaN));
            assertRefused(
                    "fog distance",
                    () ->
                            stage.renderer.configure(
                                    RendererConfig.defaults().withFogDistanceMetres(0)));
            assertRefused("sun", () -> stage.renderer.setSunDirection(0, 0, 0));

            sink.setPalette(Palette.of());
            stage.place(key, mesh);
            int unknown = Pixels.centre(stage.look(0.5, 2, 0.5, 0.5, 0, 0.5));
            assertTrue(
                    Pixels.green(unknown)
                            < Math.min(Pixels.red(unknown), Pixels.blue(unknown)) - 80);
        }
    }

    @Test
    void anotherThreadAndUseAfterCloseAreRefused() {
        Stage stage = new Stage(Quality.LOW);
        List<Runnable> calls =
                List.of(
                        () -> stage.renderer.drawFrame(stage.camera),
                        stage.renderer::submitUploads,
                        stage.renderer::flush,
                        stage.renderer::capture,
                        () -> stage.renderer.setOrigin(1, 2, 3),
                        () -> stage.sink.hide(0),
                        () -> stage.place(0, 0, 0, 0, Meshes.top(Meshes.RED)));
        try (stage) {
            for (Runnable call : calls) {
                assertFails(
                        ExecutionException.class,
                        "belongs to the thread",
                        () -> CompletableFuture.runAsync(call, Thread::startVirtualThread).get());
            }
            // Closing must cope with a frame in flight and an upload that was never submitted.
            stage.renderer.drawFrame(stage.camera);
            stage.place(0, 0, 0, 0, Meshes.top(Meshes.RED));
        }
        stage.close();
        calls.forEach(call -> assertFails(IllegalStateException.class, "closed", call::run));
        assertEquals(1, stage.renderer.stats().framesFinished());
    }

    @Test
    void everyCallOfTheRendererItsDisplayAndItsStatsRefusesAnotherThread() {
        try (Stage stage = new Stage(Quality.LOW)) {
            Map.<Class<?>, Object>of(
                            Renderer.class, stage.renderer,
                            Display.class, stage.renderer.window(),
                            RenderStats.class, stage.renderer.stats())
                    .forEach(
                            (type, target) ->
                                    Arrays.stream(type.getMethods())
                                            .forEach(
                                                    method ->
                                                            assertRefusesAnotherThread(
                                                                    target, method)));
        }
    }

    private static void assertRefusesAnotherThread(Object target, Method method) {
        Object[] zeros =
                Arrays.stream(method.getParameterTypes())
                        .map(type -> Array.get(Array.newInstance(type, 1), 0))
                        .toArray();
        var call = new FutureTask<>(() -> method.invoke(target, zeros));
        Thread.startVirtualThread(call);
        Throwable refusal =
                assertThrows(ExecutionException.class, call::get, method.toString())
                        .getCause()
                        .getCause();
        assertTrue(refusal.toString().contains("belongs to the thread"), method + ": " + refusal);
    }

    @Test
    void aStillFrameIsMeasuredAndAllocatesLittle() {
        var threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
        try (Stage stage = new Stage(Quality.LOW)) {
            stage.place(0, 0, 0, 0, Meshes.top(Meshes.RED));
            stage.look(0.5, 2, 0.5, 0.5, 0, 0.5);
            long[] bytes = new long[21];
            for (int i = 0; i < bytes.length; i++) {
                long before = threads.getCurrentThreadAllocatedBytes();
                stage.renderer.drawFrame(stage.camera);
                bytes[i] = threads.getCurrentThreadAllocatedBytes() - before;
            }
            stage.renderer.flush();
            Arrays.sort(bytes);
            assertTrue(bytes[10] < 16 * 1024, Arrays.toString(bytes));
            assertEquals(22, stage.renderer.stats().framesFinished());
            assertTrue(stage.renderer.stats().gpuMs() > 0);
        }
    }

    private static void assertRefused(String cause, Executable call) {
        assertFails(IllegalArgumentException.class, cause, call);
    }

    private static void assertFails(Class<? extends Exception> type, String text, Executable call) {
        String message = assertThrows(type, call).getMessage();
        assertTrue(message.contains(text), message);
    }
}
