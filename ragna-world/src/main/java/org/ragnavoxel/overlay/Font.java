package org.ragnavoxel.overlay;

import java.io.IOException;
import java.nio.file.Path;
import org.ragnavoxel.files.internal.AssetFiles;
import org.ragnavoxel.overlay.internal.BuiltInTypefaces;
import org.ragnavoxel.overlay.internal.FontStack;
import org.ragnavoxel.overlay.internal.Typeface;
import org.ragnavoxel.voxel.assets.AssetException;

/**
 * The shapes of characters, sharp at any size. A character that a font lacks comes from its
 * {@linkplain #withFallback fallbacks}, else from the built-in fonts, and else from one that the
 * system ships. It needs no closing. Immutable, and safe to load and use on any thread.
 *
 * @see TextStyle#withFont
 */
public final class Font {
    private static final class Regular {
        static final Font FONT = new Font("regular", FontStack.builtIn(BuiltInTypefaces.regular()));
    }

    private static final class Bold {
        static final Font FONT = new Font("bold", FontStack.builtIn(BuiltInTypefaces.bold()));
    }

    private static final int MAX_BYTES = 256 << 20;

    final FontStack stack;
    private final String name;

    private Font(String name, FontStack stack) {
        this.name = name;
        this.stack = stack;
    }

    /**
     * Returns the built-in font, Inter, whose digits have one width. It has Latin, Greek and
     * Cyrillic, and DejaVu Sans adds Arabic, Hebrew, Armenian, Georgian and symbols.
     */
    public static Font regular() {
        return Regular.FONT;
    }

    /** Returns the built-in font with heavier strokes. */
    public static Font bold() {
        return Bold.FONT;
    }

    /**
     * Reads a TrueType, OpenType or WOFF file of up to 256 MiB, or the first face of a collection.
     * Damage is found by the file's checksums, but a font that was made to do harm is not: load
     * only fonts that you trust.
     *
     * @throws AssetException if it cannot be read or is no whole font
     */
    public static Font load(Path file) {
        return load(file, 0);
    }

    /** Reads one face of a collection ({@code .ttc} or {@code .otc}), counted from 0. */
    public static Font load(Path file, int face) {
        return decode(file.toString(), AssetFiles.read("font", file, MAX_BYTES), face);
    }

    /**
     * Reads the bytes of a font file, such as a resource's, as {@link #load} does.
     *
     * @param name what errors call it
     */
    public static Font decode(String name, byte[] bytes) {
        return decode(name, bytes, 0);
    }

    /** Reads one face from the bytes of a collection, counted from 0. */
    public static Font decode(String name, byte[] bytes, int face) {
        try {
            return new Font(name, FontStack.of(Typeface.of(bytes, face)));
        } catch (IOException e) {
            throw AssetFiles.refusal("font", name, e);
        }
    }

    /** Returns a font that takes the characters which this one lacks from another. Make it once. */
    public Font withFallback(Font fallback) {
        return new Font(name + ", " + fallback.name, stack.followedBy(fallback.stack));
    }

    @Override
    public String toString() {
        return "Font[" + name + "]";
    }
}
