package org.ragnavoxel.overlay.internal;

import static org.lwjgl.util.freetype.FreeType.FT_Done_FreeType;
import static org.lwjgl.util.freetype.FreeType.FT_Err_Ok;
import static org.lwjgl.util.freetype.FreeType.FT_Get_Char_Index;
import static org.lwjgl.util.freetype.FreeType.FT_Init_FreeType;
import static org.lwjgl.util.freetype.FreeType.FT_New_Memory_Face;
import static org.lwjgl.util.harfbuzz.HarfBuzz.hb_face_destroy;
import static org.lwjgl.util.harfbuzz.HarfBuzz.hb_face_get_upem;
import static org.lwjgl.util.harfbuzz.HarfBuzz.hb_font_create;
import static org.lwjgl.util.harfbuzz.HarfBuzz.hb_font_destroy;
import static org.lwjgl.util.harfbuzz.HarfBuzz.hb_font_get_glyph_extents;
import static org.lwjgl.util.harfbuzz.HarfBuzz.hb_font_get_h_extents;
import static org.lwjgl.util.harfbuzz.HarfBuzz.hb_ft_face_create_referenced;
import static org.lwjgl.util.harfbuzz.HarfBuzz.hb_shape;

import java.io.IOException;
import java.lang.ref.Cleaner;
import java.lang.ref.Reference;
import java.nio.ByteBuffer;
import java.util.BitSet;
import org.jspecify.annotations.Nullable;
import org.lwjgl.BufferUtils;
import org.lwjgl.PointerBuffer;
import org.lwjgl.system.Configuration;
import org.lwjgl.util.freetype.FT_Face;
import org.lwjgl.util.freetype.FreeType;
import org.lwjgl.util.harfbuzz.hb_feature_t;
import org.lwjgl.util.harfbuzz.hb_font_extents_t;
import org.lwjgl.util.harfbuzz.hb_glyph_extents_t;
import org.ragnavoxel.core.internal.os.NativeCache;

/**
 * One face of a font file, which HarfBuzz shapes and FreeType draws. Lengths are ems. Any thread
 * may call it, and its native memory is freed once it is unreachable.
 */
public final class Typeface {
    static {
        NativeCache.prepareLwjgl();
        // FreeType's library holds a HarfBuzz, which saves shipping a second.
        if (Configuration.HARFBUZZ_LIBRARY_NAME.get() == null) {
            Configuration.HARFBUZZ_LIBRARY_NAME.set(FreeType.getLibrary());
        }
    }

    /** No glyph reaches further than this many ems from its pen. One that would is not drawn. */
    public static final float REACH = 12;

    private static final Cleaner CLEANER = Cleaner.create();

    /** What the native side holds. The data must outlive it. */
    private static final class Handles implements Runnable {
        final ByteBuffer data;
        long library;
        long font;

        Handles(ByteBuffer data) {
            this.data = data;
        }

        @Override
        public void run() {
            try {
                if (font != 0) {
                    hb_font_destroy(font);
                }
                if (library != 0) {
                    FT_Done_FreeType(library);
                }
            } finally {
                Reference.reachabilityFence(data);
            }
        }
    }

    private final Handles handles;
    private final FT_Face face;
    private final Rasteriser rasteriser;
    private final BitSet asked = new BitSet();
    private final BitSet covered = new BitSet();
    private final float unit;
    private final float ascent;
    private final float lineHeight;

    /** Copies and checks a font file. Throws with the reason if it is no whole font. */
    public static Typeface of(byte[] bytes, int index) throws IOException {
        FontFile.check(bytes, index);
        return new Typeface(BufferUtils.createByteBuffer(bytes.length).put(0, bytes), index);
    }

    Typeface(ByteBuffer data, int index) throws IOException {
        handles = new Handles(data);
        try {
            PointerBuffer out = BufferUtils.createPointerBuffer(1);
            if (FT_Init_FreeType(out) != FT_Err_Ok) {
                throw new IOException("there is no memory for it");
            }
            handles.library = out.get(0);
            int error = FT_New_Memory_Face(handles.library, data, index, out);
            if (error != FT_Err_Ok) {
                throw new IOException("it is damaged (FreeType's error " + error + ")");
            }
            face = FT_Face.create(out.get(0));
            long shapes = hb_ft_face_create_referenced(face.address());
            handles.font = hb_font_create(shapes);
            unit = 1f / hb_face_get_upem(shapes);
            hb_face_destroy(shapes);
            rasteriser = new Rasteriser(face);

            var extents = hb_font_extents_t.create();
            hb_font_get_h_extents(handles.font, extents);
            float height = (extents.ascender() - extents.descender() + extents.line_gap()) * unit;
            boolean usable = height > 0.25f && height < REACH;
            ascent = usable ? (extents.ascender() + extents.line_gap() / 2f) * unit : 1;
            lineHeight = usable ? height : 1.25f;
        } finally {
            CLEANER.register(this, handles);
        }
    }

    /** Returns how far the baseline lies below the top of a line. */
    public float ascent() {
        return ascent;
    }

    public float lineHeight() {
        return lineHeight;
    }

    /** Returns the ems of one of the units that shaping gives its lengths in. */
    float unit() {
        return unit;
    }

    public synchronized boolean has(int codePoint) {
        if (!asked.get(codePoint)) {
            asked.set(codePoint);
            covered.set(codePoint, glyphOf(codePoint) != 0);
        }
        return covered.get(codePoint);
    }

    /** Returns the number of a character's glyph, or 0 if there is none. */
    public synchronized int glyphOf(int codePoint) {
        return FT_Get_Char_Index(face, codePoint);
    }

    /** Turns the characters in a HarfBuzz buffer into glyphs. */
    synchronized void shape(long buffer, hb_feature_t.@Nullable Buffer features) {
        hb_shape(handles.font, buffer, features);
    }

    /** Returns how far right of the pen a glyph's ink ends. */
    synchronized float inkEnd(int glyph) {
        var extents = hb_glyph_extents_t.create();
        hb_font_get_glyph_extents(handles.font, glyph, extents);
        return (extents.x_bearing() + (float) extents.width()) * unit;
    }

    /** Draws a glyph with the pen a fraction of a pixel to the right of a pixel's edge. */
    public synchronized Glyph rasterise(int glyph, float sizePixels, float shiftPixels) {
        return rasteriser.draw(glyph, sizePixels, shiftPixels);
    }
}
