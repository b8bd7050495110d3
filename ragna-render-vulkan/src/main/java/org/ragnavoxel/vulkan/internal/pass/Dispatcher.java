package org.ragnavoxel.vulkan.internal.pass;

import static org.lwjgl.vulkan.VK10.VK_PIPELINE_BIND_POINT_COMPUTE;
import static org.lwjgl.vulkan.VK10.VK_SHADER_STAGE_COMPUTE_BIT;
import static org.lwjgl.vulkan.VK10.vkCmdBindPipeline;
import static org.lwjgl.vulkan.VK10.vkCmdDispatch;
import static org.lwjgl.vulkan.VK10.vkCmdDispatchIndirect;
import static org.lwjgl.vulkan.VK10.vkCmdPushConstants;

import java.nio.IntBuffer;
import org.lwjgl.BufferUtils;
import org.ragnavoxel.render.Effect;
import org.ragnavoxel.vulkan.internal.device.Commands;
import org.ragnavoxel.vulkan.internal.device.GpuBuffer;
import org.ragnavoxel.vulkan.internal.device.Use;

/** Records runs of compute shaders. Each sees all that was written before it. */
final class Dispatcher {
    private final Pipelines pipelines;
    private final long layout;
    private final IntBuffer run = BufferUtils.createIntBuffer(Descriptors.RUN_WORDS);

    Dispatcher(Pipelines pipelines, long layout) {
        this.pipelines = pipelines;
        this.layout = layout;
    }

    boolean isOn(Effect effect) {
        return pipelines.isOn(effect);
    }

    /** Sets {@code Run} in frame.glsl for the runs that follow. */
    Dispatcher with(int stage, int list, int mode) {
        run.put(0, stage).put(1, list).put(2, mode);
        return this;
    }

    /** Runs a shader once for each pixel of a rectangle. */
    void pixels(Commands commands, Shader shader, int width, int height) {
        groups(
                commands,
                shader,
                Math.ceilDiv(width, WorkGroup.WIDTH),
                Math.ceilDiv(height, WorkGroup.HEIGHT));
    }

    void pixels(Commands commands, Shader shader, Targets targets) {
        pixels(commands, shader, targets.width, targets.height);
    }

    void groups(Commands commands, Shader shader, int across, int down) {
        prepare(commands, shader);
        vkCmdDispatch(commands.buffer(), across, down, 1);
    }

    /** Runs as many work groups as a buffer says. */
    void indirect(Commands commands, Shader shader, GpuBuffer counts, long offset) {
        prepare(commands, shader);
        vkCmdDispatchIndirect(commands.buffer(), counts.handle(), offset);
    }

    private void prepare(Commands commands, Shader shader) {
        commands.barrier(Use.ANY, Use.ANY);
        vkCmdBindPipeline(commands.buffer(), VK_PIPELINE_BIND_POINT_COMPUTE, pipelines.of(shader));
        vkCmdPushConstants(commands.buffer(), layout, VK_SHADER_STAGE_COMPUTE_BIT, 0, run);
    }
}
