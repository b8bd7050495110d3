package org.ragnavoxel.vulkan.internal;

/**
 * Sizes and paths that games have no reason to choose.
 *
 * @param stagingBytes the most bytes of quads on their way to the GPU at once
 * @param pageBytes how much the memory for quads grows at a time
 * @param drawIndirectCount whether to use that feature where the device has it
 */
record Tuning(int stagingBytes, int pageBytes, boolean drawIndirectCount) {
    static final Tuning DEFAULT = new Tuning(32 << 20, 64 << 20, true);
}
