package org.ragnavoxel.overlay.internal;

import static org.lwjgl.util.freetype.FreeType.FT_Err_Ok;
import static org.lwjgl.util.freetype.FreeType.FT_IS_SCALABLE;
import static org.lwjgl.util.freetype.FreeType.FT_LOAD_COLOR;
import static org.lwjgl.util.freetype.FreeType.FT_LOAD_NO_BITMAP;
import static org.lwjgl.util.freetype.FreeType.FT_Load_Glyph;
import static org.lwjgl.util.freetype.FreeType.FT_PIXEL_MODE_BGRA;
import static org.lwjgl.util.freetype.FreeType.FT_PIXEL_MODE_GRAY;
import static org.lwjgl.util.freetype.FreeType.FT_PIXEL_MODE_MONO;
import static org.lwjgl.util.freetype.FreeType.FT_RENDER_MODE_LIGHT;
import static org.lwjgl.util.freetype.FreeType.FT_Render_Glyph;
import static org.lwjgl.util.freetype.FreeType.FT_Select_Size;
import static org.lwjgl.util.freetype.FreeType.FT_Set_Char_Size;
import static org.lwjgl.util.freetype.FreeType.FT_Set_Transform;

import java.nio.ByteBuffer;
import java.util.Objects;
import org.lwjgl.util.freetype.FT_Bitmap;
import org.lwjgl.util.freetype.FT_Bitmap_Size;
import org.lwjgl.util.freetype.FT_Face;
import org.lwjgl.util.freetype.FT_GlyphSlot;
import org.lwjgl.util.freetype.FT_Vector;
import org.ragnavoxel.render.internal.Bitmap;

/** Has FreeType draw the glyphs of a face. Its typeface holds the lock. */
final class Rasteriser {
    /** FreeType counts in 64ths of a pixel. */
    private static final int SUBPIXELS = 64;

    /** Fits outlines to the rows of pixels alone, so that widths grow evenly with the size. */
    private static final int LIGHT_HINTS = FT_RENDER_MODE_LIGHT << 16;

    private static final int MAX_SIDE = 8192;

    private final FT_Face face;
    private final FT_Vector shift = FT_Vector.create();
    private float size;

    Rasteriser(FT_Face face) {
        this.face = face;
    }

    Glyph draw(int glyph, float sizePixels, float shiftPixels) {
        boolean outlines = FT_IS_SCALABLE(face);
        float zoom = outlines ? scaleTo(sizePixels) : chooseStrike(sizePixels);
        FT_Set_Transform(face, null, shift.x(Math.round(shiftPixels * SUBPIXELS)));
        int flags = FT_LOAD_COLOR | (outlines ? LIGHT_HINTS | FT_LOAD_NO_BITMAP : 0);
        if (zoom == 0 || FT_Load_Glyph(face, glyph, flags) != FT_Err_Ok) {
            return Glyph.BLANK;
        }
        FT_GlyphSlot slot = Objects.requireNonNull(face.glyph());
        float side = Math.max(slot.metrics().width(), slot.metrics().height()) * zoom / SUBPIXELS;
        if (side > Math.min(Typeface.REACH * sizePixels + 2, MAX_SIDE)
                || FT_Render_Glyph(slot, FT_RENDER_MODE_LIGHT) != FT_Err_Ok) {
            return Glyph.BLANK;
        }
        FT_Bitmap drawn = slot.bitmap();
        int longest = Math.max(drawn.width(), drawn.rows());
        if (Math.min(drawn.pitch(), drawn.rows()) <= 0 || longest * zoom > MAX_SIDE) {
            return Glyph.BLANK;
        }
        return new Glyph(
                copy(drawn, zoom),
                drawn.pixel_mode() == FT_PIXEL_MODE_BGRA,
                Math.round(slot.bitmap_left() * zoom),
                Math.round(-slot.bitmap_top() * zoom));
    }

    private float scaleTo(float sizePixels) {
        if (sizePixels != size) {
            int error = FT_Set_Char_Size(face, 0, Math.round(sizePixels * SUBPIXELS), 0, 0);
            size = error == FT_Err_Ok ? sizePixels : 0;
        }
        return size == 0 ? 0 : 1;
    }

    /** Picks the nearest size of a font of pictures, and returns how much to enlarge it. */
    private float chooseStrike(float sizePixels) {
        FT_Bitmap_Size.Buffer strikes = face.available_sizes();
        int best = -1;
        float bestZoom = Float.POSITIVE_INFINITY;
        for (int i = 0; strikes != null && i < strikes.limit(); i++) {
            float zoom = sizePixels * SUBPIXELS / strikes.get(i).y_ppem();
            if (bestZoom > 1 ? zoom < bestZoom : zoom <= 1 && zoom > bestZoom) {
                best = i;
                bestZoom = zoom;
            }
        }
        return best >= 0 && FT_Select_Size(face, best) == FT_Err_Ok ? bestZoom : 0;
    }

    /** Gives each new pixel the mean of those that it covers. */
    private static Bitmap copy(FT_Bitmap from, float zoom) {
        int columns = from.width();
        int rows = from.rows();
        int pitch = from.pitch();
        int mode = from.pixel_mode();
        ByteBuffer bytes = Objects.requireNonNull(from.buffer(pitch * rows));
        int width = Math.max(1, Math.round(columns * zoom));
        int height = Math.max(1, Math.round(rows * zoom));
        int channels = mode == FT_PIXEL_MODE_BGRA ? 4 : 1;
        byte[] out = new byte[width * height * channels];
        for (int y = 0, at = 0; y < height; y++) {
            int top = y * rows / height;
            int bottom = Math.max(top + 1, (y + 1) * rows / height);
            for (int x = 0; x < width; x++) {
                int left = x * columns / width;
                int right = Math.max(left + 1, (x + 1) * columns / width);
                for (int channel = 0; channel < channels; channel++) {
                    int sum = 0;
                    for (int row = top; row < bottom; row++) {
                        for (int column = left; column < right; column++) {
                            sum += sample(bytes, row * pitch, column * channels + channel, mode);
                        }
                    }
                    out[at++] = (byte) (sum / ((bottom - top) * (right - left)));
                }
            }
        }
        // Blue, green, red and alpha pack into the words of colours as four texels of coverage do.
        Bitmap packed = Bitmap.ofCoverage(width * channels, height, out);
        return channels == 1 ? packed : Bitmap.ofColours(width, height, packed.words());
    }

    private static int sample(ByteBuffer bytes, int row, int at, int mode) {
        return switch (mode) {
            case FT_PIXEL_MODE_GRAY, FT_PIXEL_MODE_BGRA -> bytes.get(row + at) & 255;
            case FT_PIXEL_MODE_MONO -> 255 * ((bytes.get(row + (at >> 3)) >> (7 - (at & 7))) & 1);
            default -> 0;
        };
    }
}
