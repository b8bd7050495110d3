package org.ragnavoxel.vulkan.internal.pass;

import static org.lwjgl.system.MemoryStack.stackPush;
import static org.lwjgl.vulkan.VK10.VK_FILTER_LINEAR;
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
import org.lwjgl.vulkan.VkCommandBuffer;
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
import org.ragnavoxel.vulkan.internal.device.Gpu;
import org.ragnavoxel.vulkan.internal.device.GpuBuffer;
import org.ragnavoxel.vulkan.internal.device.GpuImage;
import org.ragnavoxel.vulkan.internal.device.Scope;
import org.ragnavoxel.vulkan.internal.device.Use;

/** One descriptor set for each frame in flight, which every pass shares. */
final class Descriptors {
    private static final List<Binding> BINDINGS = List.of(Binding.values());
    private static final int STAGES = VK_SHADER_STAGE_COMPUTE_BIT;

    /** The size of {@code Run} in frame.glsl. */
    static final int RUN_WORDS = 3;

    private final VkDevice device;
    private final long pipelineLayout;
    private final long linear;
    private final LongBuffer sets = BufferUtils.createLongBuffer(Passes.FRAMES_IN_FLIGHT);
    private final @Nullable Object[] written =
            new Object[Passes.FRAMES_IN_FLIGHT * BINDINGS.size()];
    private int slot;

    Descriptors(Scope scope, Gpu gpu) {
        device = gpu.device();
        linear = sampler(scope);
        String action = "describe the shaders' resources";
        try (MemoryStack stack = stackPush()) {
            var bindings = VkDescriptorSetLayoutBinding.calloc(BINDINGS.size(), stack);
            var sizes = VkDescriptorPoolSize.calloc(BINDINGS.size(), stack);
            for (int i = 0; i < BINDINGS.size(); i++) {
                int type = BINDINGS.get(i).type;
                bindings.get(i).set(i, type, 1, STAGES, null);
                sizes.get(i).set(type, Passes.FRAMES_IN_FLIGHT);
            }
            LongBuffer out = stack.mallocLong(1);
            var setInfo =
                    VkDescriptorSetLayoutCreateInfo.calloc(stack)
                            .sType$Default()
                            .pBindings(bindings);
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

    /** Picks the set that the other calls work on. Its last frame must have finished. */
    void select(int frameSlot) {
        slot = frameSlot;
        sets.clear().position(slot).limit(slot + 1);
    }

    void set(Binding binding, GpuBuffer buffer) {
        if (replaces(binding, buffer)) {
            try (MemoryStack stack = stackPush()) {
                var info =
                        VkDescriptorBufferInfo.calloc(1, stack)
                                .buffer(buffer.handle())
                                .range(VK_WHOLE_SIZE);
                vkUpdateDescriptorSets(device, write(binding, stack).pBufferInfo(info), null);
            }
        }
    }

    void set(Binding binding, GpuImage image) {
        if (replaces(binding, image)) {
            try (MemoryStack stack = stackPush()) {
                var info = VkDescriptorImageInfo.calloc(1, stack).imageView(image.view());
                info.imageLayout(Use.COMPUTE.layout()).sampler(linear);
                vkUpdateDescriptorSets(device, write(binding, stack).pImageInfo(info), null);
            }
        }
    }

    /** Binds an image both to be read and to be written. */
    void set(Binding in, Binding out, GpuImage image) {
        set(in, image);
        set(out, image);
    }

    void bind(Commands commands) {
        VkCommandBuffer buffer = commands.buffer();
        vkCmdBindDescriptorSets(
                buffer, VK_PIPELINE_BIND_POINT_COMPUTE, pipelineLayout, 0, sets, null);
    }

    // Compares objects, as a driver may give a new resource the handle of a destroyed one.
    @SuppressWarnings("EnumOrdinal")
    private boolean replaces(Binding binding, Object resource) {
        int index = slot * BINDINGS.size() + binding.ordinal();
        boolean differs = !resource.equals(written[index]);
        written[index] = resource;
        return differs;
    }

    private VkWriteDescriptorSet.Buffer write(Binding binding, MemoryStack stack) {
        return VkWriteDescriptorSet.calloc(1, stack)
                .sType$Default()
                .dstSet(sets.get(slot))
                .dstBinding(BINDINGS.indexOf(binding))
                .descriptorCount(1)
                .descriptorType(binding.type);
    }

    private long sampler(Scope scope) {
        try (MemoryStack stack = stackPush()) {
            var info =
                    VkSamplerCreateInfo.calloc(stack)
                            .sType$Default()
                            .magFilter(VK_FILTER_LINEAR)
                            .minFilter(VK_FILTER_LINEAR)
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
