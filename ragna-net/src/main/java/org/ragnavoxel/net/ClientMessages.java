package org.ragnavoxel.net;

import java.util.function.Consumer;
import org.ragnavoxel.ecs.Subscription;

/**
 * A player's side of the game's messages. In the engine of a listen server it is the host's, so one
 * piece of code serves the host and the others. For the engine's thread.
 */
public interface ClientMessages {
    /**
     * Hears the messages of a class, in the phase {@code INPUT}. If the listener throws, that is
     * logged, and the connection ends.
     */
    <T> Subscription on(Class<T> type, Consumer<T> listener);

    /**
     * Sends a message to the server, and returns false if there is none.
     *
     * @throws IllegalArgumentException as {@link ServerMessages} says
     */
    boolean send(Object message);
}
