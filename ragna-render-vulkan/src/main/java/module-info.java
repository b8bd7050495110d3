import org.jspecify.annotations.NullMarked;

/** The GLFW window and the Vulkan renderer. */
@NullMarked
module org.ragnavoxel.vulkan {
    requires static transitive org.jspecify;
}
