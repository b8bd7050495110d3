package org.ragnavoxel.vulkan.internal.device;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.lwjgl.system.MemoryStack.stackPush;
import static org.lwjgl.vulkan.VK10.VK_NULL_HANDLE;
import static org.lwjgl.vulkan.VK10.vkCmdFillBuffer;
import static org.lwjgl.vulkan.VK10.vkCreateFence;

import java.time.Duration;
import java.util.List;
import java.util.logging.Logger;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.lwjgl.system.MemoryStack;
import org.lwjgl.vulkan.VkCommandBuffer;
import org.lwjgl.vulkan.VkFenceCreateInfo;
import org.ragnavoxel.vulkan.internal.pass.Passes;

/** Shows that the other tests' count of zero messages means something. */
class ValidationTest {
    private static final Logger LOG = Logger.getLogger("org.ragnavoxel.vulkan");

    private final Validation validation = new Validation();

    @Test
    void aMissingBarrierIsCounted() {
        try (Scope scope = new Scope()) {
            Gpu gpu = open(scope);
            Submissions submissions =
                    new Submissions(scope, gpu, new Patience(gpu.info(), Duration.ofMinutes(1)));
            GpuBuffer buffer = scope.own(GpuBuffer.onDevice(gpu, 64, 0));
            VkCommandBuffer commands = submissions.begin().buffer();
            vkCmdFillBuffer(commands, buffer.handle(), 0, 64, 1);
            assertEquals(0, validation.messages());
            vkCmdFillBuffer(commands, buffer.handle(), 0, 64, 2);
            assertEquals(1, validation.messages());
        }
    }

    @Test
    void aLeakIsCountedAtClose() {
        try (Scope scope = new Scope();
                MemoryStack stack = stackPush()) {
            var info = VkFenceCreateInfo.calloc(stack).sType$Default();
            vkCreateFence(open(scope).device(), info, null, stack.mallocLong(1));
            assertEquals(0, validation.messages());
        }
        assertEquals(1, validation.messages());
    }

    @BeforeAll
    static void load() {
        Loader.load(true);
        // The messages are meant, and would only alarm whoever reads the build's output.
        LOG.setUseParentHandlers(false);
    }

    @AfterAll
    static void logAgain() {
        LOG.setUseParentHandlers(true);
    }

    private Gpu open(Scope scope) {
        return Gpu.open(
                scope,
                Instances.create(scope, List.of(), validation),
                VK_NULL_HANDLE,
                Passes.needs(),
                Long.MAX_VALUE);
    }
}
