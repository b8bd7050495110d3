package org.ragnavoxel.vulkan.internal.pass;

import static org.lwjgl.vulkan.VK10.VK_BUFFER_USAGE_STORAGE_BUFFER_BIT;
import static org.lwjgl.vulkan.VK10.VK_FORMAT_R16G16B16A16_SFLOAT;
import static org.lwjgl.vulkan.VK10.VK_FORMAT_R8G8B8A8_UNORM;
import static org.lwjgl.vulkan.VK10.VK_IMAGE_USAGE_SAMPLED_BIT;
import static org.lwjgl.vulkan.VK10.VK_IMAGE_USAGE_STORAGE_BIT;
import static org.lwjgl.vulkan.VK10.VK_IMAGE_USAGE_TRANSFER_DST_BIT;
import static org.lwjgl.vulkan.VK10.VK_IMAGE_USAGE_TRANSFER_SRC_BIT;

import java.util.ArrayList;
import java.util.List;
import org.ragnavoxel.render.Quality;
import org.ragnavoxel.vulkan.internal.device.Commands;
import org.ragnavoxel.vulkan.internal.device.Gpu;
import org.ragnavoxel.vulkan.internal.device.GpuBuffer;
import org.ragnavoxel.vulkan.internal.device.GpuImage;
import org.ragnavoxel.vulkan.internal.device.Resource;
import org.ragnavoxel.vulkan.internal.device.Scope;
import org.ragnavoxel.vulkan.internal.device.Use;

/**
 * What the passes hand to each other, for one size of picture. Constants are {@code SIZE_NAME} in
 * GLSL.
 */
public final class Targets implements Resource {
    public static final int SKY_WIDTH = 96;
    public static final int SKY_HEIGHT = 48;

    /** Pixels across a texel of ambient light. */
    public static final int AMBIENT_STRIDE = 2;

    public static final int LOW_AMBIENT_STRIDE = 3;

    static final int BLOOM_LEVELS = 6;

    /** Drivers round an image up to whole tiles, of at most this edge. */
    private static final int TILE_EDGE = 128;

    final Resolution resolution;
    final Quality quality;
    final int width;
    final int height;
    final int ambientWidth;
    final int ambientHeight;
    final GpuBuffer layers;

    /** Holds values that are sRGB-encoded already. */
    final GpuImage picture;

    private final Scope scope = new Scope();
    private final Gpu gpu;
    private final List<GpuImage> images = new ArrayList<>();
    private final GpuBuffer pyramid;
    private final GpuImage relief;
    private final GpuImage shadow;
    private final GpuImage halfSmooth;
    private final GpuImage smooth;
    private final GpuImage lamplight;
    private final GpuImage radiance;
    private final GpuImage composite;
    private final GpuImage bloom;

    // Each pair is this frame's and the last one's, in turns.
    private final List<GpuImage> ambient;
    private final List<GpuImage> resolved;
    private int turn;
    private boolean cleared;

    Targets(Gpu gpu, Resolution resolution, Quality quality) {
        gpu.requireSize(resolution.pictureWidth(), resolution.pictureHeight());
        this.gpu = gpu;
        this.resolution = resolution;
        this.quality = quality;
        width = resolution.width();
        height = resolution.height();
        int stride = ambientStride(quality);
        ambientWidth = Math.ceilDiv(width, stride);
        ambientHeight = Math.ceilDiv(height, stride);
        int storage = VK_BUFFER_USAGE_STORAGE_BUFFER_BIT;
        try {
            layers = scope.own(GpuBuffer.onDevice(gpu, layerBytes(resolution), storage));
            pyramid = scope.own(GpuBuffer.onDevice(gpu, pyramidBytes(resolution), storage));
            relief = image(width, height);
            shadow = image(width, height, VK_FORMAT_R8G8B8A8_UNORM, 0);
            ambient = List.of(ambientImage(), ambientImage());
            halfSmooth = ambientImage();
            smooth = ambientImage();
            lamplight = image(width, height);
            radiance = image(width, height);
            composite = image(width, height);
            resolved = List.of(image(width, height), image(width, height));
            bloom = image(Math.ceilDiv(width, 2), height + BLOOM_LEVELS);
            picture =
                    image(
                            resolution.pictureWidth(),
                            resolution.pictureHeight(),
                            VK_FORMAT_R8G8B8A8_UNORM,
                            VK_IMAGE_USAGE_TRANSFER_SRC_BIT);
        } catch (RuntimeException e) {
            scope.close();
            throw e;
        }
    }

    /** Returns no less than the memory that the constructor would take. */
    public static long bytesOf(Resolution resolution, Quality quality) {
        int width = resolution.width();
        int height = resolution.height();
        int stride = ambientStride(quality);
        long wideTexels =
                6 * texels(width, height)
                        + 4 * texels(Math.ceilDiv(width, stride), 2 * Math.ceilDiv(height, stride))
                        + texels(Math.ceilDiv(width, 2), height + BLOOM_LEVELS);
        long narrowTexels =
                texels(width, height)
                        + texels(resolution.pictureWidth(), resolution.pictureHeight());
        return Long.BYTES * wideTexels
                + Integer.BYTES * narrowTexels
                + layerBytes(resolution)
                + pyramidBytes(resolution);
    }

    /** Turns the last frame's images into the history, and binds everything for the next. */
    void prepare(Commands commands, Descriptors descriptors) {
        for (int i = 0; i < images.size(); i++) {
            if (!cleared) {
                // A filter touches texels that no pass writes, and new memory may hold NaNs.
                images.get(i).clear(commands);
            }
            images.get(i).read(commands, Use.COMPUTE);
        }
        cleared = true;
        descriptors.set(Binding.AMBIENT_BEFORE, ambient.get(turn));
        descriptors.set(Binding.HISTORY, resolved.get(turn));
        turn ^= 1;
        descriptors.set(Binding.AMBIENT, Binding.AMBIENT_OUT, ambient.get(turn));
        descriptors.set(Binding.RESOLVED, Binding.RESOLVED_OUT, resolved.get(turn));
        descriptors.set(Binding.PYRAMID, pyramid);
        descriptors.set(Binding.RELIEF, Binding.RELIEF_OUT, relief);
        descriptors.set(Binding.SHADOW, Binding.SHADOW_OUT, shadow);
        descriptors.set(Binding.HALF_SMOOTH, Binding.HALF_SMOOTH_OUT, halfSmooth);
        descriptors.set(Binding.SMOOTH, Binding.SMOOTH_OUT, smooth);
        descriptors.set(Binding.LAMPLIGHT, Binding.LAMPLIGHT_OUT, lamplight);
        descriptors.set(Binding.RADIANCE, Binding.RADIANCE_OUT, radiance);
        descriptors.set(Binding.COMPOSITE, Binding.COMPOSITE_OUT, composite);
        descriptors.set(Binding.BLOOM, Binding.BLOOM_OUT, bloom);
        descriptors.set(Binding.PICTURE, Binding.PICTURE_OUT, picture);
    }

    @Override
    public void close() {
        scope.close();
    }

    private static int ambientStride(Quality quality) {
        return quality == Quality.LOW ? LOW_AMBIENT_STRIDE : AMBIENT_STRIDE;
    }

    private static long layerBytes(Resolution resolution) {
        return 2L * Long.BYTES * resolution.pixels();
    }

    private static long pyramidBytes(Resolution resolution) {
        int square = 1 << GeometryPass.PYRAMID_SHIFT;
        long squares =
                (long) Math.ceilDiv(resolution.width(), square)
                        * Math.ceilDiv(resolution.height(), square);
        return squares * GeometryPass.PYRAMID_LEVELS * Float.BYTES;
    }

    private static long texels(int across, int down) {
        return (long) Math.ceilDiv(across, TILE_EDGE)
                * Math.ceilDiv(down, TILE_EDGE)
                * TILE_EDGE
                * TILE_EDGE;
    }

    private GpuImage ambientImage() {
        return image(ambientWidth, 2 * ambientHeight);
    }

    private GpuImage image(int across, int down) {
        return image(across, down, VK_FORMAT_R16G16B16A16_SFLOAT, 0);
    }

    private GpuImage image(int across, int down, int format, int usage) {
        int always =
                VK_IMAGE_USAGE_STORAGE_BIT
                        | VK_IMAGE_USAGE_SAMPLED_BIT
                        | VK_IMAGE_USAGE_TRANSFER_DST_BIT;
        images.add(new GpuImage(scope, gpu, across, down, format, usage | always));
        return images.getLast();
    }
}
