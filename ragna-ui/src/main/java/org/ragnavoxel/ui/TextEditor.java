package org.ragnavoxel.ui;

import java.text.BreakIterator;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Locale;

/** One line of text with a caret, a selection and a history to undo. */
final class TextEditor {
    private record State(String text, int caret, int anchor) {}

    private static final int DEFAULT_MAX_LENGTH = 10_000;
    private static final int MAX_UNDO = 100;

    private final Deque<State> undo = new ArrayDeque<>();
    private final Deque<State> redo = new ArrayDeque<>();
    private State now = new State("", 0, 0);
    private int maxLength = DEFAULT_MAX_LENGTH;

    /** Whether the last change was typing within a word, which the next joins for undo. */
    private boolean typing;

    String text() {
        return now.text;
    }

    int caret() {
        return now.caret;
    }

    int start() {
        return Math.min(now.caret, now.anchor);
    }

    int end() {
        return Math.max(now.caret, now.anchor);
    }

    boolean hasSelection() {
        return now.caret != now.anchor;
    }

    int maxLength() {
        return maxLength;
    }

    void setMaxLength(int characters) {
        maxLength = characters;
    }

    /** Takes a text as it is, and forgets the history. */
    void reset(String text) {
        now = new State(text, text.length(), text.length());
        undo.clear();
        redo.clear();
        typing = false;
    }

    void select(int anchor, int caret) {
        now = new State(now.text, caret, anchor);
        typing = false;
    }

    void moveTo(int index, boolean extend) {
        select(extend ? now.anchor : index, index);
    }

    void selectAll() {
        select(0, now.text.length());
    }

    void selectWordAt(int index) {
        BreakIterator words = over(BreakIterator.getWordInstance(Locale.ROOT));
        int end = index < now.text.length() ? words.following(index) : index;
        select(end > 0 ? words.preceding(end) : 0, end);
    }

    /** Returns where the caret gets by one letter or one word. */
    int step(boolean forwards, boolean byWord) {
        BreakIterator stops =
                over(
                        byWord
                                ? BreakIterator.getWordInstance(Locale.ROOT)
                                : BreakIterator.getCharacterInstance(Locale.ROOT));
        int index = now.caret;
        while (forwards ? index < now.text.length() : index > 0) {
            int next = forwards ? stops.following(index) : stops.preceding(index);
            boolean blank =
                    now.text.substring(Math.min(index, next), Math.max(index, next)).isBlank();
            index = next;
            if (!byWord || !blank) {
                break;
            }
        }
        return index;
    }

    /** Deletes the selection, or else from the caret up to an index. */
    void deleteTo(int index) {
        if (!hasSelection()) {
            moveTo(index, true);
        }
        insert("");
    }

    /** Puts as much of a text as fits in place of the selection, on one line. */
    void insert(String typed) {
        int room = Math.max(0, maxLength - (now.text.length() - (end() - start())));
        String added = fitted(typed, room);
        if (added.isEmpty() && !hasSelection()) {
            return;
        }
        if (!typing) {
            undo.push(now);
            if (undo.size() > MAX_UNDO) {
                undo.removeLast();
            }
        }
        redo.clear();
        int caret = start() + added.length();
        now =
                new State(
                        now.text.substring(0, start()) + added + now.text.substring(end()),
                        caret,
                        caret);
        typing = added.length() == 1 && !added.isBlank();
    }

    void undo() {
        travel(undo, redo);
    }

    void redo() {
        travel(redo, undo);
    }

    private void travel(Deque<State> from, Deque<State> to) {
        if (!from.isEmpty()) {
            to.push(now);
            now = from.pop();
            typing = false;
        }
    }

    private static String fitted(String typed, int room) {
        String line =
                typed.replaceAll("\\R\\z", "").replaceAll("\\R|\t", " ").replaceAll("\\p{Cc}", "");
        if (line.length() <= room) {
            return line;
        }
        BreakIterator letters = BreakIterator.getCharacterInstance(Locale.ROOT);
        letters.setText(line.substring(0, Math.min(line.length(), room + 2)));
        return line.substring(0, letters.isBoundary(room) ? room : letters.preceding(room));
    }

    private BreakIterator over(BreakIterator boundaries) {
        boundaries.setText(now.text);
        return boundaries;
    }
}
