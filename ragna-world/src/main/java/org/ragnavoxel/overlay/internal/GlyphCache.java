package org.ragnavoxel.overlay.internal;

import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.render.internal.Bitmap;

/** The glyphs drawn lately, each at the very size that it is shown. For one thread. */
public final class GlyphCache {
    /** Sizes and the pen's place within a pixel are rounded to quarters. */
    public static final int QUARTERS = 4;

    /** When the newer half holds this many words, the older is dropped. */
    private static final long HALF_WORDS = 2 << 20;

    private static final int ENTRY_WORDS = 32;

    /** Mutable, so that a look-up allocates nothing. */
    private static final class Key {
        Typeface typeface;
        long bits;

        Key(Typeface typeface, long bits) {
            this.typeface = typeface;
            this.bits = bits;
        }

        @Override
        public boolean equals(@Nullable Object other) {
            return other instanceof Key key && key.bits == bits && key.typeface.equals(typeface);
        }

        @Override
        public int hashCode() {
            return Long.hashCode(bits * 0x9E3779B97F4A7C15L) + typeface.hashCode();
        }
    }

    private Map<Key, Glyph> newer = new HashMap<>();
    private Map<Key, Glyph> older = new HashMap<>();
    private @Nullable Key probe;
    private long words;

    public Glyph glyph(Typeface typeface, int id, int sizeQuarters, int shiftQuarters) {
        long bits = ((long) sizeQuarters << 32) | ((long) id << 2) | shiftQuarters;
        if (probe == null) {
            probe = new Key(typeface, bits);
        }
        probe.typeface = typeface;
        probe.bits = bits;
        Glyph glyph = newer.get(probe);
        if (glyph == null) {
            glyph = older.get(probe);
            if (glyph == null) {
                float size = (float) sizeQuarters / QUARTERS;
                glyph = typeface.rasterise(id, size, (float) shiftQuarters / QUARTERS);
            }
            keep(new Key(typeface, bits), glyph);
        }
        return glyph;
    }

    private void keep(Key key, Glyph glyph) {
        if (words > HALF_WORDS) {
            older = newer;
            newer = new HashMap<>();
            words = 0;
        }
        newer.put(key, glyph);
        Bitmap pixels = glyph.pixels();
        words += ENTRY_WORDS + (pixels == null ? 0 : pixels.words().length);
    }
}
