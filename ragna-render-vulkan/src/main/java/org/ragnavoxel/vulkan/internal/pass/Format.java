package org.ragnavoxel.vulkan.internal.pass;

import static org.lwjgl.vulkan.VK10.VK_FORMAT_R16G16B16A16_SFLOAT;
import static org.lwjgl.vulkan.VK10.VK_FORMAT_R16G16B16A16_UINT;
import static org.lwjgl.vulkan.VK10.VK_FORMAT_R32G32B32A32_SFLOAT;
import static org.lwjgl.vulkan.VK10.VK_FORMAT_R32G32B32A32_UINT;
import static org.lwjgl.vulkan.VK10.VK_FORMAT_R32G32_UINT;
import static org.lwjgl.vulkan.VK10.VK_FORMAT_R32_SFLOAT;
import static org.lwjgl.vulkan.VK10.VK_FORMAT_R32_UINT;
import static org.lwjgl.vulkan.VK10.VK_FORMAT_R8G8B8A8_UNORM;

/** The formats of images that every device can store to. Not all can filter the 32-bit ones. */
enum Format {
    RGBA8(VK_FORMAT_R8G8B8A8_UNORM, 4),
    RGBA16F(VK_FORMAT_R16G16B16A16_SFLOAT, 8),
    RGBA16UI(VK_FORMAT_R16G16B16A16_UINT, 8),
    R32F(VK_FORMAT_R32_SFLOAT, 4),
    R32UI(VK_FORMAT_R32_UINT, 4),
    RG32UI(VK_FORMAT_R32G32_UINT, 8),
    RGBA32F(VK_FORMAT_R32G32B32A32_SFLOAT, 16),
    RGBA32UI(VK_FORMAT_R32G32B32A32_UINT, 16);

    final int vulkan;
    final int texelBytes;

    Format(int vulkan, int texelBytes) {
        this.vulkan = vulkan;
        this.texelBytes = texelBytes;
    }

    /** Returns whether a format may be read only through a sampler that does not filter. */
    static boolean isUnfiltered(int vulkan) {
        return vulkan == RGBA16UI.vulkan
                || vulkan == R32UI.vulkan
                || vulkan == RG32UI.vulkan
                || vulkan == RGBA32UI.vulkan;
    }
}
