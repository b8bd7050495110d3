package org.ragnavoxel.image;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Objects;
import org.ragnavoxel.files.internal.AssetFiles;
import org.ragnavoxel.voxel.assets.AssetException;

/**
 * Pixels that a game can read, as 0xAARRGGBB in sRGB, not multiplied by their alpha. It needs no
 * renderer and no closing. Immutable, and safe to load and use on any thread.
 */
public final class Image {
    /** The most pixels along a side. A larger file is scaled down to this. */
    public static final int MAX_SIDE = 8192;

    static final int MAX_FILE_BYTES = 256 << 20;

    private final int width;
    private final int height;
    private final int[] pixels;

    Image(int width, int height, int[] pixels) {
        this.width = width;
        this.height = height;
        this.pixels = pixels;
    }

    /** Returns an image of a copy of pixels, row by row from the top. */
    public static Image of(int width, int height, int[] argb) {
        if (Math.min(width, height) < 1 || (long) width * height != argb.length) {
            throw new IllegalArgumentException(
                    "An image of %s x %s cannot have %s pixels"
                            .formatted(width, height, argb.length));
        }
        return new Image(width, height, argb.clone());
    }

    /**
     * Reads a PNG, JPEG, BMP or TGA file, or the first frame of a GIF. A photo is turned upright,
     * and colours are converted from the file's profile.
     *
     * @throws AssetException if it cannot be read, is damaged or has another format
     */
    public static Image load(Path file) {
        return load(file, MAX_SIDE);
    }

    /** Reads a file as {@link #load(Path)} does, and scales it down until no side is longer. */
    public static Image load(Path file, int maxSide) {
        return decode(file.toString(), AssetFiles.read("image", file, MAX_FILE_BYTES), maxSide);
    }

    /**
     * Reads the bytes of a file, such as a resource's, as {@link #load(Path)} does.
     *
     * @param name what errors call it; that of a TGA, which has no signature, must end in ".tga"
     */
    public static Image decode(String name, byte[] bytes) {
        return decode(name, bytes, MAX_SIDE);
    }

    /** Reads the bytes of a file, and scales the image down until no side is longer. */
    public static Image decode(String name, byte[] bytes, int maxSide) {
        try {
            return ImageDecoder.decode(name, bytes, Math.min(requireSide(maxSide), MAX_SIDE));
        } catch (IOException e) {
            throw AssetFiles.refusal("image", name, e);
        }
    }

    /** Returns the width in pixels. */
    public int width() {
        return width;
    }

    /** Returns the height in pixels. */
    public int height() {
        return height;
    }

    /** Returns one pixel, counted from the top left corner. */
    public int argb(int x, int y) {
        return pixels[Objects.checkIndex(y, height) * width + Objects.checkIndex(x, width)];
    }

    /** Returns a copy of all pixels, row by row from the top. */
    public int[] pixels() {
        return pixels.clone();
    }

    /** Returns it with no side longer than given, and of the same shape. */
    public Image shrunkTo(int maxSide) {
        return Math.max(width, height) <= requireSide(maxSide)
                ? this
                : Stb.shrink(width, height, pixels, maxSide);
    }

    /** Returns the bytes of a PNG file, which has alpha unless all pixels are opaque. */
    public byte[] toPng() {
        return Stb.toPng(width, height, pixels);
    }

    @Override
    public String toString() {
        return "Image[%s x %s]".formatted(width, height);
    }

    /** Changes the colours of an image that nothing else has seen. */
    void convertFrom(ColourProfile profile) {
        profile.toSrgb(pixels);
    }

    /** Undoes an EXIF orientation, from 1 to 8. */
    Image upright(int orientation) {
        if (orientation < 2 || orientation > 8) {
            return this;
        }
        boolean transposed = orientation >= 5;
        boolean mirrored = orientation % 4 >= 2;
        boolean flipped = (orientation - 1) % 4 >= 2;
        int across = transposed ? height : width;
        int down = transposed ? width : height;
        int[] turned = new int[pixels.length];
        for (int y = 0; y < down; y++) {
            int v = flipped ? down - 1 - y : y;
            for (int x = 0; x < across; x++) {
                int u = mirrored ? across - 1 - x : x;
                turned[y * across + x] = pixels[transposed ? u * width + v : v * width + u];
            }
        }
        return new Image(across, down, turned);
    }

    private static int requireSide(int maxSide) {
        if (maxSide < 1) {
            throw new IllegalArgumentException("A side is at least 1 pixel, not " + maxSide);
        }
        return maxSide;
    }
}
