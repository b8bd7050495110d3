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
            default -> {
                LOG.log(
                        Level.ERROR,
                        "A connection ends, since handling it failed: " + PlainText.trace(failure));
                yield new Disconnect(
                        Disconnect.Reason.MALFORMED, "What was sent could not be handled");
            }
        };
    }
}
