package org.ragnavoxel.ecs.data;

/**
 * Says that bytes are not those of entities, or that a value and its data do not fit each other.
 */
public final class EntityDataException extends RuntimeException {
    private static final long serialVersionUID = 1;

    EntityDataException(String message) {
        super(message);
    }

    /** Puts the place where something went wrong before the cause's own words. */
    EntityDataException(String place, Throwable cause) {
        super(
                place + ": " + (cause instanceof EntityDataException ? cause.getMessage() : cause),
                cause instanceof EntityDataException ? cause.getCause() : cause);
    }
}
