package org.ragnavoxel.vulkan.internal.device;

/** The renderer's logger, whose name the documentation gives. */
public final class Log {
    public static final System.Logger VULKAN = System.getLogger("org.ragnavoxel.vulkan");

    private Log() {}
}
