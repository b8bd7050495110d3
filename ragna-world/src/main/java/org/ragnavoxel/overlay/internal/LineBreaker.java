package org.ragnavoxel.overlay.internal;

import java.text.BreakIterator;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** Fits text into a width, which is given in ems. */
public final class LineBreaker {
    /** Lets a text fit the very width that it was measured at, whatever rounding did to that. */
    private static final float SLACK = 1e-3f;

    private static final String ELLIPSIS = "…";

    private LineBreaker() {}

    /**
     * Breaks lines between words, and within a word only if it has no room on a line of its own.
     */
    public static ShapedText wrap(FontStack fonts, String text, float room) {
        List<ShapedLine> lines = new ArrayList<>(1);
        for (int start = 0, end; start <= text.length(); start = end + 1) {
            end = text.indexOf('\n', start);
            end = end < 0 ? text.length() : end;
            try (var paragraph = new Paragraph(fonts, text, start, end)) {
                ShapedLine whole = paragraph.shape(0, end - start);
                if (whole.width() <= room + SLACK) {
                    lines.add(whole);
                } else {
                    wrap(paragraph, text.substring(start, end), whole, room, lines);
                }
            }
        }
        float widest = 0;
        for (ShapedLine line : lines) {
            widest = Math.max(widest, line.width());
        }
        return new ShapedText(text, List.copyOf(lines), widest);
    }

    /** Makes one line of a text, and puts an ellipsis in place of what has no room. */
    public static ShapedText truncate(FontStack fonts, String text, float room) {
        String flat = text.replace('\n', ' ');
        ShapedText whole = fonts.shape(flat);
        if (whole.width() <= room + SLACK) {
            return whole;
        }
        int end = overflow(whole.lines().getFirst(), 0, room - fonts.shape(ELLIPSIS).width());
        BreakIterator characters = charactersOf(flat);
        while (true) {
            end = floor(characters, end);
            ShapedText cut = fonts.shape(flat.substring(0, end).stripTrailing() + ELLIPSIS);
            if (end-- == 0 || cut.width() <= room + SLACK) {
                return cut;
            }
        }
    }

    /** Returns the boundaries between what a reader takes for single characters. */
    public static BreakIterator charactersOf(String text) {
        BreakIterator characters = BreakIterator.getCharacterInstance(Locale.ROOT);
        characters.setText(text);
        return characters;
    }

    private static void wrap(
            Paragraph paragraph, String text, ShapedLine whole, float room, List<ShapedLine> out) {
        BreakIterator words = BreakIterator.getLineInstance(Locale.ROOT);
        words.setText(text);
        BreakIterator characters = charactersOf(text);
        int lastBreak = 0;
        int nextBreak = words.next();
        for (int start = 0, end; start < text.length(); start = end) {
            int limit = overflow(whole, start, room);
            while (limit < text.length() && Character.isWhitespace(text.charAt(limit))) {
                limit++;
            }
            while (nextBreak != BreakIterator.DONE && nextBreak <= limit) {
                lastBreak = nextBreak;
                nextBreak = words.next();
            }
            end = lastBreak > start ? lastBreak : floor(characters, limit);
            end = end > start ? end : characters.following(start);
            int shown = end;
            while (shown > start && Character.isWhitespace(text.charAt(shown - 1))) {
                shown--;
            }
            out.add(paragraph.shape(start, shown));
        }
    }

    /** Returns the first character, from one on, that has no room. */
    private static int overflow(ShapedLine whole, int start, float room) {
        int index = whole.start() + start;
        for (double used = 0; index < whole.end(); index++) {
            used += whole.advance(index);
            if (used > room + SLACK) {
                break;
            }
        }
        return index - whole.start();
    }

    private static int floor(BreakIterator boundaries, int index) {
        return boundaries.isBoundary(index) ? index : boundaries.preceding(index);
    }
}
