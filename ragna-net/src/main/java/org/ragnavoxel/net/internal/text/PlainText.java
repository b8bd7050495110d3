package org.ragnavoxel.net.internal.text;

import java.util.Arrays;
import java.util.stream.Collectors;

/** Makes text from the other side safe to show on one line of a screen, a terminal or a log. */
public final class PlainText {
    private static final int MAX_MARKS_IN_A_ROW = 4;
    private static final int ZERO_WIDTH_NON_JOINER = 0x200C;
    private static final int ZERO_WIDTH_JOINER = 0x200D;

    private PlainText() {}

    /**
     * Turns line breaks into spaces, drops control and formatting characters and tall stacks of
     * marks, and cuts the rest to a number of code points. The joiners stay, which Persian and
     * emoji need.
     */
    public static String clean(String text, int maxLength) {
        var clean = new StringBuilder();
        int marks = 0;
        int length = 0;
        for (int i = 0; i < text.length() && length < maxLength; ) {
            int letter = text.codePointAt(i);
            i += Character.charCount(letter);
            if (Character.isWhitespace(letter) || Character.isSpaceChar(letter)) {
                letter = ' ';
            }
            int type = Character.getType(letter);
            boolean joiner = letter == ZERO_WIDTH_JOINER || letter == ZERO_WIDTH_NON_JOINER;
            if (!joiner
                    && (type == Character.CONTROL
                            || type == Character.FORMAT
                            || type == Character.SURROGATE)) {
                continue;
            }
            boolean mark =
                    joiner
                            || type == Character.NON_SPACING_MARK
                            || type == Character.ENCLOSING_MARK;
            marks = mark ? marks + 1 : 0;
            if (marks <= MAX_MARKS_IN_A_ROW) {
                clean.appendCodePoint(letter);
                length++;
            }
        }
        return clean.toString().strip();
    }

    /** Returns a failure and where it arose, for a log. Its message may quote the other side. */
    public static String trace(Throwable failure) {
        return Arrays.stream(failure.getStackTrace())
                .map(place -> "\n\tat " + place)
                .collect(Collectors.joining("", clean(failure.toString(), 1000), ""));
    }
}
