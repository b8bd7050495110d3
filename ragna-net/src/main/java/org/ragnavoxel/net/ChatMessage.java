package org.ragnavoxel.net;

import org.ragnavoxel.net.internal.text.PlainText;

/**
 * A line of chat. Immutable.
 *
 * @param playerId who said it, or 0 for the server
 * @param name their name, which is empty for the server
 * @param text up to 500 characters, with no line break, control character or override of direction
 */
public record ChatMessage(int playerId, String name, String text) {
    /** The most characters in a line. */
    public static final int MAX_LENGTH = 500;

    /** Cleans and shortens the text. */
    public ChatMessage {
        text = PlainText.clean(text, MAX_LENGTH);
    }

    /** Returns the line as {@code <Ada> Hello}, or the server's as {@code * Hello}. */
    @Override
    public String toString() {
        return (playerId == 0 ? "* " : "<" + name + "> ") + text;
    }
}
