package org.ragnavoxel.vulkan.internal.pass;

import static org.lwjgl.vulkan.VK10.VK_ATTACHMENT_LOAD_OP_CLEAR;
import static org.lwjgl.vulkan.VK10.VK_ATTACHMENT_STORE_OP_STORE;
import static org.lwjgl.vulkan.VK10.VK_BUFFER_USAGE_INDEX_BUFFER_BIT;
import static org.lwjgl.vulkan.VK10.VK_INDEX_TYPE_UINT16;
import static org.lwjgl.vulkan.VK10.VK_PIPELINE_BIND_POINT_GRAPHICS;
import static org.lwjgl.vulkan.VK10.vkCmdBindIndexBuffer;
import static org.lwjgl.vulkan.VK10.vkCmdBindPipeline;
import static org.lwjgl.vulkan.VK10.vkCmdSetScissor;
import static org.lwjgl.vulkan.VK10.vkCmdSetViewport;
import static org.lwjgl.vulkan.VK13.vkCmdBeginRendering;
import static org.lwjgl.vulkan.VK13.vkCmdEndRendering;

import java.nio.ByteBuffer;
import org.lwjgl.vulkan.VkCommandBuffer;
import org.lwjgl.vulkan.VkExtent2D;
import org.lwjgl.vulkan.VkRect2D;
import org.lwjgl.vulkan.VkRenderingAttachmentInfo;
import org.lwjgl.vulkan.VkRenderingInfo;
import org.lwjgl.vulkan.VkViewport;
import org.ragnavoxel.vulkan.internal.device.Commands;
import org.ragnavoxel.vulkan.internal.device.Gpu;
import org.ragnavoxel.vulkan.internal.device.GpuBuffer;
import org.ragnavoxel.vulkan.internal.device.Scope;
import org.ragnavoxel.vulkan.internal.device.Submissions;
import org.ragnavoxel.vulkan.internal.device.Use;
import org.ragnavoxel.vulkan.internal.section.SectionTable;

/** Rasterises the culled quads into the opaque and the translucent layer. It lights nothing. */
final class GeometryPass {
    private static final int[] QUAD_CORNERS = {0, 1, 2, 2, 1, 3};

    private final long pipeline;
    private final GpuBuffer indices;
    private final VkViewport.Buffer viewport = VkViewport.create(1).maxDepth(1);
    private final VkRect2D.Buffer scissor = VkRect2D.create(1);
    private final VkExtent2D scissorSize = scissor.extent();
    private final VkRenderingAttachmentInfo.Buffer surface = cleared(Use.COLOUR_TARGET);
    private final VkRenderingAttachmentInfo depth = cleared(Use.DEPTH_TARGET).get(0);
    private final VkRenderingInfo rendering =
            VkRenderingInfo.create()
                    .sType$Default()
                    .layerCount(1)
                    .pColorAttachments(surface)
                    .pDepthAttachment(depth);
    private final VkExtent2D renderSize = rendering.renderArea().extent();

    GeometryPass(Scope scope, Gpu gpu, Submissions submissions, Pipelines pipelines) {
        pipeline = pipeline(pipelines, Side.FRONT);
        long size = (long) SectionTable.DRAW_QUADS * QUAD_CORNERS.length * Short.BYTES;
        indices = scope.own(GpuBuffer.onDevice(gpu, size, VK_BUFFER_USAGE_INDEX_BUFFER_BIT));
        GpuBuffer upload = GpuBuffer.forUpload(gpu, size);
        submissions.retire(upload);
        ByteBuffer bytes = upload.bytes();
        for (int quad = 0; quad < SectionTable.DRAW_QUADS; quad++) {
            for (int corner : QUAD_CORNERS) {
                bytes.putShort((short) (4 * quad + corner));
            }
        }
        upload.copyTo(submissions.begin().buffer(), indices, 0, size);
        submissions.submit();
    }

    static long pipeline(Pipelines pipelines, Side side) {
        return pipelines.raster("geometry", side, Targets.SURFACE_FORMAT, Targets.DEPTH_FORMAT);
    }

    void record(Commands commands, Targets targets, CullPass culled) {
        VkCommandBuffer buffer = commands.buffer();
        scissorSize.set(targets.width, targets.height);
        renderSize.set(targets.width, targets.height);
        vkCmdBindPipeline(buffer, VK_PIPELINE_BIND_POINT_GRAPHICS, pipeline);
        vkCmdSetViewport(buffer, 0, viewport.width(targets.width).height(targets.height));
        vkCmdSetScissor(buffer, 0, scissor);
        vkCmdBindIndexBuffer(buffer, indices.handle(), 0, VK_INDEX_TYPE_UINT16);

        begin(commands, targets.opaque);
        culled.drawOpaque(commands);
        vkCmdEndRendering(buffer);

        begin(commands, targets.translucent);
        culled.drawTranslucent(commands);
        vkCmdEndRendering(buffer);
    }

    /** Draws opaque faces over the translucent layer, later in the frame of {@link #record}. */
    void recordBacks(Commands commands, Targets targets, CullPass culled, long backs) {
        vkCmdBindPipeline(commands.buffer(), VK_PIPELINE_BIND_POINT_GRAPHICS, backs);
        begin(commands, targets.translucent);
        culled.drawOpaque(commands);
        vkCmdEndRendering(commands.buffer());
    }

    private void begin(Commands commands, Targets.Layer layer) {
        layer.surface().overwrite(commands, Use.COLOUR_TARGET);
        layer.depth().overwrite(commands, Use.DEPTH_TARGET);
        surface.imageView(layer.surface().view());
        depth.imageView(layer.depth().view());
        vkCmdBeginRendering(commands.buffer(), rendering);
    }

    /** Clears to zero, which is air and, with reversed depth, infinitely far. */
    private static VkRenderingAttachmentInfo.Buffer cleared(Use use) {
        return VkRenderingAttachmentInfo.create(1)
                .sType$Default()
                .imageLayout(use.layout())
                .loadOp(VK_ATTACHMENT_LOAD_OP_CLEAR)
                .storeOp(VK_ATTACHMENT_STORE_OP_STORE);
    }
}
