package org.ragnavoxel.overlay.internal;

import org.jspecify.annotations.Nullable;
import org.ragnavoxel.render.internal.Bitmap;

/** The shapes behind a font. Lengths are shares of the font's size. Any thread may call it. */
public interface Typeface {
    /** A character's pixels, and where their top left corner lies from the pen on the baseline. */
    record Glyph(@Nullable Bitmap coverage, int left, int top) {
        static final Glyph BLANK = new Glyph(null, 0, 0);
    }

    /** Returns how far the baseline lies below the top of a line. */
    float ascent();

    float lineHeight();

    float advance(int codePoint);

    /** Returns what to add to the advance between two characters. */
    float kerning(int before, int after);

    /** Draws a character with the pen a fraction of a pixel to the right of a pixel's edge. */
    Glyph rasterise(int codePoint, float sizePixels, float shiftPixels);
}
