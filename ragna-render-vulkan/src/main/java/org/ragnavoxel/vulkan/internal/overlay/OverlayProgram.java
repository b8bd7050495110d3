package org.ragnavoxel.vulkan.internal.overlay;

import static org.lwjgl.system.MemoryStack.stackPush;
import static org.lwjgl.vulkan.VK10.*;
import static org.ragnavoxel.vulkan.internal.device.Results.check;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.LongBuffer;
import java.util.Objects;
import org.lwjgl.BufferUtils;
import org.lwjgl.system.MemoryStack;
import org.lwjgl.system.MemoryUtil;
import org.lwjgl.vulkan.VkComputePipelineCreateInfo;
import org.lwjgl.vulkan.VkDescriptorBufferInfo;
import org.lwjgl.vulkan.VkDescriptorImageInfo;
import org.lwjgl.vulkan.VkDescriptorPoolCreateInfo;
import org.lwjgl.vulkan.VkDescriptorPoolSize;
import org.lwjgl.vulkan.VkDescriptorSetAllocateInfo;
import org.lwjgl.vulkan.VkDescriptorSetLayoutBinding;
import org.lwjgl.vulkan.VkDescriptorSetLayoutCreateInfo;
import org.lwjgl.vulkan.VkDevice;
import org.lwjgl.vulkan.VkPipelineLayoutCreateInfo;
import org.lwjgl.vulkan.VkShaderModuleCreateInfo;
import org.lwjgl.vulkan.VkWriteDescriptorSet;
import org.ragnavoxel.vulkan.internal.device.Commands;
import org.ragnavoxel.vulkan.internal.device.GpuBuffer;
import org.ragnavoxel.vulkan.internal.device.GpuImage;
import org.ragnavoxel.vulkan.internal.device.Scope;

/** The overlay's pipeline, with a descriptor set for each frame in flight. */
final class OverlayProgram {
    private static final String SHADER = "/org/ragnavoxel/vulkan/internal/pass/overlay.comp.spv";
    private static final String ACTION = "set up the overlay";
    private static final int[] TYPES = {
        VK_DESCRIPTOR_TYPE_STORAGE_IMAGE,
        VK_DESCRIPTOR_TYPE_STORAGE_BUFFER,
        VK_DESCRIPTOR_TYPE_STORAGE_BUFFER
    };

    private final VkDevice device;
    private final long layout;
    private final long pipeline;
    private final long[] sets;
    private final LongBuffer bound = BufferUtils.createLongBuffer(1);
    private final VkDescriptorImageInfo.Buffer pictureInfo =
            VkDescriptorImageInfo.create(1).imageLayout(VK_IMAGE_LAYOUT_GENERAL);
    private final VkDescriptorBufferInfo.Buffer frameInfo =
            VkDescriptorBufferInfo.create(1).range(VK_WHOLE_SIZE);
    private final VkDescriptorBufferInfo.Buffer texelInfo =
            VkDescriptorBufferInfo.create(1).range(VK_WHOLE_SIZE);
    private final VkWriteDescriptorSet.Buffer writes = VkWriteDescriptorSet.create(TYPES.length);

    OverlayProgram(Scope scope, VkDevice device, int slots) {
        this.device = device;
        try (MemoryStack stack = stackPush()) {
            long setLayout = setLayout(scope, stack);
            sets = allocateSets(scope, setLayout, slots, stack);
            long[] out = {0};
            var info =
                    VkPipelineLayoutCreateInfo.calloc(stack)
                            .sType$Default()
                            .pSetLayouts(stack.longs(setLayout));
            check(vkCreatePipelineLayout(device, info, null, out), ACTION);
            scope.onClose(() -> vkDestroyPipelineLayout(device, out[0], null));
            layout = out[0];
            pipeline = compile(scope, stack);
        }
        for (int i = 0; i < TYPES.length; i++) {
            writes.get(i).sType$Default().dstBinding(i).descriptorCount(1).descriptorType(TYPES[i]);
        }
        writes.get(0).pImageInfo(pictureInfo);
        writes.get(1).pBufferInfo(frameInfo);
        writes.get(2).pBufferInfo(texelInfo);
    }

    /** Binds all that a dispatch needs. The slot's last frame must have finished. */
    void bind(Commands commands, int slot, GpuImage picture, GpuBuffer frame, GpuBuffer texels) {
        pictureInfo.imageView(picture.view());
        frameInfo.buffer(frame.handle());
        texelInfo.buffer(texels.handle());
        for (int i = 0; i < TYPES.length; i++) {
            VkWriteDescriptorSet.ndstSet(writes.address(i), sets[slot]);
        }
        vkUpdateDescriptorSets(device, writes, null);
        vkCmdBindPipeline(commands.buffer(), VK_PIPELINE_BIND_POINT_COMPUTE, pipeline);
        vkCmdBindDescriptorSets(
                commands.buffer(),
                VK_PIPELINE_BIND_POINT_COMPUTE,
                layout,
                0,
                bound.put(0, sets[slot]),
                null);
    }

    private long setLayout(Scope scope, MemoryStack stack) {
        var bindings = VkDescriptorSetLayoutBinding.calloc(TYPES.length, stack);
        for (int i = 0; i < TYPES.length; i++) {
            bindings.get(i).set(i, TYPES[i], 1, VK_SHADER_STAGE_COMPUTE_BIT, null);
        }
        long[] out = {0};
        var info =
                VkDescriptorSetLayoutCreateInfo.calloc(stack).sType$Default().pBindings(bindings);
        check(vkCreateDescriptorSetLayout(device, info, null, out), ACTION);
        scope.onClose(() -> vkDestroyDescriptorSetLayout(device, out[0], null));
        return out[0];
    }

    private long[] allocateSets(Scope scope, long setLayout, int slots, MemoryStack stack) {
        var sizes = VkDescriptorPoolSize.calloc(TYPES.length, stack);
        for (int i = 0; i < TYPES.length; i++) {
            sizes.get(i).set(TYPES[i], slots);
        }
        long[] pool = {0};
        var poolInfo =
                VkDescriptorPoolCreateInfo.calloc(stack)
                        .sType$Default()
                        .maxSets(slots)
                        .pPoolSizes(sizes);
        check(vkCreateDescriptorPool(device, poolInfo, null, pool), ACTION);
        scope.onClose(() -> vkDestroyDescriptorPool(device, pool[0], null));
        LongBuffer layouts = stack.mallocLong(slots);
        for (int slot = 0; slot < slots; slot++) {
            layouts.put(slot, setLayout);
        }
        long[] made = new long[slots];
        var info =
                VkDescriptorSetAllocateInfo.calloc(stack)
                        .sType$Default()
                        .descriptorPool(pool[0])
                        .pSetLayouts(layouts);
        check(vkAllocateDescriptorSets(device, info, made), ACTION);
        return made;
    }

    private long compile(Scope scope, MemoryStack stack) {
        try (Scope temporary = new Scope();
                InputStream in = OverlayProgram.class.getResourceAsStream(SHADER)) {
            byte[] bytes = Objects.requireNonNull(in, SHADER).readAllBytes();
            ByteBuffer code = MemoryUtil.memAlloc(bytes.length).put(0, bytes);
            temporary.onClose(() -> MemoryUtil.memFree(code));
            long[] shader = {0};
            var source = VkShaderModuleCreateInfo.calloc(stack).sType$Default().pCode(code);
            check(vkCreateShaderModule(device, source, null, shader), ACTION);
            temporary.onClose(() -> vkDestroyShaderModule(device, shader[0], null));
            var info = VkComputePipelineCreateInfo.calloc(1, stack).sType$Default().layout(layout);
            info.stage()
                    .sType$Default()
                    .stage(VK_SHADER_STAGE_COMPUTE_BIT)
                    .module(shader[0])
                    .pName(stack.UTF8("main"));
            long[] out = {0};
            check(vkCreateComputePipelines(device, 0, info, null, out), ACTION);
            scope.onClose(() -> vkDestroyPipeline(device, out[0], null));
            return out[0];
        } catch (IOException e) {
            throw new UncheckedIOException("Cannot read the shader " + SHADER, e);
        }
    }
}
