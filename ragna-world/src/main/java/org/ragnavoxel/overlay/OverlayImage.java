package org.ragnavoxel.overlay;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.ragnavoxel.image.Image;
import org.ragnavoxel.render.internal.Bitmap;
import org.ragnavoxel.voxel.assets.AssetException;

/**
 * Pixels in sRGB with alpha, for {@link Overlay#image}. The GPU keeps a copy of each instance that
 * is in use, so make an image once. It needs no closing. Immutable, and safe to load and use on any
 * thread.
 */
public final class OverlayImage {
    /** The most pixels along a side. */
    public static final int MAX_SIDE = 4096;

    final boolean pixelated;

    private final Image image;

    /** The image, and then each half the size of the last. */
    private final List<Bitmap> sizes;

    private OverlayImage(Image image, List<Bitmap> sizes, boolean pixelated) {
        this.image = image;
        this.sizes = sizes;
        this.pixelated = pixelated;
    }

    /** Returns an image of a copy of pixels that are 0xAARRGGBB, row by row from the top. */
    public static OverlayImage of(int width, int height, int[] argb) {
        if (Math.min(width, height) < 1 || Math.max(width, height) > MAX_SIDE) {
            throw new IllegalArgumentException(
                    "Each side of an image must be from 1 to %s pixels, not %s x %s"
                            .formatted(MAX_SIDE, width, height));
        }
        return of(Image.of(width, height, argb));
    }

    /** Returns an image to draw, scaled down if a side is over {@link #MAX_SIDE}. */
    public static OverlayImage of(Image source) {
        Image image = source.shrunkTo(MAX_SIDE);
        int[] texels = image.pixels();
        for (int i = 0; i < texels.length; i++) {
            texels[i] = premultiplied(texels[i]);
        }
        List<Bitmap> sizes =
                new ArrayList<>(List.of(Bitmap.ofColours(image.width(), image.height(), texels)));
        while (sizes.getLast().words().length > 1) {
            sizes.add(halved(sizes.getLast()));
        }
        return new OverlayImage(image, List.copyOf(sizes), false);
    }

    /**
     * Reads a file as {@link Image#load(Path)} does, and scales it down to {@link #MAX_SIDE}.
     *
     * @throws AssetException if it cannot be read, is damaged or has another format
     */
    public static OverlayImage load(Path file) {
        return of(Image.load(file, MAX_SIDE));
    }

    /**
     * Reads the bytes of a file, such as a resource's, as {@link #load} does.
     *
     * @param name what errors call it
     */
    public static OverlayImage decode(String name, byte[] bytes) {
        return of(Image.decode(name, bytes, MAX_SIDE));
    }

    /** Returns its pixels, to read. */
    public Image image() {
        return image;
    }

    /** Returns a copy whose pixels grow into sharp squares instead of blending. */
    public OverlayImage pixelated() {
        return new OverlayImage(image, sizes, true);
    }

    /** Returns the width in the image's own pixels. */
    public int width() {
        return sizes.getFirst().width();
    }

    /** Returns the height in the image's own pixels. */
    public int height() {
        return sizes.getFirst().height();
    }

    @Override
    public String toString() {
        return "OverlayImage[%s x %s]".formatted(width(), height());
    }

    /** Returns the smallest copy that has a texel for each pixel that it is to cover. */
    Bitmap bitmapFor(float widthPixels, float heightPixels) {
        int level = 0;
        while (level + 1 < sizes.size()
                && sizes.get(level + 1).width() >= widthPixels
                && sizes.get(level + 1).height() >= heightPixels) {
            level++;
        }
        return sizes.get(level);
    }

    private static int premultiplied(int argb) {
        int alpha = argb >>> 24;
        int result = alpha << 24;
        for (int shift = 0; shift < 24; shift += 8) {
            result |= ((((argb >> shift) & 255) * alpha + 127) / 255) << shift;
        }
        return result;
    }

    private static Bitmap halved(Bitmap large) {
        int width = (large.width() + 1) / 2;
        int height = (large.height() + 1) / 2;
        int[] from = large.words();
        int[] texels = new int[width * height];
        for (int y = 0; y < height; y++) {
            int upper = 2 * y * large.width();
            int lower = Math.min(2 * y + 1, large.height() - 1) * large.width();
            for (int x = 0; x < width; x++) {
                int right = Math.min(2 * x + 1, large.width() - 1);
                texels[y * width + x] =
                        mean(
                                from[upper + 2 * x],
                                from[upper + right],
                                from[lower + 2 * x],
                                from[lower + right]);
            }
        }
        return Bitmap.ofColours(width, height, texels);
    }

    private static int mean(int a, int b, int c, int d) {
        int result = 0;
        for (int shift = 0; shift < 32; shift += 8) {
            int sum =
                    ((a >> shift) & 255)
                            + ((b >> shift) & 255)
                            + ((c >> shift) & 255)
                            + ((d >> shift) & 255);
            result |= ((sum + 2) / 4) << shift;
        }
        return result;
    }
}
