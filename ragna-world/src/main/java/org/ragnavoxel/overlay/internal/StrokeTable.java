package org.ragnavoxel.overlay.internal;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.text.Normalizer;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The characters of the built-in font, accented letters put together from their parts. */
final class StrokeTable {
    static final float X_HEIGHT = 10;
    static final float CAP_HEIGHT = 14;

    private static final int MISSING = 0xFFFD;
    private static final int CEDILLA = 0x327;
    private static final int OGONEK = 0x328;
    private static final int DOTLESS_I = 0x131;

    private final Map<Integer, List<String>> definitions = new HashMap<>();

    StrokeTable() {
        try (InputStream in =
                Objects.requireNonNull(StrokeTable.class.getResourceAsStream("strokes.txt"))) {
            new String(in.readAllBytes(), StandardCharsets.UTF_8)
                    .lines()
                    .filter(line -> !line.isBlank() && !line.startsWith("//"))
                    .map(line -> List.of(line.split(" +", -1)))
                    .forEach(w -> definitions.put(codePoint(w.getFirst()), w.subList(1, w.size())));
        } catch (IOException e) {
            throw new UncheckedIOException("Cannot read the built-in font", e);
        }
    }

    /** Returns a character's strokes, or a box if the font lacks it. */
    Strokes strokes(int codePoint) {
        Strokes found =
                definitions.containsKey(codePoint) ? defined(codePoint) : composed(codePoint);
        return found == null ? defined(MISSING) : found;
    }

    private Strokes defined(int codePoint) {
        return evaluate(Objects.requireNonNull(definitions.get(codePoint)));
    }

    private Strokes evaluate(List<String> words) {
        if (words.isEmpty() || !words.getFirst().equals("=")) {
            return Strokes.parse(words);
        }
        return defined(codePoint(words.get(1)))
                .placed(
                        Float.parseFloat(words.get(2)),
                        Float.parseFloat(words.get(3)),
                        Float.parseFloat(words.get(4)))
                .plus(evaluate(words.subList(5, words.size())));
    }

    private @Nullable Strokes composed(int codePoint) {
        String parts = Normalizer.normalize(Character.toString(codePoint), Normalizer.Form.NFD);
        if (parts.length() != 2) {
            return null;
        }
        int letter = parts.charAt(0);
        int mark = parts.charAt(1);
        if (!definitions.containsKey(letter) || !definitions.containsKey(mark)) {
            return null;
        }
        boolean below = mark == CEDILLA || mark == OGONEK;
        Strokes base = defined(letter == 'i' && !below ? DOTLESS_I : letter);
        boolean tall = Character.isUpperCase(letter) || "bdfhklt".indexOf(letter) >= 0;
        float x = mark == OGONEK ? base.maxX() : (base.minX() + base.maxX()) / 2;
        return base.plus(defined(mark).placed(1, x, below ? 0 : tall ? CAP_HEIGHT : X_HEIGHT));
    }

    private static int codePoint(String name) {
        return name.startsWith("U+")
                ? Integer.parseInt(name.substring(2), 16)
                : name.codePointAt(0);
    }
}
