package org.ragnavoxel.vulkan.internal.device;

import java.util.ArrayList;
import java.util.List;
import org.lwjgl.vulkan.VkPhysicalDeviceLimits;

/**
 * What the shaders need where that is, or may come to be, more than Vulkan promises.
 *
 * @param sampledImages each with a sampler of its own
 * @param groupThreads the threads of the largest work group
 */
public record ShaderNeeds(
        int uniformBuffers,
        int storageBuffers,
        int sampledImages,
        int storageImages,
        int groupThreads) {

    /** Returns each need that a device's limits do not meet, in words that follow "lacks". */
    List<String> unmetBy(VkPhysicalDeviceLimits limits) {
        List<String> lacks = new ArrayList<>();
        need(
                lacks,
                "storage buffers",
                storageBuffers,
                limits.maxPerStageDescriptorStorageBuffers(),
                limits.maxDescriptorSetStorageBuffers());
        need(
                lacks,
                "storage images",
                storageImages,
                limits.maxPerStageDescriptorStorageImages(),
                limits.maxDescriptorSetStorageImages());
        need(
                lacks,
                "sampled images",
                sampledImages,
                limits.maxPerStageDescriptorSampledImages(),
                limits.maxDescriptorSetSampledImages());
        need(
                lacks,
                "samplers",
                sampledImages,
                limits.maxPerStageDescriptorSamplers(),
                limits.maxDescriptorSetSamplers());
        need(
                lacks,
                "resources",
                uniformBuffers + storageBuffers + sampledImages + storageImages,
                limits.maxPerStageResources());
        need(lacks, "threads a group", groupThreads, limits.maxComputeWorkGroupInvocations());
        return lacks;
    }

    /** The limits are unsigned, and some drivers state none as all ones. */
    private static void need(List<String> lacks, String what, int needed, int... limits) {
        for (int limit : limits) {
            if (Integer.compareUnsigned(limit, needed) < 0) {
                lacks.add("room for %d %s in a shader (it has %d)".formatted(needed, what, limit));
                return;
            }
        }
    }
}
