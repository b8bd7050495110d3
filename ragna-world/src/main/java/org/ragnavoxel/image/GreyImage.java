package org.ragnavoxel.image;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Objects;
import org.ragnavoxel.files.internal.AssetFiles;
import org.ragnavoxel.voxel.assets.AssetException;

/**
 * An image as data, such as a heightmap: 16 bits a pixel, with no colour profile applied and never
 * scaled or turned. Immutable, and safe to load and use on any thread.
 */
public final class GreyImage {
    /** The value of white. A file of 8 bits is stretched to it. */
    public static final int WHITE = 65_535;

    private final int width;
    private final int height;
    private final short[] values;

    GreyImage(int width, int height, short[] values) {
        this.width = width;
        this.height = height;
        this.values = values;
    }

    /**
     * Reads any file that {@link Image#load} does. Colours become their brightness.
     *
     * @throws AssetException if it cannot be read, is damaged or would fill half the heap
     */
    public static GreyImage load(Path file) {
        byte[] bytes = AssetFiles.read("image", file, Image.MAX_FILE_BYTES);
        try {
            var _ = ImageDecoder.verify(file.toString(), bytes);
            return Stb.decodeGrey(bytes);
        } catch (IOException e) {
            throw AssetFiles.refusal("image", file.toString(), e);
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

    /** Returns one pixel from 0 to {@link #WHITE}, counted from the top left corner. */
    public int value(int x, int y) {
        return (char) values[Objects.checkIndex(y, height) * width + Objects.checkIndex(x, width)];
    }

    @Override
    public String toString() {
        return "GreyImage[%s x %s]".formatted(width, height);
    }
}
