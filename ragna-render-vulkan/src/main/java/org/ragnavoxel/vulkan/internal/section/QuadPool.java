package org.ragnavoxel.vulkan.internal.section;

import static org.lwjgl.system.MemoryStack.stackPush;
import static org.lwjgl.util.vma.Vma.vmaClearVirtualBlock;
import static org.lwjgl.util.vma.Vma.vmaCreateVirtualBlock;
import static org.lwjgl.util.vma.Vma.vmaDestroyVirtualBlock;
import static org.lwjgl.util.vma.Vma.vmaVirtualAllocate;
import static org.lwjgl.util.vma.Vma.vmaVirtualFree;
import static org.lwjgl.vulkan.VK10.VK_BUFFER_USAGE_STORAGE_BUFFER_BIT;
import static org.lwjgl.vulkan.VK10.VK_SUCCESS;
import static org.ragnavoxel.vulkan.internal.device.Results.check;

import java.nio.LongBuffer;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.lwjgl.PointerBuffer;
import org.lwjgl.system.MemoryStack;
import org.lwjgl.util.vma.VmaVirtualAllocationCreateInfo;
import org.lwjgl.util.vma.VmaVirtualBlockCreateInfo;
import org.ragnavoxel.vulkan.internal.device.Gpu;
import org.ragnavoxel.vulkan.internal.device.GpuBuffer;
import org.ragnavoxel.vulkan.internal.device.Resource;
import org.ragnavoxel.vulkan.internal.device.Scope;

/**
 * The GPU memory of all meshes: large pages, added on demand and shared out by VMA's virtual
 * allocator. Shaders reach them by address, so one dispatch spans every page.
 */
final class QuadPool {
    record Page(GpuBuffer buffer, long block) {}

    /** One mesh's share of a page. Closing it gives it back. */
    record Range(Page page, long offset, long bytes, long allocation) implements Resource {
        long address() {
            return page.buffer().address() + offset;
        }

        @Override
        public void close() {
            vmaVirtualFree(page.block(), allocation);
        }
    }

    private final Scope scope;
    private final Gpu gpu;
    private final long pageBytes;
    private final long maxBytes;
    private final List<Page> pages = new ArrayList<>();

    QuadPool(Scope scope, Gpu gpu, long pageBytes, long maxBytes) {
        this.maxBytes = maxBytes;
        this.scope = scope.own(new Scope());
        this.gpu = gpu;
        this.pageBytes = pageBytes;
    }

    int pageCount() {
        return pages.size();
    }

    /** Returns null if the pages are full and no more can be had. */
    @Nullable Range allocate(long bytes) {
        try (MemoryStack stack = stackPush()) {
            var request = VmaVirtualAllocationCreateInfo.calloc(stack).size(bytes).alignment(16);
            PointerBuffer allocation = stack.mallocPointer(1);
            LongBuffer offset = stack.mallocLong(1);
            for (int i = 0; ; i++) {
                if (i == pages.size() && !addPage(Math.max(pageBytes, 2 * bytes), stack)) {
                    return null;
                }
                Page page = pages.get(i);
                if (vmaVirtualAllocate(page.block(), request, allocation, offset) == VK_SUCCESS) {
                    return new Range(page, offset.get(0), bytes, allocation.get(0));
                }
            }
        }
    }

    private boolean addPage(long bytes, MemoryStack stack) {
        long total = bytes;
        for (Page page : pages) {
            total += page.buffer().size();
        }
        GpuBuffer buffer =
                total > maxBytes
                        ? null
                        : GpuBuffer.ifThereIsRoom(gpu, bytes, VK_BUFFER_USAGE_STORAGE_BUFFER_BIT);
        if (buffer == null) {
            return false;
        }
        scope.own(buffer);
        PointerBuffer out = stack.mallocPointer(1);
        check(
                vmaCreateVirtualBlock(VmaVirtualBlockCreateInfo.calloc(stack).size(bytes), out),
                "add a page of quads");
        long block = out.get(0);
        scope.onClose(
                () -> {
                    vmaClearVirtualBlock(block);
                    vmaDestroyVirtualBlock(block);
                });
        return pages.add(new Page(buffer, block));
    }
}
