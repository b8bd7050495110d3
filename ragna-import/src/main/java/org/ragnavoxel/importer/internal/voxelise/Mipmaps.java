package org.ragnavoxel.importer.internal.voxelise;

import java.util.ArrayList;
import java.util.List;
import org.ragnavoxel.image.Image;
import org.ragnavoxel.voxel.internal.colour.Srgb;

/** A texture and its ever smaller copies, so that a voxel gets the mean of what it covers. */
final class Mipmaps {
    enum Wrap {
        REPEAT,
        CLAMP,
        MIRROR
    }

    private final List<Image> levels = new ArrayList<>();
    private final float pixels;

    Mipmaps(Image image) {
        pixels = (float) image.width() * image.height();
        levels.add(image);
        while (levels.getLast().width() > 1 || levels.getLast().height() > 1) {
            levels.add(halved(levels.getLast()));
        }
    }

    /** Returns the mean of all pixels. */
    int mean() {
        return levels.getLast().argb(0, 0);
    }

    /** Returns the ARGB at a place, with V down, for a voxel that covers a share of the texture. */
    int sample(float u, float v, float share, Wrap wrapU, Wrap wrapV) {
        int level = Math.clamp(Math.getExponent(share * pixels) >> 1, 0, levels.size() - 1);
        Image image = levels.get(level);
        return image.argb(pixel(u, image.width(), wrapU), pixel(v, image.height(), wrapV));
    }

    private static int pixel(float at, int size, Wrap wrap) {
        // An edge at exactly 1 belongs to the last pixel, and not to the next repeat's first.
        float within = at;
        if ((at < -1e-4f || at > 1.0001f) && wrap != Wrap.CLAMP) {
            float whole = (float) Math.floor(at);
            within = wrap == Wrap.MIRROR && whole % 2 != 0 ? 1 - (at - whole) : at - whole;
        }
        return Math.clamp((int) (within * size), 0, size - 1);
    }

    private static Image halved(Image image) {
        int width = Math.ceilDiv(image.width(), 2);
        int height = Math.ceilDiv(image.height(), 2);
        int[] half = new int[width * height];
        for (int y = 0; y < height; y++) {
            int below = Math.min(2 * y + 1, image.height() - 1);
            for (int x = 0; x < width; x++) {
                int right = Math.min(2 * x + 1, image.width() - 1);
                half[y * width + x] =
                        mean(
                                image.argb(2 * x, 2 * y),
                                image.argb(right, 2 * y),
                                image.argb(2 * x, below),
                                image.argb(right, below));
            }
        }
        return Image.of(width, height, half);
    }

    /** Weighs by alpha, so that the colour of what is cut out does not show. */
    private static int mean(int a, int b, int c, int d) {
        int alphas = (a >>> 24) + (b >>> 24) + (c >>> 24) + (d >>> 24);
        int argb = (alphas + 2) >> 2;
        for (int channel = 0; channel < 3; channel++) {
            float sum =
                    weighed(a, channel)
                            + weighed(b, channel)
                            + weighed(c, channel)
                            + weighed(d, channel);
            argb = (argb << 8) | Srgb.encode(sum / (alphas + 4));
        }
        return argb;
    }

    private static float weighed(int argb, int channel) {
        return ((argb >>> 24) + 1) * Srgb.linear(argb, channel);
    }
}
