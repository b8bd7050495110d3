package org.ragnavoxel.vulkan.internal;

/**
 * Sizes and paths that games have no reason to choose.
 *
 * @param stagingBytes the most bytes of meshes on their way to the GPU at once
 * @param pageBytes how much the memory for meshes grows at a time
 * @param maxMeshBytes how far it may grow, if the device has that much to spare
 * @param wideAtomics whether to use 64-bit atomics where the device has them
 */
record Tuning(int stagingBytes, int pageBytes, long maxMeshBytes, boolean wideAtomics) {
    static final Tuning DEFAULT = new Tuning(32 << 20, 64 << 20, Long.MAX_VALUE, true);
}
