package org.ragnavoxel.vulkan.internal.pass;

import static org.lwjgl.vulkan.VK10.VK_FORMAT_D32_SFLOAT;
import static org.lwjgl.vulkan.VK10.VK_FORMAT_R16G16B16A16_SFLOAT;
import static org.lwjgl.vulkan.VK10.VK_FORMAT_R32_UINT;
import static org.lwjgl.vulkan.VK10.VK_FORMAT_R8G8B8A8_UNORM;
import static org.lwjgl.vulkan.VK10.VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT;
import static org.lwjgl.vulkan.VK10.VK_IMAGE_USAGE_DEPTH_STENCIL_ATTACHMENT_BIT;
import static org.lwjgl.vulkan.VK10.VK_IMAGE_USAGE_SAMPLED_BIT;
import static org.lwjgl.vulkan.VK10.VK_IMAGE_USAGE_STORAGE_BIT;
import static org.lwjgl.vulkan.VK10.VK_IMAGE_USAGE_TRANSFER_SRC_BIT;

import org.ragnavoxel.vulkan.internal.device.Gpu;
import org.ragnavoxel.vulkan.internal.device.GpuImage;
import org.ragnavoxel.vulkan.internal.device.Resource;
import org.ragnavoxel.vulkan.internal.device.Scope;

/** The images that the passes hand to each other, all of the picture's size. */
final class Targets implements Resource {
    static final int SURFACE_FORMAT = VK_FORMAT_R32_UINT;
    static final int DEPTH_FORMAT = VK_FORMAT_D32_SFLOAT;

    /** The nearest face at each pixel: what it is, and how far. */
    record Layer(GpuImage surface, GpuImage depth) {}

    final int width;
    final int height;
    final Layer opaque;
    final Layer translucent;
    final GpuImage relief;
    final GpuImage radiance;
    final GpuImage composite;

    /** Holds values that are sRGB-encoded already. */
    final GpuImage picture;

    private final Scope scope = new Scope();
    private final Gpu gpu;

    Targets(Gpu gpu, int width, int height) {
        gpu.requireSize(width, height);
        this.gpu = gpu;
        this.width = width;
        this.height = height;
        try {
            opaque = layer();
            translucent = layer();
            relief = image(VK_FORMAT_R16G16B16A16_SFLOAT, VK_IMAGE_USAGE_STORAGE_BIT);
            radiance = image(VK_FORMAT_R16G16B16A16_SFLOAT, VK_IMAGE_USAGE_STORAGE_BIT);
            composite = image(VK_FORMAT_R16G16B16A16_SFLOAT, VK_IMAGE_USAGE_STORAGE_BIT);
            picture =
                    image(
                            VK_FORMAT_R8G8B8A8_UNORM,
                            VK_IMAGE_USAGE_STORAGE_BIT | VK_IMAGE_USAGE_TRANSFER_SRC_BIT);
        } catch (RuntimeException e) {
            scope.close();
            throw e;
        }
    }

    void describe(Descriptors descriptors) {
        descriptors.set(Binding.OPAQUE_SURFACE, opaque.surface());
        descriptors.set(Binding.OPAQUE_DEPTH, opaque.depth());
        descriptors.set(Binding.TRANSLUCENT_SURFACE, translucent.surface());
        descriptors.set(Binding.TRANSLUCENT_DEPTH, translucent.depth());
        descriptors.set(Binding.RELIEF, relief);
        descriptors.set(Binding.RELIEF_OUT, relief);
        descriptors.set(Binding.RADIANCE, radiance);
        descriptors.set(Binding.RADIANCE_OUT, radiance);
        descriptors.set(Binding.COMPOSITE, composite);
        descriptors.set(Binding.COMPOSITE_OUT, composite);
        descriptors.set(Binding.PICTURE_OUT, picture);
    }

    @Override
    public void close() {
        scope.close();
    }

    private Layer layer() {
        return new Layer(
                image(SURFACE_FORMAT, VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT),
                image(DEPTH_FORMAT, VK_IMAGE_USAGE_DEPTH_STENCIL_ATTACHMENT_BIT));
    }

    private GpuImage image(int format, int usage) {
        return new GpuImage(scope, gpu, width, height, format, usage | VK_IMAGE_USAGE_SAMPLED_BIT);
    }
}
