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
     * Sends a message to the server, and returns false if there is none. Past what a server takes
     * in a second, reliable messages wait for their turn and unreliable ones are lost.
     *
     * @throws IllegalArgumentException as {@link ServerMessages} says
     * @throws IllegalStateException if 64 MiB of messages wait already
     */
    boolean send(Object message);
}
