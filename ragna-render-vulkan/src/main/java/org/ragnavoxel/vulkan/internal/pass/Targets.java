package org.ragnavoxel.vulkan.internal.pass;

import static org.lwjgl.vulkan.VK10.VK_BUFFER_USAGE_INDIRECT_BUFFER_BIT;
import static org.lwjgl.vulkan.VK10.VK_BUFFER_USAGE_STORAGE_BUFFER_BIT;
import static org.lwjgl.vulkan.VK10.VK_BUFFER_USAGE_TRANSFER_SRC_BIT;
import static org.lwjgl.vulkan.VK10.VK_IMAGE_USAGE_SAMPLED_BIT;
import static org.lwjgl.vulkan.VK10.VK_IMAGE_USAGE_STORAGE_BIT;
import static org.lwjgl.vulkan.VK10.VK_IMAGE_USAGE_TRANSFER_DST_BIT;
import static org.lwjgl.vulkan.VK10.VK_IMAGE_USAGE_TRANSFER_SRC_BIT;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Supplier;
import org.ragnavoxel.render.Quality;
import org.ragnavoxel.vulkan.internal.device.Commands;
import org.ragnavoxel.vulkan.internal.device.Gpu;
import org.ragnavoxel.vulkan.internal.device.GpuBuffer;
import org.ragnavoxel.vulkan.internal.device.GpuImage;
import org.ragnavoxel.vulkan.internal.device.Resource;
import org.ragnavoxel.vulkan.internal.device.Scope;
import org.ragnavoxel.vulkan.internal.device.Use;

/**
 * The images and buffers that the passes have declared, by name. Most are made anew, and filled
 * with zeros, for each resolution and quality.
 */
final class Targets implements Resource {
    /** How a buffer's size follows from the largest resolution that is drawn at. */
    @FunctionalInterface
    interface Bytes {
        long of(Resolution size, Quality quality);
    }

    private record ImagePlan(String name, Format format, Extent.Rule extent) {}

    private record BufferPlan(String name, Bytes bytes) {}

    private static final String BEFORE = "_BEFORE";

    /** Drivers round an image up to whole tiles, of at most this edge. */
    private static final int TILE_EDGE = 128;

    private static final int IMAGE_USAGE =
            VK_IMAGE_USAGE_STORAGE_BIT
                    | VK_IMAGE_USAGE_SAMPLED_BIT
                    | VK_IMAGE_USAGE_TRANSFER_SRC_BIT
                    | VK_IMAGE_USAGE_TRANSFER_DST_BIT;
    private static final int BUFFER_USAGE =
            VK_BUFFER_USAGE_STORAGE_BUFFER_BIT
                    | VK_BUFFER_USAGE_INDIRECT_BUFFER_BIT
                    | VK_BUFFER_USAGE_TRANSFER_SRC_BIT;

    private final Gpu gpu;
    private final Scope made = new Scope();
    private final List<ImagePlan> imagePlans = new ArrayList<>();
    private final List<BufferPlan> bufferPlans = new ArrayList<>();

    /** The names of this frame's and the last frame's image, pair after pair. */
    private final List<String> histories = new ArrayList<>();

    private final Map<String, GpuImage> images = new HashMap<>();
    private final Map<String, GpuBuffer> buffers = new HashMap<>();
    private final Map<String, Supplier<?>> resources = new HashMap<>();
    private final List<Supplier<GpuImage>> allImages = new ArrayList<>();
    private boolean zeroed;

    Targets(Gpu gpu) {
        this.gpu = gpu;
    }

    void declareImage(String name, Format format, Extent.Rule extent) {
        Supplier<GpuImage> image = () -> Objects.requireNonNull(images.get(name));
        bind(name, image);
        allImages.add(image);
        imagePlans.add(new ImagePlan(name, format, extent));
    }

    void declareHistory(String name, Format format, Extent.Rule extent) {
        for (String half : List.of(name, name + BEFORE)) {
            declareImage(half, format, extent);
            histories.add(half);
        }
    }

    void declareBuffer(String name, Bytes bytes) {
        bind(name, () -> Objects.requireNonNull(buffers.get(name)));
        bufferPlans.add(new BufferPlan(name, bytes));
    }

    void bind(String name, Supplier<?> resource) {
        if (resources.putIfAbsent(name, resource) != null) {
            throw new IllegalStateException("Two passes declare " + name);
        }
    }

    GpuImage image(String name) {
        return (GpuImage) resource(name);
    }

    GpuBuffer buffer(String name) {
        return (GpuBuffer) resource(name);
    }

    Object resource(String name) {
        Supplier<?> resource = resources.get(name);
        if (resource == null) {
            throw new IllegalStateException("No pass declares " + name);
        }
        return resource.get();
    }

    /** Returns no less than the memory that {@link #allocate} would take. */
    long bytesOf(Resolution size, Quality quality) {
        long bytes = 0;
        for (ImagePlan plan : imagePlans) {
            Extent extent = plan.extent.of(size, quality);
            bytes += inTiles(extent.width()) * inTiles(extent.height()) * plan.format.texelBytes;
        }
        for (BufferPlan plan : bufferPlans) {
            bytes += plan.bytes.of(size, quality);
        }
        return bytes;
    }

    /** Makes all that was declared. It must have been closed since the last call. */
    void allocate(Resolution size, Quality quality) {
        gpu.requireSize(size.pictureWidth(), size.pictureHeight());
        zeroed = false;
        for (BufferPlan plan : bufferPlans) {
            long bytes = plan.bytes.of(size, quality);
            buffers.put(plan.name, made.own(GpuBuffer.onDevice(gpu, bytes, BUFFER_USAGE)));
        }
        for (ImagePlan plan : imagePlans) {
            Extent extent = plan.extent.of(size, quality);
            images.put(
                    plan.name,
                    new GpuImage(
                            made,
                            gpu,
                            extent.width(),
                            extent.height(),
                            plan.format.vulkan,
                            IMAGE_USAGE));
        }
    }

    /** Turns the last frame's images into the history. */
    void beginFrame(Commands commands) {
        if (!zeroed) {
            // A filter touches texels that no pass writes, and new memory may hold NaNs.
            images.values().forEach(image -> image.clear(commands));
            buffers.values().forEach(buffer -> buffer.clear(commands));
            commands.barrier(Use.COPY_TO, Use.ANY);
            zeroed = true;
        }
        for (int i = 0; i < histories.size(); i += 2) {
            GpuImage older = image(histories.get(i + 1));
            images.put(histories.get(i + 1), image(histories.get(i)));
            images.put(histories.get(i), older);
        }
    }

    /** Gets every image ready for the shaders. */
    void makeReadable(Commands commands) {
        for (int i = 0; i < allImages.size(); i++) {
            allImages.get(i).get().read(commands, Use.COMPUTE);
        }
    }

    @Override
    public void close() {
        made.close();
        images.clear();
        buffers.clear();
    }

    private static long inTiles(int texels) {
        return (long) Math.ceilDiv(texels, TILE_EDGE) * TILE_EDGE;
    }
}
