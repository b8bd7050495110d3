package org.ragnavoxel.vulkan.internal.pass;

import static org.lwjgl.system.MemoryStack.stackPush;
import static org.lwjgl.vulkan.VK10.VK_QUERY_RESULT_64_BIT;
import static org.lwjgl.vulkan.VK10.VK_QUERY_TYPE_TIMESTAMP;
import static org.lwjgl.vulkan.VK10.VK_SUCCESS;
import static org.lwjgl.vulkan.VK10.vkCmdResetQueryPool;
import static org.lwjgl.vulkan.VK10.vkCreateQueryPool;
import static org.lwjgl.vulkan.VK10.vkDestroyQueryPool;
import static org.lwjgl.vulkan.VK10.vkGetQueryPoolResults;
import static org.lwjgl.vulkan.VK13.VK_PIPELINE_STAGE_2_ALL_COMMANDS_BIT;
import static org.lwjgl.vulkan.VK13.vkCmdWriteTimestamp2;
import static org.ragnavoxel.vulkan.internal.device.Results.check;

import java.nio.ByteBuffer;
import java.nio.LongBuffer;
import org.lwjgl.BufferUtils;
import org.lwjgl.system.MemoryStack;
import org.lwjgl.vulkan.VkQueryPoolCreateInfo;
import org.ragnavoxel.vulkan.internal.device.Commands;
import org.ragnavoxel.vulkan.internal.device.Gpu;
import org.ragnavoxel.vulkan.internal.device.GpuBuffer;
import org.ragnavoxel.vulkan.internal.device.Scope;
import org.ragnavoxel.vulkan.internal.device.Submissions;

/** Measures each frame on the GPU, and keeps the figures of the newest that has finished. */
public final class FrameMeter {
    private static final int QUADS_OFFSET = 2 * Integer.BYTES;

    private final Gpu gpu;
    private final Submissions submissions;
    private final long queries;
    private final GpuBuffer tallies;
    private final ByteBuffer tallyBytes;
    private final LongBuffer ticks = BufferUtils.createLongBuffer(2);
    private long framesFinished;
    private long quadsDrawn;
    private double gpuMs;

    FrameMeter(Scope scope, Gpu gpu, Submissions submissions) {
        this.gpu = gpu;
        this.submissions = submissions;
        long size = (long) Passes.FRAMES_IN_FLIGHT * CullPass.TALLY_BYTES;
        tallies = scope.own(GpuBuffer.forReadback(gpu, size));
        tallyBytes = tallies.bytes();
        try (MemoryStack stack = stackPush()) {
            var info =
                    VkQueryPoolCreateInfo.calloc(stack)
                            .sType$Default()
                            .queryType(VK_QUERY_TYPE_TIMESTAMP)
                            .queryCount(2 * Passes.FRAMES_IN_FLIGHT);
            LongBuffer out = stack.mallocLong(1);
            check(vkCreateQueryPool(gpu.device(), info, null, out), "make a timer");
            long pool = out.get(0);
            scope.onClose(() -> vkDestroyQueryPool(gpu.device(), pool, null));
            queries = pool;
        }
    }

    public long framesFinished() {
        return framesFinished;
    }

    public long quadsDrawn() {
        return quadsDrawn;
    }

    /** Returns 0 on a device without timestamps. */
    public double gpuMs() {
        return gpuMs;
    }

    void begin(Commands commands, int slot) {
        vkCmdResetQueryPool(commands.buffer(), queries, 2 * slot, 2);
        stamp(commands, 2 * slot);
    }

    void end(Commands commands, int slot, CullPass culled) {
        culled.copyTally(commands, tallies, (long) slot * CullPass.TALLY_BYTES);
        stamp(commands, 2 * slot + 1);
        submissions.whenFinished(() -> collect(slot));
    }

    private void stamp(Commands commands, int query) {
        if (gpu.info().timestampBits() > 0) {
            vkCmdWriteTimestamp2(
                    commands.buffer(), VK_PIPELINE_STAGE_2_ALL_COMMANDS_BIT, queries, query);
        }
    }

    private void collect(int slot) {
        framesFinished++;
        int quads = tallyBytes.getInt(slot * CullPass.TALLY_BYTES + QUADS_OFFSET);
        quadsDrawn = Integer.toUnsignedLong(quads);
        int bits = gpu.info().timestampBits();
        int wide = VK_QUERY_RESULT_64_BIT;
        if (bits > 0
                && vkGetQueryPoolResults(
                                gpu.device(), queries, 2 * slot, 2, ticks, Long.BYTES, wide)
                        == VK_SUCCESS) {
            long elapsed = (ticks.get(1) - ticks.get(0)) & (-1L >>> (Long.SIZE - bits));
            gpuMs = elapsed * 1e-6 * gpu.info().nanosPerTick();
        }
    }
}
