package org.ragnavoxel.vulkan.internal.pass;

import static org.lwjgl.system.MemoryStack.stackPush;
import static org.lwjgl.vulkan.VK10.VK_COMPARE_OP_GREATER;
import static org.lwjgl.vulkan.VK10.VK_CULL_MODE_BACK_BIT;
import static org.lwjgl.vulkan.VK10.VK_CULL_MODE_FRONT_BIT;
import static org.lwjgl.vulkan.VK10.VK_DYNAMIC_STATE_SCISSOR;
import static org.lwjgl.vulkan.VK10.VK_DYNAMIC_STATE_VIEWPORT;
import static org.lwjgl.vulkan.VK10.VK_FRONT_FACE_COUNTER_CLOCKWISE;
import static org.lwjgl.vulkan.VK10.VK_PRIMITIVE_TOPOLOGY_TRIANGLE_LIST;
import static org.lwjgl.vulkan.VK10.VK_SAMPLE_COUNT_1_BIT;
import static org.lwjgl.vulkan.VK10.VK_SHADER_STAGE_COMPUTE_BIT;
import static org.lwjgl.vulkan.VK10.VK_SHADER_STAGE_FRAGMENT_BIT;
import static org.lwjgl.vulkan.VK10.VK_SHADER_STAGE_VERTEX_BIT;
import static org.lwjgl.vulkan.VK10.vkCreateComputePipelines;
import static org.lwjgl.vulkan.VK10.vkCreateGraphicsPipelines;
import static org.lwjgl.vulkan.VK10.vkCreateShaderModule;
import static org.lwjgl.vulkan.VK10.vkDestroyPipeline;
import static org.lwjgl.vulkan.VK10.vkDestroyShaderModule;
import static org.ragnavoxel.vulkan.internal.device.Results.check;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.IntBuffer;
import java.nio.LongBuffer;
import org.lwjgl.system.MemoryStack;
import org.lwjgl.system.MemoryUtil;
import org.lwjgl.vulkan.VkComputePipelineCreateInfo;
import org.lwjgl.vulkan.VkDevice;
import org.lwjgl.vulkan.VkGraphicsPipelineCreateInfo;
import org.lwjgl.vulkan.VkPipelineColorBlendAttachmentState;
import org.lwjgl.vulkan.VkPipelineColorBlendStateCreateInfo;
import org.lwjgl.vulkan.VkPipelineDepthStencilStateCreateInfo;
import org.lwjgl.vulkan.VkPipelineDynamicStateCreateInfo;
import org.lwjgl.vulkan.VkPipelineInputAssemblyStateCreateInfo;
import org.lwjgl.vulkan.VkPipelineMultisampleStateCreateInfo;
import org.lwjgl.vulkan.VkPipelineRasterizationStateCreateInfo;
import org.lwjgl.vulkan.VkPipelineRenderingCreateInfo;
import org.lwjgl.vulkan.VkPipelineShaderStageCreateInfo;
import org.lwjgl.vulkan.VkPipelineVertexInputStateCreateInfo;
import org.lwjgl.vulkan.VkPipelineViewportStateCreateInfo;
import org.lwjgl.vulkan.VkShaderModuleCreateInfo;
import org.lwjgl.vulkan.VkSpecializationInfo;
import org.lwjgl.vulkan.VkSpecializationMapEntry;
import org.ragnavoxel.render.Quality;
import org.ragnavoxel.vulkan.internal.device.Gpu;
import org.ragnavoxel.vulkan.internal.device.Scope;

/** Makes pipelines from the SPIR-V that the build leaves beside this class. */
final class Pipelines {
    private final Scope scope;
    private final VkDevice device;
    private final long layout;

    /** The pipelines live as long as {@code scope}. */
    Pipelines(Scope scope, Gpu gpu, long layout) {
        this.scope = scope;
        this.device = gpu.device();
        this.layout = layout;
    }

    /** Makes a compute pipeline; {@code variant} is its specialisation constant 0. */
    long compute(String name, int variant) {
        try (MemoryStack stack = stackPush();
                Scope modules = new Scope()) {
            var info = VkComputePipelineCreateInfo.calloc(1, stack).sType$Default().layout(layout);
            stage(info.stage(), VK_SHADER_STAGE_COMPUTE_BIT, name + ".comp", modules, stack)
                    .pSpecializationInfo(constant(variant, stack));
            LongBuffer out = stack.mallocLong(1);
            check(vkCreateComputePipelines(device, 0, info, null, out), "compile " + name);
            return own(out.get(0));
        }
    }

    /** Makes a compute pipeline that knows the quality, as {@code QUALITY} in frame.glsl. */
    @SuppressWarnings("EnumOrdinal") // The shader build gives the macros the same numbers.
    long compute(String name, Quality quality) {
        return compute(name, quality.ordinal());
    }

    /** Makes a pipeline that pulls its own vertices and draws one side with reversed depth. */
    long raster(String name, Side side, int colourFormat, int depthFormat) {
        try (MemoryStack stack = stackPush();
                Scope modules = new Scope()) {
            var stages = VkPipelineShaderStageCreateInfo.calloc(2, stack);
            stage(stages.get(0), VK_SHADER_STAGE_VERTEX_BIT, name + ".vert", modules, stack)
                    .pSpecializationInfo(constant(side == Side.BACK ? 1 : 0, stack));
            stage(stages.get(1), VK_SHADER_STAGE_FRAGMENT_BIT, name + ".frag", modules, stack);
            var formats =
                    VkPipelineRenderingCreateInfo.calloc(stack)
                            .sType$Default()
                            .pColorAttachmentFormats(stack.ints(colourFormat))
                            .depthAttachmentFormat(depthFormat);
            var vertices = VkPipelineVertexInputStateCreateInfo.calloc(stack).sType$Default();
            var triangles =
                    VkPipelineInputAssemblyStateCreateInfo.calloc(stack)
                            .sType$Default()
                            .topology(VK_PRIMITIVE_TOPOLOGY_TRIANGLE_LIST);
            var viewport =
                    VkPipelineViewportStateCreateInfo.calloc(stack)
                            .sType$Default()
                            .viewportCount(1)
                            .scissorCount(1);
            var rasteriser =
                    VkPipelineRasterizationStateCreateInfo.calloc(stack)
                            .sType$Default()
                            .cullMode(
                                    side == Side.BACK
                                            ? VK_CULL_MODE_FRONT_BIT
                                            : VK_CULL_MODE_BACK_BIT)
                            .frontFace(VK_FRONT_FACE_COUNTER_CLOCKWISE)
                            .lineWidth(1);
            var samples =
                    VkPipelineMultisampleStateCreateInfo.calloc(stack)
                            .sType$Default()
                            .rasterizationSamples(VK_SAMPLE_COUNT_1_BIT);
            var depth =
                    VkPipelineDepthStencilStateCreateInfo.calloc(stack)
                            .sType$Default()
                            .depthTestEnable(true)
                            .depthWriteEnable(true)
                            .depthCompareOp(VK_COMPARE_OP_GREATER);
            var allChannels =
                    VkPipelineColorBlendAttachmentState.calloc(1, stack).colorWriteMask(0xF);
            var blend =
                    VkPipelineColorBlendStateCreateInfo.calloc(stack)
                            .sType$Default()
                            .pAttachments(allChannels);
            IntBuffer sized = stack.ints(VK_DYNAMIC_STATE_VIEWPORT, VK_DYNAMIC_STATE_SCISSOR);
            var dynamic =
                    VkPipelineDynamicStateCreateInfo.calloc(stack)
                            .sType$Default()
                            .pDynamicStates(sized);
            var info =
                    VkGraphicsPipelineCreateInfo.calloc(1, stack)
                            .sType$Default()
                            .pNext(formats)
                            .pStages(stages)
                            .pVertexInputState(vertices)
                            .pInputAssemblyState(triangles)
                            .pViewportState(viewport)
                            .pRasterizationState(rasteriser)
                            .pMultisampleState(samples)
                            .pDepthStencilState(depth)
                            .pColorBlendState(blend)
                            .pDynamicState(dynamic)
                            .layout(layout);
            LongBuffer out = stack.mallocLong(1);
            check(vkCreateGraphicsPipelines(device, 0, info, null, out), "compile " + name);
            return own(out.get(0));
        }
    }

    private static VkSpecializationInfo constant(int value, MemoryStack stack) {
        return VkSpecializationInfo.calloc(stack)
                .pMapEntries(VkSpecializationMapEntry.calloc(1, stack).size(Integer.BYTES))
                .pData(stack.malloc(Integer.BYTES).putInt(0, value));
    }

    private long own(long pipeline) {
        scope.onClose(() -> vkDestroyPipeline(device, pipeline, null));
        return pipeline;
    }

    private VkPipelineShaderStageCreateInfo stage(
            VkPipelineShaderStageCreateInfo info,
            int stage,
            String file,
            Scope modules,
            MemoryStack stack) {
        byte[] bytes = read(file + ".spv");
        ByteBuffer code = MemoryUtil.memAlloc(bytes.length).put(0, bytes);
        modules.onClose(() -> MemoryUtil.memFree(code));
        LongBuffer out = stack.mallocLong(1);
        var moduleInfo = VkShaderModuleCreateInfo.calloc(stack).sType$Default().pCode(code);
        check(vkCreateShaderModule(device, moduleInfo, null, out), "load " + file);
        long module = out.get(0);
        modules.onClose(() -> vkDestroyShaderModule(device, module, null));
        return info.sType$Default().stage(stage).module(module).pName(stack.UTF8("main"));
    }

    private static byte[] read(String file) {
        try (InputStream in = Pipelines.class.getResourceAsStream(file)) {
            if (in == null) {
                throw new IllegalStateException(
                        "The shader " + file + " is missing. Maven's compile phase makes it.");
            }
            return in.readAllBytes();
        } catch (IOException e) {
            throw new UncheckedIOException("Cannot read the shader " + file, e);
        }
    }
}
