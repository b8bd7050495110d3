package org.ragnavoxel.overlay.internal;

import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The texts that a font has shaped lately. A look-up allocates nothing. For any thread. */
final class TextCache {
    /** When the newer half holds this many characters, the older is dropped. */
    private static final int HALF_CHARACTERS = 128 << 10;

    private static final int ENTRY_CHARACTERS = 16;

    /** Equal for the same characters, whether a string or a builder holds them. */
    private static final class Key {
        CharSequence text;

        Key(CharSequence text) {
            this.text = text;
        }

        @Override
        public boolean equals(@Nullable Object other) {
            return other instanceof Key key && CharSequence.compare(text, key.text) == 0;
        }

        @Override
        public int hashCode() {
            if (text instanceof String string) {
                return string.hashCode();
            }
            int hash = 0;
            for (int i = 0; i < text.length(); i++) {
                hash = 31 * hash + text.charAt(i);
            }
            return hash;
        }
    }

    private final Key probe = new Key("");
    private Map<Key, ShapedText> newer = new HashMap<>();
    private Map<Key, ShapedText> older = new HashMap<>();
    private long characters;

    synchronized @Nullable ShapedText get(CharSequence text) {
        probe.text = text;
        ShapedText shaped = newer.get(probe);
        if (shaped == null) {
            shaped = older.get(probe);
            if (shaped != null) {
                put(shaped);
            }
        }
        probe.text = "";
        return shaped;
    }

    synchronized void put(ShapedText shaped) {
        if (characters > HALF_CHARACTERS) {
            older = newer;
            newer = new HashMap<>();
            characters = 0;
        }
        newer.put(new Key(shaped.text()), shaped);
        characters += (long) ENTRY_CHARACTERS * shaped.lines().size() + shaped.text().length();
    }
}
