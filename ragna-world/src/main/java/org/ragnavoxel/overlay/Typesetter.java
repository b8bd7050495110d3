package org.ragnavoxel.overlay;

import static org.ragnavoxel.overlay.internal.GlyphCache.QUARTERS;

import java.util.List;
import org.ragnavoxel.overlay.internal.Glyph;
import org.ragnavoxel.overlay.internal.GlyphCache;
import org.ragnavoxel.overlay.internal.ShapedLine;
import org.ragnavoxel.overlay.internal.ShapedText;
import org.ragnavoxel.overlay.internal.Typeface;
import org.ragnavoxel.render.Renderer;
import org.ragnavoxel.render.internal.Bitmap;
import org.ragnavoxel.render.internal.OverlayList;

/** Puts the glyphs of shaped text on the picture's pixels, and leaves out those beyond the clip. */
final class Typesetter {
    /** From this size on, letters stand on whole pixels and sizes are whole, to save memory. */
    private static final float LARGE_PIXELS = 48;

    /** A line whose baseline is more than this many ems above or below the clip is not drawn. */
    private static final float LINE_REACH = 3;

    private final GlyphCache cache = new GlyphCache();
    private final Renderer renderer;
    private final OverlayList out;
    private final DrawingState state;

    Typesetter(Renderer renderer, OverlayList out, DrawingState state) {
        this.renderer = renderer;
        this.out = out;
        this.state = state;
    }

    void set(ShapedText text, float x, float y, TextStyle style, int colour, float scale) {
        int argb = state.faded(colour);
        float size = style.size() * scale;
        int shadowAlpha = (style.shadow() >>> 24) * (argb >>> 24) / 255;
        if (shadowAlpha > 0) {
            int offset = Math.max(1, Math.round(size / 20));
            int shadow = (shadowAlpha << 24) | (style.shadow() & 0xFFFFFF);
            setLines(text, x * scale + offset, y * scale + offset, style, size, shadow, true);
        }
        setLines(text, x * scale, y * scale, style, size, argb, false);
    }

    private void setLines(
            ShapedText text,
            float x,
            float y,
            TextStyle style,
            float size,
            int argb,
            boolean shadow) {
        List<ShapedLine> lines = text.lines();
        double step = style.font().stack.lineHeight() * size;
        double first = y + style.font().stack.ascent() * size;
        float bottom = Math.min(state.bottom(), renderer.height()) + LINE_REACH * size;
        int row = (int) Math.max(0, (state.top() - LINE_REACH * size - first) / step);
        for (; row < lines.size() && first + row * step < bottom; row++) {
            ShapedLine line = lines.get(row);
            float left = x - line.width() * size * style.anchor();
            setLine(line, left, (int) Math.round(first + row * step), size, argb, shadow);
        }
    }

    private void setLine(
            ShapedLine line, float x, int baseline, float size, int argb, boolean shadow) {
        int grain = size >= LARGE_PIXELS ? QUARTERS : 1;
        float steps = (float) QUARTERS / grain;
        int sizeQuarters = Math.round(size * steps) * grain;
        float clipLeft = state.left();
        float clipRight = Math.min(state.right(), renderer.width());
        for (int i = 0; i < line.glyphCount(); i++) {
            float pen = x + line.x(i) * size;
            if (pen < clipLeft - Typeface.REACH * size || pen > clipRight + LINE_REACH * size) {
                continue;
            }
            int penQuarters = Math.round(pen * steps) * grain;
            Glyph glyph =
                    cache.glyph(
                            line.face(i),
                            line.id(i),
                            sizeQuarters,
                            Math.floorMod(penQuarters, QUARTERS));
            Bitmap pixels = glyph.pixels();
            if (pixels != null) {
                float left = Math.floorDiv(penQuarters, QUARTERS) + glyph.left();
                float top = baseline + Math.round(line.y(i) * size) + glyph.top();
                out.addBitmap(
                        glyph.coloured() ? OverlayList.IMAGE : OverlayList.GLYPH,
                        glyph.coloured() && !shadow ? argb | 0xFFFFFF : argb,
                        left,
                        top,
                        left + pixels.width(),
                        top + pixels.height(),
                        pixels);
            }
        }
    }
}
