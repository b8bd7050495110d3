package org.ragnavoxel.net;

import java.util.Objects;
import java.util.Optional;
import org.ragnavoxel.net.internal.text.PlainText;

/**
 * Why a connection ended, or never began. Immutable.
 *
 * @param reason the kind of cause
 * @param message a sentence for the player, free of control characters
 */
public record Disconnect(Reason reason, String message) {
    private static final int MAX_LENGTH = 1000;

    /** Cleans and shortens the message, which may come from the other side. */
    public Disconnect {
        Objects.requireNonNull(reason, "reason");
        message = PlainText.clean(message, MAX_LENGTH);
    }

    /**
     * Returns the fingerprint that a server has shown in place of the pinned one. Give it to {@link
     * ClientSettings.Builder#pin} if the player trusts it.
     */
    public Optional<String> newFingerprint() {
        return reason == Reason.CERTIFICATE_CHANGED
                ? Optional.of(message.substring(message.lastIndexOf(' ') + 1))
                : Optional.empty();
    }

    /** The kinds of cause. Later releases may add some at the end. */
    public enum Reason {
        /** The player left. */
        LEFT,
        /** The server stopped in good order. */
        SERVER_STOPPED,
        /** The other side could not be reached, or fell silent. */
        TIMED_OUT,
        /** The other side sent what could not be read or handled. */
        MALFORMED,
        /** The other side sent too much. */
        FLOODING,
        /** The other side did not take in what it was sent. */
        STALLED,
        /** The protocol, game, generator, components or messages differ. */
        INCOMPATIBLE,
        /** The server's certificate is not the one that was pinned. */
        CERTIFICATE_CHANGED,
        /** The join secret is wrong, the player is on no allow list, or the game refused. */
        NOT_ALLOWED,
        /** The name is not valid, or belongs to another identity. */
        NAME_TAKEN,
        /** The server has no room. */
        FULL,
        /** The player is banned. */
        BANNED,
        /** The player was put out, and may come back. */
        KICKED,
        /** The same identity joined from somewhere else. */
        REPLACED,
        /** This side failed, as when a file cannot be written. */
        FAILED
    }

    @Override
    public String toString() {
        return message;
    }
}
