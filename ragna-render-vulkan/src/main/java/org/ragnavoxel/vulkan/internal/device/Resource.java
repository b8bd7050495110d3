package org.ragnavoxel.vulkan.internal.device;

/** Something native that its owner closes once, when the GPU no longer uses it. */
@FunctionalInterface
public interface Resource extends AutoCloseable {
    @Override
    void close();
}
