package org.ragnavoxel.vulkan.internal;

import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.lwjgl.system.MemoryUtil.memPutInt;
import static org.lwjgl.vulkan.VK10.VK_TIMEOUT;
import static org.lwjgl.vulkan.VK11.VK_API_VERSION_1_1;
import static org.ragnavoxel.vulkan.internal.MadeUpDevice.MIB;

import java.time.Duration;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.function.Executable;
import org.lwjgl.vulkan.VkPhysicalDeviceLimits;
import org.lwjgl.vulkan.VkPhysicalDeviceProperties;
import org.ragnavoxel.render.Camera;
import org.ragnavoxel.render.GraphicsException;
import org.ragnavoxel.render.Quality;
import org.ragnavoxel.render.internal.BackendProvider;
import org.ragnavoxel.vulkan.internal.pass.Passes;

/** Devices that fall short, or stop answering. */
class UnfitDeviceTest {
    private static final BackendProvider.Request REQUEST =
            new BackendProvider.Request(
                    "Test", 8, 8, true, false, false, Quality.LOW, false, Long.MAX_VALUE);

    @Test
    void tooOldADriver() {
        assertRefused(
                device ->
                        memPutInt(
                                device.address() + VkPhysicalDeviceProperties.APIVERSION,
                                VK_API_VERSION_1_1),
                "has only Vulkan 1.1",
                "needs a driver with Vulkan 1.3");
    }

    @Test
    void limitsThatAreTooLow() {
        assertRefused(
                device -> {
                    long limits = device.limits().address();
                    memPutInt(
                            limits + VkPhysicalDeviceLimits.MAXPERSTAGEDESCRIPTORSTORAGEBUFFERS, 4);
                    memPutInt(
                            limits + VkPhysicalDeviceLimits.MAXPERSTAGEDESCRIPTORSTORAGEIMAGES, 1);
                    memPutInt(limits + VkPhysicalDeviceLimits.MAXCOMPUTEWORKGROUPINVOCATIONS, 128);
                },
                "(driver ",
                "room for %d storage buffers in a shader (it has 4)"
                        .formatted(Passes.needs().storageBuffers()),
                "room for %d storage images in a shader (it has 1)"
                        .formatted(Passes.needs().storageImages()),
                "room for 256 threads a group in a shader (it has 128)");
    }

    @Test
    void aFrameThatNeverEndsIsAnErrorAndClosingDoesNotWaitForIt() {
        try (var device = MadeUpDevice.card(1024 * MIB).withoutPixels()) {
            var hung = new AtomicBoolean();
            var misused = new AtomicBoolean();
            device.calls.on("vkWaitForFences", call -> hung.get() ? VK_TIMEOUT : call.proceed());
            for (String name : new String[] {"vkDeviceWaitIdle", "vkDestroyDevice"}) {
                device.calls.on(
                        name,
                        _ -> {
                            misused.set(true);
                            return 0;
                        });
            }
            try (var renderer = VulkanBackend.open(REQUEST, Tuning.DEFAULT)) {
                renderer.drawFrame(new Camera());
                hung.set(true);
                assertFails(renderer::flush, "did not finish a frame within 60 s", "Restart");
                assertFails(() -> renderer.drawFrame(new Camera()), "earlier failure");
            }
            assertFalse(misused.get(), "waited for a hung device, or destroyed it");
        }
    }

    @Test
    void aShaderThatNeverCompilesIsAnErrorAndClosingDoesNotWaitForIt() {
        var never = new Semaphore(0);
        try (var device = MadeUpDevice.card(1024 * MIB)) {
            device.calls.on(
                    "vkCreateShaderModule",
                    _ -> {
                        never.acquireUninterruptibly();
                        return -1;
                    });
            var hasty = new Tuning(1 << 20, 1 << 20, Long.MAX_VALUE, true, Duration.ofSeconds(1));
            try (var renderer = VulkanBackend.open(REQUEST, hasty)) {
                assertFails(() -> renderer.drawFrame(new Camera()), "did not compile");
            } finally {
                never.release(1000);
            }
        }
    }

    private static void assertRefused(Consumer<VkPhysicalDeviceProperties> edit, String... parts) {
        try (var _ = MadeUpDevice.card(1024 * MIB).withProperties(edit)) {
            assertFails(() -> VulkanBackend.open(REQUEST, Tuning.DEFAULT).close(), parts);
        }
    }

    private static void assertFails(Executable call, String... parts) {
        String message = assertThrows(GraphicsException.class, call).getMessage();
        for (String part : parts) {
            assertTrue(message.contains(part), message);
        }
    }
}
