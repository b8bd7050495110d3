package org.ragnavoxel.overlay;

import java.io.IOException;
import java.nio.file.Path;
import org.ragnavoxel.files.internal.AssetFiles;
import org.ragnavoxel.overlay.internal.StrokeTypeface;
import org.ragnavoxel.overlay.internal.TrueTypeface;
import org.ragnavoxel.overlay.internal.Typeface;
import org.ragnavoxel.voxel.assets.AssetException;

/**
 * The shapes of characters, sharp at any size. It needs no closing. Immutable, and safe to load and
 * use on any thread.
 *
 * @see TextStyle#withFont
 */
public final class Font {
    private static final class BuiltIn {
        static final Font REGULAR = new Font("regular", new StrokeTypeface(0.9f));
        static final Font BOLD = new Font("bold", new StrokeTypeface(1.4f));
    }

    private static final int MAX_BYTES = 64 << 20;

    final Typeface typeface;
    private final String name;

    private Font(String name, Typeface typeface) {
        this.name = name;
        this.typeface = typeface;
    }

    /**
     * Returns the built-in font, a rounded sans serif whose digits have one width. It has all of
     * Latin-1, most accented Latin letters beyond it, quotes, dashes and arrows.
     */
    public static Font regular() {
        return BuiltIn.REGULAR;
    }

    /** Returns the built-in font with heavier strokes. */
    public static Font bold() {
        return BuiltIn.BOLD;
    }

    /**
     * Reads a TrueType or OpenType file of up to 64 MiB. Damage is found by the file's checksums,
     * but a font that was made to do harm is not: load only fonts that you trust.
     *
     * @throws AssetException if it cannot be read or is no whole font
     */
    public static Font load(Path file) {
        return decode(file.toString(), AssetFiles.read("font", file, MAX_BYTES));
    }

    /**
     * Reads the bytes of a font file, such as a resource's, as {@link #load} does.
     *
     * @param name what errors call it
     */
    public static Font decode(String name, byte[] bytes) {
        try {
            return new Font(name, new TrueTypeface(bytes));
        } catch (IOException e) {
            throw AssetFiles.refusal("font", name, e);
        }
    }

    @Override
    public String toString() {
        return "Font[" + name + "]";
    }
}
