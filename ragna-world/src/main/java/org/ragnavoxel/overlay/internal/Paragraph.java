package org.ragnavoxel.overlay.internal;

import static org.lwjgl.util.harfbuzz.HarfBuzz.HB_DIRECTION_LTR;
import static org.lwjgl.util.harfbuzz.HarfBuzz.HB_DIRECTION_RTL;
import static org.lwjgl.util.harfbuzz.HarfBuzz.hb_buffer_add_utf16;
import static org.lwjgl.util.harfbuzz.HarfBuzz.hb_buffer_clear_contents;
import static org.lwjgl.util.harfbuzz.HarfBuzz.hb_buffer_create;
import static org.lwjgl.util.harfbuzz.HarfBuzz.hb_buffer_destroy;
import static org.lwjgl.util.harfbuzz.HarfBuzz.hb_buffer_get_glyph_infos;
import static org.lwjgl.util.harfbuzz.HarfBuzz.hb_buffer_get_glyph_positions;
import static org.lwjgl.util.harfbuzz.HarfBuzz.hb_buffer_guess_segment_properties;
import static org.lwjgl.util.harfbuzz.HarfBuzz.hb_buffer_set_direction;
import static org.lwjgl.util.harfbuzz.HarfBuzz.hb_feature_from_string;

import java.lang.Character.UnicodeScript;
import java.nio.ByteBuffer;
import java.text.Bidi;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.lwjgl.system.MemoryUtil;
import org.lwjgl.util.harfbuzz.hb_feature_t;
import org.lwjgl.util.harfbuzz.hb_glyph_info_t;
import org.lwjgl.util.harfbuzz.hb_glyph_position_t;

/**
 * The text between two line breaks, cut into runs of one direction, script and typeface, which it
 * has HarfBuzz shape. Indices count from the paragraph's start.
 */
final class Paragraph implements AutoCloseable {
    private record Run(int start, int end, Typeface face, byte level, boolean digits) {}

    private static final hb_feature_t.Buffer PLAIN = feature("-calt");
    private static final hb_feature_t.Buffer TABULAR = feature("tnum");

    private static final int SPACES_A_TAB = 4;
    private static final char ZERO_WIDTH_SPACE = '\u200B';
    private static final char JOINER = '\u200D';

    /** A glyph that leaves more ems than this empty after its ink has a damaged advance. */
    private static final float MAX_GAP = 3;

    /** Keeps a pile of accents from climbing over other text. */
    private static final float MAX_LIFT = 1;

    private final FontStack fonts;
    private final String source;
    private final int offset;
    private final List<Run> runs = new ArrayList<>();
    private final boolean rightToLeft;
    private final ByteBuffer utf16;
    private final long buffer;
    private int firstRun;

    Paragraph(FontStack fonts, String source, int start, int end) {
        this.fonts = fonts;
        this.source = source;
        offset = start;
        char[] characters = new char[end - start];
        for (int i = 0; i < characters.length; i++) {
            char c = source.charAt(start + i);
            boolean control = Character.isISOControl(c) || c == '\u2028' || c == '\u2029';
            characters[i] = c == '\t' ? ' ' : control ? ZERO_WIDTH_SPACE : c;
        }
        String text = new String(characters);
        byte[] levels = new byte[characters.length];
        if (Bidi.requiresBidi(characters, 0, characters.length)) {
            var bidi = new Bidi(text, Bidi.DIRECTION_DEFAULT_LEFT_TO_RIGHT);
            rightToLeft = !bidi.baseIsLeftToRight();
            for (int i = 0; i < levels.length; i++) {
                levels[i] = (byte) bidi.getLevelAt(i);
            }
        } else {
            rightToLeft = false;
        }
        findRuns(text, levels);
        utf16 = MemoryUtil.memUTF16(text, true).limit(2 * text.length());
        buffer = hb_buffer_create();
    }

    /** Shapes a part as one line. Parts are quickest to find when they come in order. */
    ShapedLine shape(int start, int end) {
        var line = new ShapedLine(offset + start, offset + end, rightToLeft);
        if (start == end) {
            return line;
        }
        if (runs.get(firstRun).start > start) {
            firstRun = 0;
        }
        while (runs.get(firstRun).end <= start) {
            firstRun++;
        }
        int lastRun = firstRun;
        while (runs.get(lastRun).end < end) {
            lastRun++;
        }
        Run[] shown = runs.subList(firstRun, lastRun + 1).toArray(Run[]::new);
        byte[] levels = new byte[shown.length];
        for (int i = 0; i < shown.length; i++) {
            levels[i] = shown[i].level;
        }
        Bidi.reorderVisually(levels, 0, shown, 0, shown.length);
        for (Run run : shown) {
            shape(run, Math.max(run.start, start), Math.min(run.end, end), line);
        }
        return line;
    }

    @Override
    public void close() {
        hb_buffer_destroy(buffer);
        MemoryUtil.memFree(utf16);
    }

    private void findRuns(String text, byte[] levels) {
        UnicodeScript script = UnicodeScript.COMMON;
        Run open = null;
        for (int start = 0, end; start < text.length(); start = end) {
            end = clusterEnd(text, start);
            int base = text.codePointAt(start);
            Typeface face = fonts.faceFor(text, start, end);
            boolean digits = base >= '0' && base <= '9' && fonts.isBuiltIn(face);
            UnicodeScript own = UnicodeScript.of(base);
            boolean neutral = own == UnicodeScript.COMMON || own == UnicodeScript.INHERITED;
            if (open == null
                    || !open.face.equals(face)
                    || open.level != levels[start]
                    || open.digits != digits
                    || (!neutral && script != UnicodeScript.COMMON && own != script)) {
                endRun(open, start);
                open = new Run(start, end, face, levels[start], digits);
                script = UnicodeScript.COMMON;
            }
            script = neutral ? script : own;
        }
        endRun(open, text.length());
    }

    private void endRun(@Nullable Run open, int end) {
        if (open != null) {
            runs.add(new Run(open.start, end, open.face, open.level, open.digits));
        }
    }

    /** Returns the end of a character and of what must come from the same typeface. */
    private static int clusterEnd(String text, int start) {
        int before = text.codePointAt(start);
        int end = start + Character.charCount(before);
        while (end < text.length()) {
            int next = text.codePointAt(end);
            boolean attached =
                    switch (Character.getType(next)) {
                        case Character.NON_SPACING_MARK,
                                Character.COMBINING_SPACING_MARK,
                                Character.ENCLOSING_MARK ->
                                true;
                        case Character.FORMAT ->
                                Character.getDirectionality(next)
                                        == Character.DIRECTIONALITY_BOUNDARY_NEUTRAL;
                        default ->
                                Character.isEmojiModifier(next)
                                        || (before == JOINER
                                                && Character.isExtendedPictographic(next));
                    };
            if (!attached) {
                break;
            }
            before = next;
            end += Character.charCount(next);
        }
        return end;
    }

    private void shape(Run run, int start, int end, ShapedLine line) {
        boolean backwards = (run.level & 1) != 0;
        hb_buffer_clear_contents(buffer);
        hb_buffer_add_utf16(buffer, utf16, start, end - start);
        hb_buffer_set_direction(buffer, backwards ? HB_DIRECTION_RTL : HB_DIRECTION_LTR);
        hb_buffer_guess_segment_properties(buffer);
        run.face.shape(buffer, run.digits ? TABULAR : fonts.isBuiltIn(run.face) ? PLAIN : null);
        hb_glyph_info_t.Buffer glyphs = hb_buffer_get_glyph_infos(buffer);
        hb_glyph_position_t.Buffer places = hb_buffer_get_glyph_positions(buffer);
        if (glyphs == null || places == null || glyphs.limit() == 0) {
            line.placeCharacters(offset + start, offset + end, line.width(), line.width());
            return;
        }
        int count = glyphs.limit();
        float unit = run.face.unit();
        int later = end;
        float left = line.width();
        for (int i = 0; i < count; i++) {
            int glyph = glyphs.position(i).codepoint();
            int cluster = glyphs.cluster();
            float advance = sane(run.face, glyph, places.position(i).x_advance() * unit);
            line.addGlyph(
                    run.face,
                    glyph,
                    Math.clamp(places.x_offset() * unit, -MAX_GAP, MAX_GAP),
                    Math.clamp(-places.y_offset() * unit, -MAX_LIFT, MAX_LIFT),
                    source.charAt(offset + cluster) == '\t' ? SPACES_A_TAB * advance : advance);
            int next = i + 1 < count ? glyphs.position(i + 1).cluster() : end;
            if (next != cluster) {
                if (backwards) {
                    line.placeCharacters(offset + cluster, offset + later, line.width(), left);
                } else {
                    line.placeCharacters(offset + cluster, offset + next, left, line.width());
                }
                later = cluster;
                left = line.width();
            }
        }
    }

    /** Replaces an advance that would throw the rest of the line far away. */
    private static float sane(Typeface face, int glyph, float advance) {
        if (advance >= -1 && advance <= MAX_GAP) {
            return advance;
        }
        float ink = face.inkEnd(glyph);
        if (!(ink > 0 && ink <= Typeface.REACH)) {
            return 0.5f;
        }
        return advance > 0 && advance <= ink + MAX_GAP ? advance : ink + 0.1f;
    }

    private static hb_feature_t.Buffer feature(String name) {
        hb_feature_t.Buffer features = hb_feature_t.create(1);
        hb_feature_from_string(name, features.get(0));
        return features;
    }
}
