package org.ragnavoxel.overlay.internal;

import org.jspecify.annotations.Nullable;
import org.ragnavoxel.render.internal.Bitmap;

/**
 * A glyph's pixels, and where their top left corner lies from the pen on the baseline.
 *
 * @param coloured whether the pixels are colours, as an emoji's are, and not coverage
 */
public record Glyph(@Nullable Bitmap pixels, boolean coloured, int left, int top) {
    static final Glyph BLANK = new Glyph(null, false, 0, 0);
}
