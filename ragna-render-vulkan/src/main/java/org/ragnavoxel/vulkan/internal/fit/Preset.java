package org.ragnavoxel.vulkan.internal.fit;

import static org.lwjgl.vulkan.VK10.VK_PHYSICAL_DEVICE_TYPE_DISCRETE_GPU;

import java.nio.charset.StandardCharsets;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.render.Quality;
import org.ragnavoxel.render.RendererConfig;
import org.ragnavoxel.vulkan.internal.device.DeviceInfo;

/**
 * What suits a device. It holds a number of pixels and not a render scale, so that it is right for
 * a small window, a full screen and a HiDPI monitor alike.
 *
 * @param pixelLimit the most pixels of the world to draw in a frame
 * @param measuredPixels the size of picture at which frames have confirmed it; 0 for a guess
 */
record Preset(Quality quality, long pixelLimit, long measuredPixels) {
    /** Fewer would not show the world, so a picture of this size is never scaled for speed. */
    static final long LEAST_PIXELS = 640 * 360;

    /** Automatic render scales are multiples of one over this. */
    static final int SCALE_STEPS = 20;

    /** Returns the preset of a run that must give the same pictures each time. */
    static Preset fixed(DeviceInfo device, @Nullable Quality asked) {
        Quality usual = device.isSoftware() ? Quality.LOW : Quality.MEDIUM;
        return new Preset(asked == null ? usual : asked, Long.MAX_VALUE, Long.MAX_VALUE);
    }

    /** Returns where to begin on a device that has not been measured. */
    static Preset guess(DeviceInfo device, long budgetBytes, @Nullable Quality asked) {
        boolean card = device.type() == VK_PHYSICAL_DEVICE_TYPE_DISCRETE_GPU;
        boolean roomy = card && highestWithin(budgetBytes) != Quality.LOW;
        long pixels = roomy ? 2560 * 1440 : device.isSoftware() ? LEAST_PIXELS : 1600 * 900;
        return new Preset(asked != null ? asked : roomy ? Quality.MEDIUM : Quality.LOW, pixels, 0);
    }

    /** Each quality has about four times the meshes of the one below. */
    static Quality highestWithin(long budgetBytes) {
        return budgetBytes < 1L << 30
                ? Quality.LOW
                : budgetBytes < 4L << 30 ? Quality.MEDIUM : Quality.HIGH;
    }

    /** Reads what {@link #toBytes} wrote. */
    static Optional<Preset> parse(byte[] bytes) {
        String[] words = new String(bytes, StandardCharsets.UTF_8).strip().split(" ", -1);
        try {
            return words.length != 3
                    ? Optional.empty()
                    : Optional.of(
                            new Preset(
                                    Quality.valueOf(words[0]),
                                    Long.parseLong(words[1]),
                                    Long.parseLong(words[2])));
        } catch (IllegalArgumentException _) {
            return Optional.empty();
        }
    }

    byte[] toBytes() {
        return (quality.name() + " " + pixelLimit + " " + measuredPixels + "\n")
                .getBytes(StandardCharsets.UTF_8);
    }

    /** Returns a quality's own render scale, which holds wherever the device is not measured. */
    static double usualScale(Quality quality, long picturePixels) {
        long pixels =
                switch (quality) {
                    case LOW -> Math.max(960 * 540, picturePixels / 10);
                    case MEDIUM -> Math.max(1280 * 720, picturePixels / 4);
                    case HIGH -> Math.max(2560 * 1440, picturePixels / 2);
                };
        return scaleFor(picturePixels, pixels);
    }

    /** Returns the render scale for a picture of some pixels. */
    double scaleFor(long picturePixels) {
        return scaleFor(picturePixels, pixelLimit);
    }

    private static double scaleFor(long picturePixels, long mostPixels) {
        if (picturePixels <= mostPixels) {
            return 1;
        }
        double exact = Math.sqrt((double) mostPixels / picturePixels);
        return Math.max(
                RendererConfig.MIN_RENDER_SCALE, Math.floor(exact * SCALE_STEPS) / SCALE_STEPS);
    }
}
