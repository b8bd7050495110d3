package org.ragnavoxel.overlay.internal;

import java.util.ArrayList;
import java.util.List;

/**
 * A font's typefaces, in the order in which they are asked for a character. The built-in ones and
 * the system's come after them. Any thread may call it.
 */
public final class FontStack {
    private static final float BUILT_IN_ASCENT = 1;
    private static final float BUILT_IN_LINE = 1.3f;
    private static final char EMOJI_STYLE = '\uFE0F';

    private final List<Typeface> faces;
    private final boolean builtIn;
    private final TextCache cache = new TextCache();

    private FontStack(List<Typeface> faces, boolean builtIn) {
        this.faces = List.copyOf(faces);
        this.builtIn = builtIn;
    }

    public static FontStack of(Typeface face) {
        return new FontStack(List.of(face), false);
    }

    /** Returns a stack whose digits have one width, and that makes no symbols of punctuation. */
    public static FontStack builtIn(Typeface face) {
        return new FontStack(List.of(face), true);
    }

    public FontStack followedBy(FontStack other) {
        List<Typeface> both = new ArrayList<>(faces);
        both.addAll(other.faces);
        return new FontStack(both, builtIn);
    }

    public Typeface first() {
        return faces.getFirst();
    }

    public float ascent() {
        return builtIn ? BUILT_IN_ASCENT : first().ascent();
    }

    public float lineHeight() {
        return builtIn ? BUILT_IN_LINE : first().lineHeight();
    }

    /** Returns a text's lines unwrapped. One that was asked for lately costs no allocation. */
    public ShapedText shape(CharSequence text) {
        ShapedText shaped = cache.get(text);
        if (shaped == null) {
            shaped = LineBreaker.wrap(this, text.toString(), Float.POSITIVE_INFINITY);
            cache.put(shaped);
        }
        return shaped;
    }

    boolean isBuiltIn(Typeface face) {
        return (builtIn && face.equals(first())) || face.equals(BuiltInTypefaces.regular());
    }

    /** Returns the face for a character and the marks that belong to it. */
    Typeface faceFor(String text, int start, int end) {
        for (Typeface face : faces) {
            if (hasAll(face, text, start, end)) {
                return face;
            }
        }
        int base = text.codePointAt(start);
        if (Character.isEmojiPresentation(base) || text.indexOf(EMOJI_STYLE, start, end) >= 0) {
            Typeface coloured = SystemTypefaces.emojiWith(base);
            if (coloured != null) {
                return coloured;
            }
        }
        if (hasAll(BuiltInTypefaces.regular(), text, start, end)) {
            return BuiltInTypefaces.regular();
        }
        if (hasAll(BuiltInTypefaces.wide(), text, start, end)) {
            return BuiltInTypefaces.wide();
        }
        int baseEnd = start + Character.charCount(base);
        if (baseEnd < end) {
            return faceFor(text, start, baseEnd);
        }
        Typeface installed = SystemTypefaces.with(base);
        return installed == null ? first() : installed;
    }

    private static boolean hasAll(Typeface face, String text, int start, int end) {
        for (int i = start; i < end; ) {
            int character = text.codePointAt(i);
            boolean unseen =
                    Character.getType(character) == Character.FORMAT
                            || (character >= '\uFE00' && character <= EMOJI_STYLE);
            if (!unseen && !face.has(character)) {
                return false;
            }
            i += Character.charCount(character);
        }
        return true;
    }
}
