package org.ragnavoxel.vulkan.internal.pass;

import static org.lwjgl.vulkan.VK10.VK_PIPELINE_BIND_POINT_COMPUTE;
import static org.lwjgl.vulkan.VK10.VK_SHADER_STAGE_COMPUTE_BIT;
import static org.lwjgl.vulkan.VK10.vkCmdBindPipeline;
import static org.lwjgl.vulkan.VK10.vkCmdDispatch;
import static org.lwjgl.vulkan.VK10.vkCmdDispatchIndirect;
import static org.lwjgl.vulkan.VK10.vkCmdPushConstants;

import java.nio.IntBuffer;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.lwjgl.BufferUtils;
import org.lwjgl.vulkan.VkCommandBuffer;
import org.ragnavoxel.render.Camera;
import org.ragnavoxel.render.Effect;
import org.ragnavoxel.render.Quality;
import org.ragnavoxel.vulkan.internal.device.Commands;
import org.ragnavoxel.vulkan.internal.device.GpuBuffer;
import org.ragnavoxel.vulkan.internal.device.Use;

/** The frame that is being recorded, as a pass sees it. It runs the pass's shaders. */
final class Frame {
    private final Pipelines pipelines;
    private final Targets targets;
    private final FrameConstants constants;
    private final Continuity continuity;
    private final IntBuffer run = BufferUtils.createIntBuffer(Descriptors.RUN_WORDS);
    private @Nullable Commands commands;
    private Camera camera = new Camera();
    private Resolution resolution = Resolution.of(1, 1, 1);
    private Quality quality = Quality.LOW;
    private int slot;
    private boolean skipsBarrier;

    /** Whether only shaders have been recorded since the last barrier for any use. */
    private boolean onlyShaders;

    Frame(Pipelines pipelines, Targets targets, FrameConstants constants, Continuity continuity) {
        this.pipelines = pipelines;
        this.targets = targets;
        this.constants = constants;
        this.continuity = continuity;
    }

    /** Has shaders recorded into other commands, which is all that the uploads need. */
    void recordInto(Commands next) {
        commands = next;
        onlyShaders = false;
    }

    Frame useSlot(int nextSlot) {
        slot = nextSlot;
        return this;
    }

    void begin(int nextSlot, Camera view, Resolution size, Quality nextQuality) {
        slot = nextSlot;
        camera = view;
        resolution = size;
        quality = nextQuality;
    }

    /** Returns the commands, for anything but a shader. The next shader waits for all of it. */
    Commands commands() {
        onlyShaders = false;
        return Objects.requireNonNull(commands);
    }

    /** Returns which of the frames in flight this is. The last to use the slot has finished. */
    int slot() {
        return slot;
    }

    /** Returns how many frames there have been since the last cut. */
    int number() {
        return continuity.number;
    }

    Camera camera() {
        return camera;
    }

    Quality quality() {
        return quality;
    }

    /** Returns the resolution of this frame, which may be less than the images have room for. */
    Resolution resolution() {
        return resolution;
    }

    int width() {
        return resolution.width();
    }

    int height() {
        return resolution.height();
    }

    boolean isOn(Effect effect) {
        return pipelines.isOn(effect);
    }

    FrameConstants constants() {
        return constants;
    }

    GpuBuffer buffer(String name) {
        return targets.buffer(name);
    }

    /** Fills a buffer with zeros, after all that has used it so far. */
    void clear(GpuBuffer buffer) {
        commands().barrier(Use.ANY, Use.COPY_TO);
        buffer.clear(commands());
        skipsBarrier = false;
    }

    /**
     * Records passes that do not depend on each other, with no barrier before the first run of
     * each. A run of rays lasts as long as its longest, so the GPU has room for another meanwhile.
     */
    void sideBySide(List<Pass> passes) {
        barrier();
        for (int i = 0; i < passes.size(); i++) {
            skipsBarrier = true;
            passes.get(i).record(this);
        }
        skipsBarrier = false;
    }

    /** Sets {@code Run} in frame.glsl for the runs that follow. */
    Frame with(int stage, int list, int mode) {
        run.put(0, stage).put(1, list).put(2, mode);
        return this;
    }

    /** Runs a shader once for each drawn pixel. */
    void pixels(Shader shader) {
        pixels(shader, width(), height());
    }

    /** Runs a shader once for each pixel of a rectangle. */
    void pixels(Shader shader, int width, int height) {
        groups(
                shader,
                Math.ceilDiv(width, WorkGroup.WIDTH),
                Math.ceilDiv(height, WorkGroup.HEIGHT));
    }

    void groups(Shader shader, int across, int down) {
        vkCmdDispatch(bind(shader), across, down, 1);
    }

    /** Runs as many work groups as a buffer says. */
    void indirect(Shader shader, GpuBuffer counts, long offset) {
        onlyShaders = false;
        vkCmdDispatchIndirect(bind(shader), counts.handle(), offset);
    }

    private VkCommandBuffer bind(Shader shader) {
        Commands into = Objects.requireNonNull(commands);
        VkCommandBuffer buffer = into.buffer();
        Descriptors descriptors = pipelines.descriptorsOf(shader);
        if (!skipsBarrier) {
            barrier();
        }
        skipsBarrier = false;
        vkCmdBindPipeline(buffer, VK_PIPELINE_BIND_POINT_COMPUTE, pipelines.of(shader));
        descriptors.bind(into, slot, targets);
        vkCmdPushConstants(
                buffer, descriptors.pipelineLayout(), VK_SHADER_STAGE_COMPUTE_BIT, 0, run);
        return buffer;
    }

    /** A barrier between shaders alone costs the GPU less. */
    private void barrier() {
        Use use = onlyShaders ? Use.COMPUTE : Use.ANY;
        commands().barrier(use, use);
        onlyShaders = true;
    }
}
