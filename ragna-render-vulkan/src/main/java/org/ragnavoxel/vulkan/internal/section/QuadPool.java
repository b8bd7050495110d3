package org.ragnavoxel.vulkan.internal.section;

import static org.lwjgl.system.MemoryStack.stackPush;
import static org.lwjgl.util.vma.Vma.vmaClearVirtualBlock;
import static org.lwjgl.util.vma.Vma.vmaCreateVirtualBlock;
import static org.lwjgl.util.vma.Vma.vmaDestroyVirtualBlock;
import static org.lwjgl.util.vma.Vma.vmaIsVirtualBlockEmpty;
import static org.lwjgl.util.vma.Vma.vmaVirtualAllocate;
import static org.lwjgl.util.vma.Vma.vmaVirtualFree;
import static org.lwjgl.vulkan.VK10.VK_BUFFER_USAGE_STORAGE_BUFFER_BIT;
import static org.lwjgl.vulkan.VK10.VK_SUCCESS;
import static org.ragnavoxel.vulkan.internal.device.Results.check;

import java.nio.LongBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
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
 * The GPU memory of all meshes: large pages, added on demand within a limit and shared out by VMA's
 * virtual allocator. Shaders reach them by address, so one dispatch spans every page.
 */
final class QuadPool {
    record Page(GpuBuffer buffer, long block) implements Resource {
        @Override
        public void close() {
            vmaClearVirtualBlock(block);
            vmaDestroyVirtualBlock(block);
            buffer.close();
        }
    }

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

    private final Gpu gpu;
    private final long pageBytes;
    private final List<Page> pages = new ArrayList<>();
    private long bytes;
    private long limitBytes;
    private @Nullable Page leaving;

    /** The next page's memory, counted already. A driver may take several frames' time over it. */
    private @Nullable CompletableFuture<@Nullable GpuBuffer> spare;

    QuadPool(Scope scope, Gpu gpu, long pageBytes) {
        this.gpu = gpu;
        this.pageBytes = pageBytes;
        scope.onClose(() -> pages.forEach(Page::close));
        scope.onClose(this::dropSpare);
    }

    int pageCount() {
        return pages.size();
    }

    /** Returns the size of all pages. */
    long bytes() {
        return bytes;
    }

    /** Sets the size beyond which no page is added. There is always room for the first. */
    void setLimit(long limit) {
        limitBytes = Math.max(limit, pageBytes);
    }

    /** Returns the page whose meshes must move to the others, if there is one. */
    @Nullable Page leaving() {
        return leaving;
    }

    /** While the pages are above a size, closes the last to new meshes and frees it when empty. */
    void shrinkTo(long most) {
        if (bytes > most) {
            dropSpare();
        }
        if (leaving != null && vmaIsVirtualBlockEmpty(leaving.block())) {
            bytes -= leaving.buffer().size();
            pages.removeLast().close();
        }
        leaving = bytes > most && pages.size() > 1 ? pages.getLast() : null;
    }

    /** Returns null if the pages are full and no more can be had. */
    @Nullable Range allocate(long size) {
        try (MemoryStack stack = stackPush()) {
            var request = VmaVirtualAllocationCreateInfo.calloc(stack).size(size).alignment(16);
            PointerBuffer allocation = stack.mallocPointer(1);
            LongBuffer offset = stack.mallocLong(1);
            for (int i = 0; ; i++) {
                if (i == pages.size() && !addPage(Math.max(pageBytes, 2 * size), stack)) {
                    return null;
                }
                Page page = pages.get(i);
                if (page.equals(leaving)) {
                    return null;
                }
                if (vmaVirtualAllocate(page.block(), request, allocation, offset) == VK_SUCCESS) {
                    if (i == pages.size() - 1 && offset.get(0) > pageBytes * 3 / 4) {
                        requestSpare();
                    }
                    return new Range(page, offset.get(0), size, allocation.get(0));
                }
            }
        }
    }

    private void requestSpare() {
        if (spare == null && bytes + pageBytes <= limitBytes) {
            bytes += pageBytes;
            Executor thread = Thread.ofPlatform().name("ragna-gpu-page").daemon()::start;
            spare = CompletableFuture.supplyAsync(() -> newBuffer(pageBytes), thread);
        }
    }

    /** Returns null if there is none. One that failed is tried again where the caller hears it. */
    private @Nullable GpuBuffer takeSpare() {
        var taken = spare;
        if (taken == null) {
            return null;
        }
        spare = null;
        bytes -= pageBytes;
        return taken.exceptionally(_ -> null).join();
    }

    private void dropSpare() {
        GpuBuffer buffer = takeSpare();
        if (buffer != null) {
            buffer.close();
        }
    }

    private @Nullable GpuBuffer newBuffer(long size) {
        return GpuBuffer.ifThereIsRoom(gpu, size, VK_BUFFER_USAGE_STORAGE_BUFFER_BIT);
    }

    private boolean addPage(long size, MemoryStack stack) {
        if (size > pageBytes) {
            dropSpare();
        }
        GpuBuffer buffer = takeSpare();
        if (buffer == null && bytes + size <= limitBytes) {
            buffer = newBuffer(size);
        }
        if (buffer == null) {
            return false;
        }
        PointerBuffer out = stack.mallocPointer(1);
        int result = vmaCreateVirtualBlock(VmaVirtualBlockCreateInfo.calloc(stack).size(size), out);
        if (result != VK_SUCCESS) {
            buffer.close();
            check(result, "add a page of quads");
        }
        bytes += size;
        return pages.add(new Page(buffer, out.get(0)));
    }
}
