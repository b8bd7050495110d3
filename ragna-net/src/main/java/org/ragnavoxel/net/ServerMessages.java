package org.ragnavoxel.net;

import java.util.function.BiConsumer;
import org.joml.Vector3dc;
import org.ragnavoxel.ecs.Subscription;

/**
 * The server's side of the game's {@linkplain NetProtocol.Builder#message messages}. Reliable ones
 * keep their order. For the engine's thread.
 *
 * <p>Sending throws {@link IllegalArgumentException} for a class that is not in the protocol, and
 * for a message above 1 MiB or 2<sup>20</sup> items of collections, or above 1,080 bytes if it is
 * unreliable.
 */
public interface ServerMessages {
    /**
     * Hears the messages of a class from any player, the host too, in the phase {@code INPUT}.
     * Check them as you would any input. If the listener throws, that is logged, and the player is
     * dropped.
     */
    <T> Subscription on(Class<T> type, BiConsumer<NetPlayer, T> listener);

    /** Sends a message to a player. One who has left gets nothing. */
    void send(NetPlayer player, Object message);

    /** Sends a message to all players. */
    void broadcast(Object message);

    /** Sends a message to the players within a distance of a point, both in metres. */
    void sendNear(Vector3dc point, double radius, Object message);
}
