package org.ragnavoxel.overlay;

import java.util.Objects;
import org.ragnavoxel.overlay.internal.Typeface;

/**
 * How text looks, and how much room it takes. Lengths are logical pixels. Immutable, and safe to
 * share between threads.
 */
public final class TextStyle {
    /**
     * Which part of each line lies at the X that text is drawn at. Later releases may add
     * constants, so give a {@code switch} a default.
     */
    public enum Align {
        /** The line starts there. */
        LEFT,
        /** The line's middle lies there. */
        CENTRE,
        /** The line ends there. */
        RIGHT
    }

    private static final float MAX_SIZE = 1024;
    private static final int SPACES_A_TAB = 4;

    private final Font font;
    private final float size;
    private final int colour;
    private final int shadow;
    private final Align align;

    private TextStyle(Font font, float size, int colour, int shadow, Align align) {
        if (!(size >= 1 && size <= MAX_SIZE)) {
            throw new IllegalArgumentException(
                    "The size of text must be from 1 to 1,024 pixels, not " + size);
        }
        this.font = Objects.requireNonNull(font, "font");
        this.size = size;
        this.colour = colour;
        this.shadow = shadow;
        this.align = Objects.requireNonNull(align, "align");
    }

    /**
     * Returns white text in the built-in font, aligned left, with no shadow.
     *
     * @param sizePixels the height of an em, from 1 to 1,024; 16 suits running text
     */
    public static TextStyle of(float sizePixels) {
        return new TextStyle(Font.regular(), sizePixels, 0xFFFFFFFF, 0, Align.LEFT);
    }

    /** Returns a copy with another font. */
    public TextStyle withFont(Font font) {
        return new TextStyle(font, size, colour, shadow, align);
    }

    /** Returns a copy with another size. */
    public TextStyle withSize(float sizePixels) {
        return new TextStyle(font, sizePixels, colour, shadow, align);
    }

    /** Returns a copy with another colour, as 0xAARRGGBB. */
    public TextStyle withColour(int argb) {
        return new TextStyle(font, size, argb, shadow, align);
    }

    /**
     * Returns a copy with a shadow of a colour, as 0xAARRGGBB, that fades with the text's alpha.
     */
    public TextStyle withShadow(int argb) {
        return new TextStyle(font, size, colour, argb, align);
    }

    /** Returns a copy with another alignment. */
    public TextStyle withAlign(Align align) {
        return new TextStyle(font, size, colour, shadow, align);
    }

    /** Returns the font. */
    public Font font() {
        return font;
    }

    /** Returns the height of an em. */
    public float size() {
        return size;
    }

    /** Returns the colour as 0xAARRGGBB. */
    public int colour() {
        return colour;
    }

    /** Returns the shadow's colour as 0xAARRGGBB; 0 for none. */
    public int shadow() {
        return shadow;
    }

    /** Returns the alignment. */
    public Align align() {
        return align;
    }

    /** Returns the distance from one line to the next. */
    public float lineHeight() {
        return font.typeface.lineHeight() * size;
    }

    /** Returns the width of a text's longest line. */
    public float width(CharSequence text) {
        float widest = 0;
        for (int start = 0, end; start <= text.length(); start = end + 1) {
            end = lineEnd(text, start);
            widest = Math.max(widest, width(text, start, end));
        }
        return widest;
    }

    /** Returns the height of all a text's lines. */
    public float height(CharSequence text) {
        int lines = 0;
        for (int start = 0; start <= text.length(); start = lineEnd(text, start) + 1) {
            lines++;
        }
        return lines * lineHeight();
    }

    float width(CharSequence text, int start, int end) {
        float width = 0;
        int before = ' ';
        for (int i = start; i < end; i += Character.charCount(before)) {
            int character = Character.codePointAt(text, i);
            width += kerning(before, character) + advance(character);
            before = character;
        }
        return width;
    }

    float advance(int character) {
        Typeface typeface = font.typeface;
        if (Character.isISOControl(character)) {
            return character == '\t' ? SPACES_A_TAB * typeface.advance(' ') * size : 0;
        }
        return typeface.advance(character) * size;
    }

    float kerning(int before, int after) {
        return before <= ' ' || after <= ' ' ? 0 : font.typeface.kerning(before, after) * size;
    }

    static int lineEnd(CharSequence text, int start) {
        int end = start;
        while (end < text.length() && text.charAt(end) != '\n') {
            end++;
        }
        return end;
    }
}
