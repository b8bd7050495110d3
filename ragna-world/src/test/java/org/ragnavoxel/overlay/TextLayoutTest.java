package org.ragnavoxel.overlay;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertSame;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.nio.CharBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.ragnavoxel.overlay.internal.ShapedLine;

class TextLayoutTest {
    private static final TextStyle STYLE = TextStyle.of(20);
    private static final String HEBREW = "\u05D0\u05D1\u05D2";

    @Test
    void linesBreakBetweenWordsAndWithinOneOnlyIfTheyMust() {
        float room = STYLE.width("the quick");
        assertEquals(
                List.of("the quick", "brown", "foxes", "", "run"),
                lines(STYLE.wrap("the quick   brown foxes\n\nrun", room)));
        assertEquals(
                List.of("ab", "mmm", "mmm", "m"),
                lines(STYLE.wrap("ab mmmmmmm", STYLE.width("mmm"))));
        assertEquals(List.of("e\u0301", "x"), lines(STYLE.wrap("e\u0301x", 0)));
        assertThrows(IllegalArgumentException.class, () -> STYLE.wrap("a", Float.NaN));
    }

    @Test
    void whatHasNoRoomBecomesAnEllipsis() {
        assertEquals("one two", STYLE.truncate("one\ntwo", 500).text());
        assertEquals("one t…", STYLE.truncate("one two three", STYLE.width("one t…") + 1).text());
        assertEquals("…", STYLE.truncate("one", 0).text());
    }

    @Test
    void arabicLettersJoin() {
        ShapedLine alone = line("\u0628");
        ShapedLine joined = line("\u0628\u0628\u0628");
        for (int glyph = 0; glyph < 3; glyph++) {
            assertNotEquals(alone.id(0), joined.id(glyph));
        }
        assertEquals(1, line("\u0644\u0627").glyphCount());
    }

    @Test
    void directionsMixWithinALine() {
        TextLayout mixed = STYLE.layout("ab " + HEBREW + " 12 cd");
        assertFalse(mixed.isRightToLeft());
        assertTrue(mixed.caretX(3) > mixed.caretX(4) && mixed.caretX(4) > mixed.caretX(5));
        assertTrue(mixed.caretX(7) < mixed.caretX(8) && mixed.caretX(8) < mixed.caretX(5));
        List<Float> widths = new ArrayList<>();
        mixed.forEachSpan(1, 4, (_, _, width) -> widths.add(width));
        assertEquals(2, widths.size());
        assertEquals(STYLE.width("\u05D0"), widths.get(1), 0.01);

        TextLayout backwards = STYLE.wrap(HEBREW + " " + HEBREW, STYLE.width(HEBREW) + 1);
        assertTrue(backwards.isRightToLeft());
        assertEquals(STYLE.width(HEBREW), backwards.caretX(4), 0.01);
        assertEquals(STYLE.lineHeight(), backwards.caretY(4));
    }

    @Test
    void aPointGivesTheNearestCaretAndSplitsNoLetter() {
        TextLayout text = STYLE.layout("ae\u0301b\ncd").withAlign(TextStyle.Align.CENTRE);
        for (int index : new int[] {0, 1, 3, 4, 5, 6, 7}) {
            assertEquals(index, text.indexAt(text.caretX(index) + 1, text.caretY(index) + 1));
        }
        assertNotEquals(2, text.indexAt(text.caretX(2), 0));
        assertEquals(7, text.indexAt(1e6f, 1e9f));
    }

    @Test
    void aPlayersTextStaysText() {
        assertEquals(2, line("->").glyphCount());
        assertEquals(STYLE.width("a") + STYLE.width("b"), STYLE.width("a\0\u001B\rb"), 0.5);
        assertEquals(4 * STYLE.width(" "), STYLE.width("\t"), 0.01);
        TextLayout overridden = STYLE.layout("\u202Eab\ncd");
        assertTrue(overridden.caretX(4) < overridden.caretX(5));
        ShapedLine pile = line("a" + "\u0301".repeat(60));
        for (int glyph = 0; glyph < pile.glyphCount(); glyph++) {
            assertTrue(pile.y(glyph) >= -1);
        }
    }

    @Test
    void anyCharactersWrapWithoutLoss() {
        String alphabet =
                "ab W1-\n\t\r\u0301\u05D0\u0628\u0644\u0627\u200D\u202E\u2067\uD83D\uDE00\u2029";
        var random = new Random(9);
        for (int round = 0; round < 300; round++) {
            var text = new StringBuilder();
            random.ints(random.nextInt(40), 0, alphabet.length())
                    .forEach(i -> text.append(alphabet.charAt(i)));
            float room = random.nextInt(120);
            TextLayout wrapped = STYLE.wrap(text, room);
            assertEquals(
                    text.toString().replaceAll("\\p{javaWhitespace}", ""),
                    String.join(
                            "",
                            lines(wrapped).stream()
                                    .map(line -> line.replaceAll("\\p{javaWhitespace}", ""))
                                    .toList()));
            for (int index = 0; index <= text.length(); index++) {
                assertTrue(Math.abs(wrapped.caretX(index)) <= wrapped.width() + 1);
            }
            TextLayout cut = STYLE.truncate(text, room);
            assertTrue(cut.width() <= room + 0.1 || cut.text().equals("…"));
        }
    }

    @Test
    void aTextIsShapedOnceWhateverHoldsIt() {
        assertSame(
                STYLE.layout("again").shaped,
                STYLE.withSize(9).layout(CharBuffer.wrap("again")).shaped);
    }

    private static ShapedLine line(String text) {
        return STYLE.layout(text).shaped.lines().getFirst();
    }

    private static List<String> lines(TextLayout layout) {
        return layout.shaped.lines().stream()
                .map(line -> layout.text().substring(line.start(), line.end()))
                .toList();
    }
}
