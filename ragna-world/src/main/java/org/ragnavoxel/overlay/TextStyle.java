package org.ragnavoxel.overlay;

import java.util.Objects;
import org.ragnavoxel.overlay.internal.LineBreaker;
import org.ragnavoxel.overlay.internal.ShapedText;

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
        return font.stack.lineHeight() * size;
    }

    /** Returns the width of a text's longest line. */
    public float width(CharSequence text) {
        return font.stack.shape(text).width() * size;
    }

    /** Returns the height of all a text's lines. */
    public float height(CharSequence text) {
        return font.stack.shape(text).lines().size() * lineHeight();
    }

    /** Lays a text out in lines that end only at each {@code \n}. */
    public TextLayout layout(CharSequence text) {
        return new TextLayout(this, font.stack.shape(text));
    }

    /** Lays a text out in lines no wider than {@code width}, unless a single character is. */
    public TextLayout wrap(CharSequence text, float width) {
        ShapedText whole = font.stack.shape(text);
        boolean fits = whole.width() * size <= requireRoom(width);
        return new TextLayout(
                this, fits ? whole : LineBreaker.wrap(font.stack, whole.text(), width / size));
    }

    /** Lays a text out in one line, with an ellipsis in place of what is beyond {@code width}. */
    public TextLayout truncate(CharSequence text, float width) {
        return new TextLayout(
                this, LineBreaker.truncate(font.stack, text.toString(), requireRoom(width) / size));
    }

    /** Returns the share of a line's width that lies left of where it is drawn. */
    float anchor() {
        return switch (align) {
            case LEFT -> 0;
            case CENTRE -> 0.5f;
            case RIGHT -> 1;
        };
    }

    private static float requireRoom(float width) {
        if (!(width >= 0)) {
            throw new IllegalArgumentException(
                    "The width for text must be 0 or more, not " + width);
        }
        return width;
    }
}
