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
import java.util.List;
import java.util.Objects;
import org.lwjgl.BufferUtils;
import org.lwjgl.system.MemoryStack;
import org.lwjgl.vulkan.VkQueryPoolCreateInfo;
import org.ragnavoxel.vulkan.internal.device.Commands;
import org.ragnavoxel.vulkan.internal.device.Gpu;
import org.ragnavoxel.vulkan.internal.device.GpuBuffer;
import org.ragnavoxel.vulkan.internal.device.Scope;
import org.ragnavoxel.vulkan.internal.device.Submissions;
import org.ragnavoxel.vulkan.internal.device.Use;

/** Measures each frame on the GPU, and keeps the figures of the newest that has finished. */
public final class FrameMeter {
    private final List<String> names;
    private final int stamps;
    private final Gpu gpu;
    private final Submissions submissions;
    private final long queries;
    private final GpuBuffer tallies;
    private final ByteBuffer tallyBytes;
    private final LongBuffer ticks;
    private final double[] passMs;
    private final double[] scales = new double[Passes.FRAMES_IN_FLIGHT];
    private double scale = 1;
    private int slot;
    private long framesFinished;
    private long quadsDrawn;
    private double gpuMs;

    FrameMeter(Scope scope, Gpu gpu, Submissions submissions, List<String> names) {
        this.names = List.copyOf(names);
        stamps = names.size() + 1;
        ticks = BufferUtils.createLongBuffer(stamps);
        passMs = new double[names.size()];
        this.gpu = gpu;
        this.submissions = submissions;
        long size = (long) Passes.FRAMES_IN_FLIGHT * Integer.BYTES;
        tallies = scope.own(GpuBuffer.forReadback(gpu, size));
        tallyBytes = tallies.bytes();
        try (MemoryStack stack = stackPush()) {
            var info =
                    VkQueryPoolCreateInfo.calloc(stack)
                            .sType$Default()
                            .queryType(VK_QUERY_TYPE_TIMESTAMP)
                            .queryCount(stamps * Passes.FRAMES_IN_FLIGHT);
            LongBuffer out = stack.mallocLong(1);
            check(vkCreateQueryPool(gpu.device(), info, null, out), "make a timer");
            long pool = out.get(0);
            scope.onClose(() -> vkDestroyQueryPool(gpu.device(), pool, null));
            queries = pool;
        }
    }

    public List<String> passNames() {
        return names;
    }

    public long framesFinished() {
        return framesFinished;
    }

    /** Returns the render scale that the frame was drawn at. */
    public double renderScale() {
        return scale;
    }

    public long quadsDrawn() {
        return quadsDrawn;
    }

    /** Returns 0 on a device without timestamps. */
    public double gpuMs() {
        return gpuMs;
    }

    public double passMs(int index) {
        return passMs[Objects.checkIndex(index, passMs.length)];
    }

    void begin(Commands commands, int frameSlot, double renderScale) {
        scales[frameSlot] = renderScale;
        slot = frameSlot;
        vkCmdResetQueryPool(commands.buffer(), queries, stamps * slot, stamps);
        stamp(commands, stamps * slot);
    }

    /** Notes the end of a pass. A frame must note every one, in order. */
    void passed(Commands commands, int index) {
        stamp(commands, stamps * slot + 1 + index);
    }

    /** {@code counts} begins with the number of quads drawn. */
    void end(Commands commands, GpuBuffer counts) {
        int ended = slot;
        commands.barrier(Use.ANY, Use.COPY_FROM);
        counts.copyTo(commands.buffer(), tallies, (long) slot * Integer.BYTES, Integer.BYTES);
        commands.barrier(Use.COPY_TO, Use.HOST_READ);
        submissions.whenFinished(() -> collect(ended));
    }

    private void stamp(Commands commands, int query) {
        if (gpu.info().timestampBits() > 0) {
            vkCmdWriteTimestamp2(
                    commands.buffer(), VK_PIPELINE_STAGE_2_ALL_COMMANDS_BIT, queries, query);
        }
    }

    private void collect(int ended) {
        framesFinished++;
        scale = scales[ended];
        quadsDrawn = Integer.toUnsignedLong(tallyBytes.getInt(ended * Integer.BYTES));
        int bits = gpu.info().timestampBits();
        int wide = VK_QUERY_RESULT_64_BIT;
        if (bits > 0
                && vkGetQueryPoolResults(
                                gpu.device(),
                                queries,
                                stamps * ended,
                                stamps,
                                ticks,
                                Long.BYTES,
                                wide)
                        == VK_SUCCESS) {
            gpuMs = 0;
            for (int pass = 0; pass < passMs.length; pass++) {
                long elapsed =
                        (ticks.get(pass + 1) - ticks.get(pass)) & (-1L >>> (Long.SIZE - bits));
                passMs[pass] = elapsed * 1e-6 * gpu.info().nanosPerTick();
                gpuMs += passMs[pass];
            }
        }
    }
}
