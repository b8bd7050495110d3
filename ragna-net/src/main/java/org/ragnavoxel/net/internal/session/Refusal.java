package org.ragnavoxel.net.internal.session;

import java.util.Objects;
import org.ragnavoxel.net.Disconnect;

/** Thrown to end a connection with a cause that the other side is shown as it is. */
public final class Refusal extends RuntimeException {
    private static final long serialVersionUID = 1;

    private final Disconnect.Reason reason;

    public Refusal(Disconnect.Reason reason, String message) {
        super(message);
        this.reason = reason;
    }

    /** Refuses another generator, palette or the like. */
    public static Refusal incompatible(String message) {
        return new Refusal(Disconnect.Reason.INCOMPATIBLE, message);
    }

    /** Returns why a connection ends whose data has made a decoder or a handler throw. */
    public static Disconnect causeOf(RuntimeException failure) {
        String message = Objects.requireNonNullElse(failure.getMessage(), "no cause is given");
        return failure instanceof Refusal refusal
                ? new Disconnect(refusal.reason, message)
                : new Disconnect(
                        Disconnect.Reason.MALFORMED,
                        "What was sent could not be handled. " + message);
    }
}
