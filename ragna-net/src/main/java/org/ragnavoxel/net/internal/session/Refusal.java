package org.ragnavoxel.net.internal.session;

import java.lang.System.Logger.Level;
import org.ragnavoxel.ecs.data.EntityDataException;
import org.ragnavoxel.net.Disconnect;
import org.ragnavoxel.net.internal.text.PlainText;

/** Thrown to end a connection with a cause that the other side is shown as it is. */
public final class Refusal extends RuntimeException {
    private static final long serialVersionUID = 1;

    private static final System.Logger LOG = System.getLogger(Refusal.class.getName());

    private final Disconnect.Reason reason;

    public Refusal(Disconnect.Reason reason, String message) {
        super(message);
        this.reason = reason;
    }

    /** Refuses another generator, palette or the like. */
    public static Refusal incompatible(String message) {
        return new Refusal(Disconnect.Reason.INCOMPATIBLE, message);
    }

    /** Logs a fault of this side, and returns a refusal that shows the other side nothing of it. */
    public static Refusal logged(
            RuntimeException failure, Disconnect.Reason reason, String message) {
        LOG.log(Level.ERROR, message + ", so a connection ends: " + PlainText.trace(failure));
        return new Refusal(reason, message);
    }

    /** The same for a hook of the game's on joining or leaving. */
    static Refusal ofHook(RuntimeException failure) {
        return logged(failure, Disconnect.Reason.FAILED, "The game has failed to handle a player");
    }

    /**
     * Returns why a connection ends whose data has made a decoder or a handler throw. What no
     * decoder throws is a fault of this side, so it is logged, and its message stays here.
     */
    static Disconnect causeOf(RuntimeException failure) {
        return switch (failure) {
            case Refusal refusal ->
                    new Disconnect(refusal.reason, String.valueOf(refusal.getMessage()));
            case IllegalArgumentException _, EntityDataException _ ->
                    new Disconnect(
                            Disconnect.Reason.MALFORMED,
                            "What was sent is not valid. " + failure.getMessage());
            default ->
                    causeOf(
                            logged(
                                    failure,
                                    Disconnect.Reason.MALFORMED,
                                    "What was sent could not be handled"));
        };
    }
}
