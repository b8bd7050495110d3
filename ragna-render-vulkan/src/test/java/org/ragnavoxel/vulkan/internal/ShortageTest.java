package org.ragnavoxel.vulkan.internal;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.lwjgl.vulkan.VK10.VK_ERROR_DEVICE_LOST;

import java.lang.foreign.Arena;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.reflect.Field;
import java.util.Set;
import org.joml.Vector3d;
import org.junit.jupiter.api.Test;
import org.lwjgl.vulkan.VKCapabilitiesDevice;
import org.ragnavoxel.app.Application;
import org.ragnavoxel.app.ApplicationSettings;
import org.ragnavoxel.render.GraphicsException;
import org.ragnavoxel.render.Quality;
import org.ragnavoxel.streaming.ChunkStreamer;
import org.ragnavoxel.voxel.ChunkCoord;
import org.ragnavoxel.voxel.chunks.ChunkStore;
import org.ragnavoxel.voxel.primitives.Primitive;

/** A device that runs out of memory, and one that is lost. */
class ShortageTest {
    @Test
    void fullMemoryLowersTheDetailAndLeavesNoHole() {
        long roomy = quadsWithin(Long.MAX_VALUE);
        long tight = quadsWithin(roomy * Long.BYTES);
        assertTrue(tight < roomy && tight > roomy / 4, tight + " against " + roomy);
    }

    @Test
    void memoryTooSmallForTheLeastDetailIsExplainedInsteadOfAwaited() {
        try (var stage = new Stage(Quality.LOW, new Tuning(1 << 20, 1 << 10, 1 << 10, true));
                var terrain = new Streamed(stage, 0)) {
            terrain.hover(0, 2, 0);
            String message = assertThrows(GraphicsException.class, terrain::settle).getMessage();
            assertTrue(message.contains("even at the least detail"), message);
        }
    }

    @Test
    void aLostDeviceIsExplainedAndTheEditsAreSaved() throws ReflectiveOperationException {
        ChunkStore store = ChunkStore.inMemory();
        var settings =
                ApplicationSettings.builder()
                        .headless(true)
                        .size(32, 32)
                        .quality(Quality.LOW)
                        .build();
        try (var game = new Application(settings) {};
                var arena = Arena.ofConfined()) {
            game.start();
            game.renderer().configure(Stage.plain());
            game.camera().setPosition(0, 20, 0);
            ChunkStreamer streamer =
                    game.stream(new Ridges(3), Streamed.smallRings().build(), store);
            game.frame(0.01);
            var _ = streamer.stamp(Primitive.sphere(new Vector3d(8, 24, 8), 1, Meshes.BLUE));
            loseDevice((VulkanBackend) game.renderer(), arena);
            String message =
                    assertThrows(GraphicsException.class, () -> game.frame(0.01)).getMessage();
            assertTrue(message.contains("device was lost") && message.contains("Restart"), message);
        }
        assertEquals(Set.of(new ChunkCoord(0, 1, 0)), store.chunks());
    }

    private static long quadsWithin(long bytes) {
        try (var stage = new Stage(Quality.LOW, new Tuning(1 << 20, 1 << 18, bytes, true));
                var terrain = new Streamed(stage, 0, 0.5)) {
            stage.renderer.configure(stage.renderer.config().withHoleCounting(true));
            terrain.hover(0, 2, 0).setRotation(0, -0.5);
            terrain.settle();
            stage.draw();
            assertEquals(0, stage.renderer.stats().holePixels());
            return stage.renderer.stats().quadsResident();
        }
    }

    /** Makes every submission answer as a driver does after a reset. */
    @SuppressWarnings("restricted")
    private static void loseDevice(VulkanBackend renderer, Arena arena)
            throws ReflectiveOperationException {
        MethodHandle lost = MethodHandles.constant(int.class, VK_ERROR_DEVICE_LOST);
        MemorySegment stub =
                Linker.nativeLinker()
                        .upcallStub(lost, FunctionDescriptor.of(ValueLayout.JAVA_INT), arena);
        Field submit = VKCapabilitiesDevice.class.getField("vkQueueSubmit2");
        submit.setAccessible(true);
        submit.setLong(renderer.gpu().device().getCapabilities(), stub.address());
    }
}
