import org.jspecify.annotations.NullMarked;

/** The GLFW window and the Vulkan renderer. */
@NullMarked
module org.ragnavoxel.vulkan {
    requires static transitive org.jspecify;
    requires transitive org.ragnavoxel.world;
    requires org.lwjgl;
    requires org.lwjgl.glfw;
    requires org.lwjgl.sdl;
    requires org.lwjgl.vma;
    requires org.lwjgl.vulkan;

    provides org.ragnavoxel.render.internal.BackendProvider with
            org.ragnavoxel.vulkan.internal.VulkanProvider;
}
