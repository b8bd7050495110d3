package org.ragnavoxel.net;

import java.util.Optional;
import java.util.function.Consumer;
import org.ragnavoxel.ecs.Subscription;

/** The client of an engine, and a resource of {@code ClientPlugin}. For the engine's thread. */
public interface NetClient {
    /**
     * Starts to join a server, and returns at once. {@link #state} tells how it goes.
     *
     * @throws IllegalStateException unless it is disconnected
     * @throws java.io.UncheckedIOException if the player's files cannot be used
     */
    void connect(ClientSettings settings);

    /**
     * Leaves the server, or gives up joining it. The server still gets the edits, damage and
     * messages so far, except messages that wait for the client's throttle. It may connect again.
     */
    void disconnect();

    /**
     * Returns where it stands. The host of a listen server has no connection, and is disconnected.
     */
    ConnectionState state();

    /** Returns whether it is loading or playing. */
    default boolean isConnected() {
        return state() == ConnectionState.LOADING || state() == ConnectionState.PLAYING;
    }

    /** Returns how much of what is needed to play has arrived, from 0 to 1. */
    double progress();

    /** Returns why the last connection ended or was refused, until the next succeeds. */
    Optional<Disconnect> lastDisconnect();

    /** Hears of each change of the state. */
    Subscription onStateChange(Consumer<ConnectionState> listener);

    /** Returns the server's {@link NetPlayer#id} of this player, or 0 if it is not connected. */
    int playerId();

    /** Returns the server's time at this moment, as a smooth estimate in seconds. */
    double serverSeconds();

    /** Returns the traffic of the present connection. */
    NetStats stats();

    /** Returns the fingerprint of the player's identity, once it has begun to connect. */
    Optional<String> identity();

    /**
     * Returns the game's messages. This and the next two also serve the host of a listen server.
     */
    ClientMessages messages();

    /** Returns the chat. */
    Chat chat();

    /** Returns the list of players. */
    PlayerList players();
}
