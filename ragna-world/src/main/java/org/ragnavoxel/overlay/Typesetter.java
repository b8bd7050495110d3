package org.ragnavoxel.overlay;

import static org.ragnavoxel.overlay.internal.GlyphCache.QUARTERS;

import org.ragnavoxel.overlay.internal.GlyphCache;
import org.ragnavoxel.overlay.internal.Typeface;
import org.ragnavoxel.overlay.internal.Typeface.Glyph;
import org.ragnavoxel.render.Renderer;
import org.ragnavoxel.render.internal.Bitmap;
import org.ragnavoxel.render.internal.OverlayList;

/** Turns text into glyphs on the picture's pixels. */
final class Typesetter {
    /** From this size on, letters stand on whole pixels and sizes are whole, to save memory. */
    private static final float LARGE_PIXELS = 48;

    /** No glyph reaches further from its pen than this many times its size. */
    private static final float REACH = 3;

    private final GlyphCache cache = new GlyphCache();
    private final Renderer renderer;

    Typesetter(Renderer renderer) {
        this.renderer = renderer;
    }

    void set(OverlayList out, CharSequence text, float x, float y, TextStyle style, float scale) {
        int shadowAlpha = (style.shadow() >>> 24) * (style.colour() >>> 24) / 255;
        if (shadowAlpha > 0) {
            int offset = Math.max(1, Math.round(style.size() * scale / 20));
            int shadow = (shadowAlpha << 24) | (style.shadow() & 0xFFFFFF);
            setLines(out, text, x * scale + offset, y * scale + offset, style, scale, shadow);
        }
        setLines(out, text, x * scale, y * scale, style, scale, style.colour());
    }

    private void setLines(
            OverlayList out,
            CharSequence text,
            float x,
            float y,
            TextStyle style,
            float scale,
            int argb) {
        float size = style.size() * scale;
        float reach = REACH * size;
        float right = renderer.width() + reach;
        float bottom = renderer.height() + reach;
        Typeface typeface = style.font().typeface;
        float baseline = y + typeface.ascent() * size;
        for (int start = 0, end; start <= text.length() && baseline < bottom; start = end + 1) {
            end = TextStyle.lineEnd(text, start);
            float pen = x - indent(text, start, end, style) * scale;
            int before = ' ';
            for (int i = start; i < end && pen < right; i += Character.charCount(before)) {
                int character = Character.codePointAt(text, i);
                pen += style.kerning(before, character) * scale;
                if (pen > -reach && baseline > -reach && !Character.isISOControl(character)) {
                    place(out, typeface, character, size, pen, Math.round(baseline), argb);
                }
                pen += style.advance(character) * scale;
                before = character;
            }
            baseline += style.lineHeight() * scale;
        }
    }

    private static float indent(CharSequence text, int start, int end, TextStyle style) {
        return switch (style.align()) {
            case LEFT -> 0;
            case CENTRE -> style.width(text, start, end) / 2;
            case RIGHT -> style.width(text, start, end);
        };
    }

    private void place(
            OverlayList out,
            Typeface typeface,
            int character,
            float size,
            float pen,
            int baseline,
            int argb) {
        int grain = size >= LARGE_PIXELS ? QUARTERS : 1;
        int sizeQuarters = Math.round(size * QUARTERS / grain) * grain;
        int penQuarters = Math.round(pen * QUARTERS / grain) * grain;
        Glyph glyph =
                cache.glyph(
                        typeface, character, sizeQuarters, Math.floorMod(penQuarters, QUARTERS));
        Bitmap coverage = glyph.coverage();
        if (coverage != null) {
            float left = Math.floorDiv(penQuarters, QUARTERS) + glyph.left();
            float top = baseline + glyph.top();
            out.addBitmap(
                    OverlayList.GLYPH,
                    argb,
                    left,
                    top,
                    left + coverage.width(),
                    top + coverage.height(),
                    coverage);
        }
    }
}
