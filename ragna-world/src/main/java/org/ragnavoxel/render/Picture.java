package org.ragnavoxel.render;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Objects;
import org.ragnavoxel.image.Image;

/** An sRGB image with its first row at the top. Immutable, and safe to share between threads. */
public final class Picture {
    private final int width;
    private final int height;
    private final int[] pixels;

    private Picture(int width, int height, int[] pixels) {
        this.width = width;
        this.height = height;
        this.pixels = pixels;
    }

    /** Copies pixels given row by row as {@code 0xRRGGBB}; the top byte is ignored. */
    public static Picture of(int width, int height, int[] pixels) {
        if (width <= 0 || height <= 0 || (long) width * height != pixels.length) {
            throw new IllegalArgumentException(
                    "%d pixels do not make a picture of %d x %d"
                            .formatted(pixels.length, width, height));
        }
        return new Picture(width, height, pixels.clone());
    }

    /** Returns the width in pixels. */
    public int width() {
        return width;
    }

    /** Returns the height in pixels. */
    public int height() {
        return height;
    }

    /** Returns one pixel as {@code 0xRRGGBB}. */
    public int rgb(int x, int y) {
        return pixels[Objects.checkIndex(y, height) * width + Objects.checkIndex(x, width)]
                & 0xFFFFFF;
    }

    /** Returns the bytes of the picture as a PNG. */
    public byte[] toPng() {
        int[] opaque = Arrays.stream(pixels).map(rgb -> rgb | 0xFF000000).toArray();
        return Image.of(width, height, opaque).toPng();
    }

    /**
     * Writes the picture as a PNG.
     *
     * @throws UncheckedIOException if the file cannot be written
     */
    public void writePng(Path file) {
        try {
            Files.write(file, toPng());
        } catch (IOException e) {
            throw new UncheckedIOException("Cannot write the picture " + file + ": " + e, e);
        }
    }
}
