package org.ragnavoxel.overlay;

import java.text.BreakIterator;
import java.util.List;
import java.util.Objects;
import org.ragnavoxel.overlay.internal.LineBreaker;
import org.ragnavoxel.overlay.internal.ShapedLine;
import org.ragnavoxel.overlay.internal.ShapedText;

/**
 * Text that a {@link TextStyle} has shaped and broken into lines, ready to draw and to measure.
 * Places are logical pixels from the point that it is drawn at, and indices count the {@code char}s
 * of {@link #text}. Immutable, and safe to share between threads.
 */
public final class TextLayout {
    /** Is told of a stretch of one line. */
    @FunctionalInterface
    public interface SpanConsumer {
        /** Takes a stretch, which is one line high. */
        void accept(float x, float y, float width);
    }

    private static final float TOUCHING = 0.01f;

    final ShapedText shaped;
    private final TextStyle style;

    TextLayout(TextStyle style, ShapedText shaped) {
        this.style = style;
        this.shaped = shaped;
    }

    /** Returns the characters that are shown. */
    public String text() {
        return shaped.text();
    }

    /** Returns the style. */
    public TextStyle style() {
        return style;
    }

    /** Returns the same lines with another alignment. */
    public TextLayout withAlign(TextStyle.Align align) {
        return new TextLayout(style.withAlign(align), shaped);
    }

    /** Returns the width of the longest line. */
    public float width() {
        return shaped.width() * style.size();
    }

    /** Returns the height of all lines. */
    public float height() {
        return lineCount() * style.lineHeight();
    }

    /** Returns the number of lines, which is at least 1. */
    public int lineCount() {
        return shaped.lines().size();
    }

    /** Returns whether the text starts in a script that runs from right to left. */
    public boolean isRightToLeft() {
        return shaped.lines().getFirst().isRightToLeft();
    }

    /** Returns where a caret stands that is before the character at an index, or at the end. */
    public float caretX(int index) {
        return caretX(shaped.lines().get(rowOf(index)), index);
    }

    /** Returns the top of the line that such a caret is on. */
    public float caretY(int index) {
        return rowOf(index) * style.lineHeight();
    }

    /** Returns the index of the caret nearest to a point. It never splits a letter or an emoji. */
    public int indexAt(float x, float y) {
        int row = Math.clamp((long) Math.floor(y / style.lineHeight()), 0, lineCount() - 1);
        ShapedLine line = shaped.lines().get(row);
        BreakIterator stops = LineBreaker.charactersOf(text().substring(line.start(), line.end()));
        int best = line.start();
        for (int stop = stops.next(); stop != BreakIterator.DONE; stop = stops.next()) {
            int index = line.start() + stop;
            if (Math.abs(caretX(line, index) - x) < Math.abs(caretX(line, best) - x)) {
                best = index;
            }
        }
        return best;
    }

    /**
     * Gives the stretches that the characters from {@code start} to before {@code end} cover, as
     * for a selection. Where directions mix, one line can have several.
     */
    public void forEachSpan(int start, int end, SpanConsumer consumer) {
        Objects.checkFromToIndex(start, end, text().length());
        for (int row = rowOf(start), last = rowOf(end); row <= last; row++) {
            ShapedLine line = shaped.lines().get(row);
            int stop = Math.min(end, line.end());
            for (int from = Math.max(start, line.start()), to; from < stop; from = to) {
                to = from + 1;
                while (to < stop
                        && Math.abs(line.leadingEdge(to) - line.trailingEdge(to - 1)) < TOUCHING) {
                    to++;
                }
                float a = place(line, line.leadingEdge(from));
                float b = place(line, line.trailingEdge(to - 1));
                consumer.accept(Math.min(a, b), row * style.lineHeight(), Math.abs(b - a));
            }
        }
    }

    private float caretX(ShapedLine line, int index) {
        if (index < line.end()) {
            return place(line, line.leadingEdge(index));
        }
        return line.start() == line.end() ? 0 : place(line, line.trailingEdge(line.end() - 1));
    }

    private float place(ShapedLine line, float ems) {
        return (ems - line.width() * style.anchor()) * style.size();
    }

    private int rowOf(int index) {
        Objects.checkIndex(index, text().length() + 1);
        List<ShapedLine> lines = shaped.lines();
        int low = 0;
        for (int high = lines.size() - 1; low < high; ) {
            int middle = (low + high + 1) >>> 1;
            if (lines.get(middle).start() <= index) {
                low = middle;
            } else {
                high = middle - 1;
            }
        }
        return low;
    }
}
