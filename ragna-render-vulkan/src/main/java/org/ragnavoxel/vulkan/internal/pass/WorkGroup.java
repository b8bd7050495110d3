package org.ragnavoxel.vulkan.internal.pass;

import static org.lwjgl.vulkan.VK10.VK_PIPELINE_BIND_POINT_COMPUTE;
import static org.lwjgl.vulkan.VK10.vkCmdBindPipeline;
import static org.lwjgl.vulkan.VK10.vkCmdDispatch;

import org.ragnavoxel.vulkan.internal.device.Commands;

/** The sizes of the compute shaders' work groups, {@code GROUP_NAME} in GLSL. */
public final class WorkGroup {
    public static final int SECTIONS = 128;
    public static final int WIDTH = 16;
    public static final int HEIGHT = 8;

    private WorkGroup() {}

    /** Runs a pipeline once for each pixel. */
    static void forEachPixel(Commands commands, long pipeline, Targets targets) {
        vkCmdBindPipeline(commands.buffer(), VK_PIPELINE_BIND_POINT_COMPUTE, pipeline);
        vkCmdDispatch(
                commands.buffer(),
                Math.ceilDiv(targets.width, WIDTH),
                Math.ceilDiv(targets.height, HEIGHT),
                1);
    }
}
