package org.ragnavoxel.vulkan.internal.pass;

import static org.lwjgl.system.MemoryStack.stackPush;
import static org.lwjgl.vulkan.VK10.VK_FILTER_LINEAR;
import static org.lwjgl.vulkan.VK10.VK_FILTER_NEAREST;
import static org.lwjgl.vulkan.VK10.VK_PIPELINE_BIND_POINT_COMPUTE;
import static org.lwjgl.vulkan.VK10.VK_SAMPLER_ADDRESS_MODE_CLAMP_TO_EDGE;
import static org.lwjgl.vulkan.VK10.VK_SHADER_STAGE_COMPUTE_BIT;
import static org.lwjgl.vulkan.VK10.VK_WHOLE_SIZE;
import static org.lwjgl.vulkan.VK10.vkAllocateDescriptorSets;
import static org.lwjgl.vulkan.VK10.vkCmdBindDescriptorSets;
import static org.lwjgl.vulkan.VK10.vkCreateDescriptorPool;
import static org.lwjgl.vulkan.VK10.vkCreateDescriptorSetLayout;
import static org.lwjgl.vulkan.VK10.vkCreatePipelineLayout;
import static org.lwjgl.vulkan.VK10.vkCreateSampler;
import static org.lwjgl.vulkan.VK10.vkDestroyDescriptorPool;
import static org.lwjgl.vulkan.VK10.vkDestroyDescriptorSetLayout;
import static org.lwjgl.vulkan.VK10.vkDestroyPipelineLayout;
import static org.lwjgl.vulkan.VK10.vkDestroySampler;
import static org.lwjgl.vulkan.VK10.vkUpdateDescriptorSets;
import static org.ragnavoxel.vulkan.internal.device.Results.check;

import java.nio.LongBuffer;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.lwjgl.BufferUtils;
import org.lwjgl.system.MemoryStack;
import org.lwjgl.vulkan.VkDescriptorBufferInfo;
import org.lwjgl.vulkan.VkDescriptorImageInfo;
import org.lwjgl.vulkan.VkDescriptorPoolCreateInfo;
import org.lwjgl.vulkan.VkDescriptorPoolSize;
import org.lwjgl.vulkan.VkDescriptorSetAllocateInfo;
import org.lwjgl.vulkan.VkDescriptorSetLayoutBinding;
import org.lwjgl.vulkan.VkDescriptorSetLayoutCreateInfo;
import org.lwjgl.vulkan.VkDevice;
import org.lwjgl.vulkan.VkPipelineLayoutCreateInfo;
import org.lwjgl.vulkan.VkPushConstantRange;
import org.lwjgl.vulkan.VkSamplerCreateInfo;
import org.lwjgl.vulkan.VkWriteDescriptorSet;
import org.ragnavoxel.vulkan.internal.device.Commands;
import org.ragnavoxel.vulkan.internal.device.GpuBuffer;
import org.ragnavoxel.vulkan.internal.device.GpuImage;
import org.ragnavoxel.vulkan.internal.device.Scope;
import org.ragnavoxel.vulkan.internal.device.Use;

/** The layout of one shader's descriptors, and a set of them for each frame in flight. */
final class Descriptors {
    /** The size of {@code Run} in frame.glsl. */
    static final int RUN_WORDS = 3;

    private static final int STAGES = VK_SHADER_STAGE_COMPUTE_BIT;

    private final VkDevice device;
    private final List<Shader.Binding> bindings;
    private final long pipelineLayout;
    private final long bilinear;
    private final long nearest;
    private final LongBuffer sets = BufferUtils.createLongBuffer(Passes.FRAMES_IN_FLIGHT);
    private final @Nullable Object[] written;

    Descriptors(Scope scope, VkDevice device, Shader shader, long bilinear, long nearest) {
        this.device = device;
        this.bilinear = bilinear;
        this.nearest = nearest;
        bindings = shader.bindings();
        written = new Object[Passes.FRAMES_IN_FLIGHT * bindings.size()];
        String action = "describe the resources of " + shader.file();
        try (MemoryStack stack = stackPush()) {
            var entries = VkDescriptorSetLayoutBinding.calloc(bindings.size(), stack);
            var sizes = VkDescriptorPoolSize.calloc(bindings.size(), stack);
            for (int i = 0; i < bindings.size(); i++) {
                int type = bindings.get(i).kind().type;
                entries.get(i).set(bindings.get(i).number(), type, 1, STAGES, null);
                sizes.get(i).set(type, Passes.FRAMES_IN_FLIGHT);
            }
            LongBuffer out = stack.mallocLong(1);
            var setInfo =
                    VkDescriptorSetLayoutCreateInfo.calloc(stack)
                            .sType$Default()
                            .pBindings(entries);
            check(vkCreateDescriptorSetLayout(device, setInfo, null, out), action);
            long setLayout = out.get(0);
            scope.onClose(() -> vkDestroyDescriptorSetLayout(device, setLayout, null));

            var layoutInfo =
                    VkPipelineLayoutCreateInfo.calloc(stack)
                            .sType$Default()
                            .pSetLayouts(stack.longs(setLayout))
                            .pPushConstantRanges(
                                    VkPushConstantRange.calloc(1, stack)
                                            .stageFlags(STAGES)
                                            .size(RUN_WORDS * Integer.BYTES));
            check(vkCreatePipelineLayout(device, layoutInfo, null, out), action);
            long layout = out.get(0);
            scope.onClose(() -> vkDestroyPipelineLayout(device, layout, null));
            pipelineLayout = layout;
            if (bindings.isEmpty()) {
                return;
            }

            var poolInfo =
                    VkDescriptorPoolCreateInfo.calloc(stack)
                            .sType$Default()
                            .maxSets(Passes.FRAMES_IN_FLIGHT)
                            .pPoolSizes(sizes);
            check(vkCreateDescriptorPool(device, poolInfo, null, out), action);
            long pool = out.get(0);
            scope.onClose(() -> vkDestroyDescriptorPool(device, pool, null));
            var allocate =
                    VkDescriptorSetAllocateInfo.calloc(stack)
                            .sType$Default()
                            .descriptorPool(pool)
                            .pSetLayouts(stack.longs(setLayout));
            for (int i = 0; i < Passes.FRAMES_IN_FLIGHT; i++) {
                check(vkAllocateDescriptorSets(device, allocate, out), action);
                sets.put(i, out.get(0));
            }
        }
    }

    long pipelineLayout() {
        return pipelineLayout;
    }

    /** Brings a slot's set up to date and binds it. The slot's last frame must have finished. */
    void bind(Commands commands, int slot, Targets targets) {
        if (bindings.isEmpty()) {
            return;
        }
        sets.clear().position(slot).limit(slot + 1);
        for (int i = 0; i < bindings.size(); i++) {
            Object resource = targets.resource(bindings.get(i).resource());
            // Compares objects, as a driver may give a new resource the handle of a destroyed one.
            if (!resource.equals(written[slot * bindings.size() + i])) {
                written[slot * bindings.size() + i] = resource;
                write(sets.get(slot), bindings.get(i), resource);
            }
        }
        vkCmdBindDescriptorSets(
                commands.buffer(), VK_PIPELINE_BIND_POINT_COMPUTE, pipelineLayout, 0, sets, null);
    }

    private void write(long set, Shader.Binding binding, Object resource) {
        try (MemoryStack stack = stackPush()) {
            var write =
                    VkWriteDescriptorSet.calloc(1, stack)
                            .sType$Default()
                            .dstSet(set)
                            .dstBinding(binding.number())
                            .descriptorCount(1)
                            .descriptorType(binding.kind().type);
            if (resource instanceof GpuImage image) {
                var info = VkDescriptorImageInfo.calloc(1, stack).imageView(image.view());
                long sampler = Format.isUnfiltered(image.format()) ? nearest : bilinear;
                write.pImageInfo(info.imageLayout(Use.COMPUTE.layout()).sampler(sampler));
            } else {
                var info = VkDescriptorBufferInfo.calloc(1, stack).range(VK_WHOLE_SIZE);
                write.pBufferInfo(info.buffer(((GpuBuffer) resource).handle()));
            }
            vkUpdateDescriptorSets(device, write, null);
        }
    }

    /** Makes a sampler through which images are read. */
    static long sampler(Scope scope, VkDevice device, boolean filtered) {
        int filter = filtered ? VK_FILTER_LINEAR : VK_FILTER_NEAREST;
        try (MemoryStack stack = stackPush()) {
            var info =
                    VkSamplerCreateInfo.calloc(stack)
                            .sType$Default()
                            .magFilter(filter)
                            .minFilter(filter)
                            .addressModeU(VK_SAMPLER_ADDRESS_MODE_CLAMP_TO_EDGE)
                            .addressModeV(VK_SAMPLER_ADDRESS_MODE_CLAMP_TO_EDGE)
                            .addressModeW(VK_SAMPLER_ADDRESS_MODE_CLAMP_TO_EDGE);
            LongBuffer out = stack.mallocLong(1);
            check(vkCreateSampler(device, info, null, out), "make a sampler");
            long sampler = out.get(0);
            scope.onClose(() -> vkDestroySampler(device, sampler, null));
            return sampler;
        }
    }
}
