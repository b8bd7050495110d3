package org.ragnavoxel.render;

/**
 * The driver, the device or the display cannot do what is needed. The message is written for the
 * player: what was found, what is needed, and the remedy.
 */
public final class GraphicsException extends RuntimeException {
    private static final long serialVersionUID = 1;

    /** Makes an exception with a message for the player. */
    public GraphicsException(String message) {
        super(message);
    }

    /** Makes an exception with a message for the player and the failure behind it. */
    public GraphicsException(String message, Throwable cause) {
        super(message, cause);
    }
}
