package org.ragnavoxel.render.internal;

/** Texels for the overlay, row by row from the top. Immutable; a back end knows it by identity. */
public final class Bitmap {
    private final int width;
    private final int height;
    private final int[] words;

    private Bitmap(int width, int height, int[] words) {
        this.width = width;
        this.height = height;
        this.words = words;
    }

    /** Takes over colours as 0xAARRGGBB, each already multiplied by its alpha. */
    public static Bitmap ofColours(int width, int height, int[] premultiplied) {
        return new Bitmap(width, height, premultiplied);
    }

    /** Packs a byte of coverage a texel into words, the first in the lowest bits. */
    public static Bitmap ofCoverage(int width, int height, byte[] coverage) {
        int[] words = new int[Math.ceilDiv(width * height, 4)];
        for (int i = 0; i < width * height; i++) {
            words[i >> 2] |= (coverage[i] & 255) << (8 * (i & 3));
        }
        return new Bitmap(width, height, words);
    }

    public int width() {
        return width;
    }

    public int height() {
        return height;
    }

    /** Returns the bitmap's own array, which the caller must not change. */
    public int[] words() {
        return words;
    }
}
