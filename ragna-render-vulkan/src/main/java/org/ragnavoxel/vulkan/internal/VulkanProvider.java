package org.ragnavoxel.vulkan.internal;

import org.ragnavoxel.render.internal.BackendProvider;
import org.ragnavoxel.render.internal.RenderBackend;

/** The service through which the engine finds the Vulkan renderer. */
public final class VulkanProvider implements BackendProvider {
    @Override
    public RenderBackend open(Request request) {
        return VulkanBackend.open(request, Tuning.DEFAULT);
    }
}
