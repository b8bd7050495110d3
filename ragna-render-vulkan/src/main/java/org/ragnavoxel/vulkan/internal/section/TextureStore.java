package org.ragnavoxel.vulkan.internal.section;

import static org.lwjgl.vulkan.VK10.VK_BUFFER_USAGE_STORAGE_BUFFER_BIT;

import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import org.ragnavoxel.voxel.Texture;
import org.ragnavoxel.vulkan.internal.device.CopyList;
import org.ragnavoxel.vulkan.internal.device.Gpu;
import org.ragnavoxel.vulkan.internal.device.GpuBuffer;
import org.ragnavoxel.vulkan.internal.device.Scope;
import org.ragnavoxel.vulkan.internal.device.Submissions;

/** Keeps each texture in use in a buffer of its own, which shaders reach by its address. */
final class TextureStore {
    private final Gpu gpu;
    private final Submissions submissions;
    private final Map<Texture, GpuBuffer> buffers = new HashMap<>();
    private final Set<Texture> wanted = new HashSet<>();

    TextureStore(Scope scope, Gpu gpu, Submissions submissions) {
        this.gpu = gpu;
        this.submissions = submissions;
        scope.onClose(() -> buffers.values().forEach(GpuBuffer::close));
    }

    /** Returns where a texture is, and lists its upload if it is new. */
    long addressOf(Texture texture, CopyList copies) {
        wanted.add(texture);
        return buffers.computeIfAbsent(texture, _ -> upload(texture, copies)).address();
    }

    /** Frees all that have not been asked for since the last call. */
    void dropUnwanted() {
        buffers.forEach(
                (texture, buffer) -> {
                    if (!wanted.contains(texture)) {
                        submissions.retire(buffer);
                    }
                });
        buffers.keySet().retainAll(wanted);
        wanted.clear();
    }

    private GpuBuffer upload(Texture texture, CopyList copies) {
        int[] words = MipChain.of(texture);
        long bytes = (long) words.length * Integer.BYTES;
        GpuBuffer staged = GpuBuffer.forUpload(gpu, bytes);
        submissions.retire(staged);
        staged.bytes().asIntBuffer().put(words);
        GpuBuffer buffer = GpuBuffer.onDevice(gpu, bytes, VK_BUFFER_USAGE_STORAGE_BUFFER_BIT);
        copies.add(staged, 0, buffer, 0, bytes);
        return buffer;
    }
}
