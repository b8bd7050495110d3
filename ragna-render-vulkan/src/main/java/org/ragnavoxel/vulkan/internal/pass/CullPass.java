package org.ragnavoxel.vulkan.internal.pass;

import static org.lwjgl.vulkan.VK10.VK_BUFFER_USAGE_INDIRECT_BUFFER_BIT;
import static org.lwjgl.vulkan.VK10.VK_BUFFER_USAGE_STORAGE_BUFFER_BIT;
import static org.lwjgl.vulkan.VK10.VK_BUFFER_USAGE_TRANSFER_SRC_BIT;
import static org.lwjgl.vulkan.VK10.VK_PIPELINE_BIND_POINT_COMPUTE;
import static org.lwjgl.vulkan.VK10.vkCmdBindPipeline;
import static org.lwjgl.vulkan.VK10.vkCmdDispatch;
import static org.lwjgl.vulkan.VK10.vkCmdDrawIndexedIndirect;
import static org.lwjgl.vulkan.VK10.vkCmdFillBuffer;
import static org.lwjgl.vulkan.VK12.vkCmdDrawIndexedIndirectCount;

import org.lwjgl.vulkan.VkCommandBuffer;
import org.lwjgl.vulkan.VkDrawIndexedIndirectCommand;
import org.ragnavoxel.vulkan.internal.device.Commands;
import org.ragnavoxel.vulkan.internal.device.Gpu;
import org.ragnavoxel.vulkan.internal.device.GpuBuffer;
import org.ragnavoxel.vulkan.internal.device.GrowingBuffer;
import org.ragnavoxel.vulkan.internal.device.Scope;
import org.ragnavoxel.vulkan.internal.device.Submissions;
import org.ragnavoxel.vulkan.internal.device.Use;
import org.ragnavoxel.vulkan.internal.section.SectionTable;

/**
 * Turns the visible faces of the shown sections into indirect draws. One dispatch counts and a
 * second writes, so the draws have the same order in every frame and ties in depth cannot flicker.
 */
final class CullPass {
    /** The size of a {@code uvec4} of opaque draws, translucent draws and quads. */
    static final int TALLY_BYTES = 16;

    /** The pipelines of the two dispatches, for one side of the faces. */
    record Program(long count, long write) {
        // The bits of VARIANT in cull.comp.
        private static final int WRITING = 1;
        private static final int BACKS = 2;

        static Program of(Pipelines pipelines, Side side) {
            int variant = side == Side.BACK ? BACKS : 0;
            return new Program(
                    pipelines.compute("cull", variant),
                    pipelines.compute("cull", variant | WRITING));
        }
    }

    private static final int DRAW_BYTES = VkDrawIndexedIndirectCommand.SIZEOF;
    private static final int FIRST_BYTES = 1 << 16;
    private static final int USAGE =
            VK_BUFFER_USAGE_STORAGE_BUFFER_BIT
                    | VK_BUFFER_USAGE_INDIRECT_BUFFER_BIT
                    | VK_BUFFER_USAGE_TRANSFER_SRC_BIT;

    private final SectionTable table;
    private final boolean countOnGpu;
    private final Program fronts;
    private final GrowingBuffer draws;
    private final GrowingBuffer tallies;

    CullPass(
            Scope scope,
            Gpu gpu,
            Submissions submissions,
            Pipelines pipelines,
            SectionTable table,
            boolean countOnGpu) {
        this.table = table;
        this.countOnGpu = countOnGpu;
        fronts = Program.of(pipelines, Side.FRONT);
        draws = scope.own(new GrowingBuffer(gpu, submissions, FIRST_BYTES, USAGE));
        tallies = scope.own(new GrowingBuffer(gpu, submissions, FIRST_BYTES, USAGE));
    }

    /** Makes room for this frame's draws; comes before the barrier that ends the frame's copies. */
    void prepare(Commands commands, Descriptors descriptors) {
        draws.reserve(drawBytes());
        tallies.reserve((1L + groups()) * TALLY_BYTES);
        descriptors.set(Binding.SECTIONS, table.buffer());
        descriptors.set(Binding.DRAWS, draws.current());
        descriptors.set(Binding.TALLIES, tallies.current());
        clear(commands);
    }

    /** Forgets the last draws. It is a copy, and needs the barrier of one. */
    void clear(Commands commands) {
        if (!countOnGpu && drawBytes() > 0) {
            // Every possible draw is then issued, and those that were culled stay empty.
            vkCmdFillBuffer(commands.buffer(), draws.current().handle(), 0, drawBytes(), 0);
        }
    }

    void record(Commands commands) {
        record(commands, fronts);
    }

    void record(Commands commands, Program program) {
        VkCommandBuffer buffer = commands.buffer();
        vkCmdBindPipeline(buffer, VK_PIPELINE_BIND_POINT_COMPUTE, program.count);
        vkCmdDispatch(buffer, groups(), 1, 1);
        commands.barrier(Use.COMPUTE, Use.COMPUTE);
        vkCmdBindPipeline(buffer, VK_PIPELINE_BIND_POINT_COMPUTE, program.write);
        vkCmdDispatch(buffer, groups(), 1, 1);
        commands.barrier(Use.COMPUTE, Use.INDIRECT);
    }

    void drawOpaque(Commands commands) {
        draw(commands, 0, table.opaqueDraws(), 0);
    }

    void drawTranslucent(Commands commands) {
        draw(commands, table.opaqueDraws(), table.translucentDraws(), Integer.BYTES);
    }

    /** Copies the frame's tally to where the CPU can read it. */
    void copyTally(Commands commands, GpuBuffer target, long offset) {
        commands.barrier(Use.COMPUTE, Use.COPY_FROM);
        tallies.current().copyTo(commands.buffer(), target, offset, TALLY_BYTES);
        commands.barrier(Use.COPY_TO, Use.HOST_READ);
    }

    private void draw(Commands commands, long first, int most, int countOffset) {
        if (most == 0) {
            return;
        }
        VkCommandBuffer buffer = commands.buffer();
        long list = draws.current().handle();
        long offset = first * DRAW_BYTES;
        if (countOnGpu) {
            long counts = tallies.current().handle();
            vkCmdDrawIndexedIndirectCount(
                    buffer, list, offset, counts, countOffset, most, DRAW_BYTES);
        } else {
            vkCmdDrawIndexedIndirect(buffer, list, offset, most, DRAW_BYTES);
        }
    }

    private long drawBytes() {
        return (long) (table.opaqueDraws() + table.translucentDraws()) * DRAW_BYTES;
    }

    private int groups() {
        return Math.max(1, Math.ceilDiv(table.slots(), WorkGroup.SECTIONS));
    }
}
