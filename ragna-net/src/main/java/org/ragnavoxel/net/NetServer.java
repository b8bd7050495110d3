package org.ragnavoxel.net;

import java.net.InetSocketAddress;
import java.util.List;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import org.ragnavoxel.ecs.Subscription;

/** The server of an engine, and a resource of {@code ServerPlugin}. For the engine's thread. */
public interface NetServer {
    /**
     * Starts to take players.
     *
     * @throws java.io.UncheckedIOException if the port is taken, or a file cannot be used
     * @throws IllegalStateException if it listens already
     */
    void listen(ServerSettings settings);

    /** Tells the players that the server stops, and stops. It may listen again. */
    void stop();

    /** Returns whether it runs, as it does from {@link #listen} until {@link #stop}. */
    boolean isListening();

    /**
     * Returns whether it runs {@linkplain ServerSettings#alone for its host alone}, and so has no
     * address and no fingerprint.
     */
    boolean isAlone();

    /** Returns the address that it listens on, with the port that it really has. */
    InetSocketAddress address();

    /** Returns the players in the order of joining, with the host if there is one. */
    List<NetPlayer> players();

    /** Returns the player who plays in this engine, if the settings name one. */
    Optional<NetPlayer> host();

    /** Hears of each player who joins from now on, before anything of the world is sent. */
    Subscription onJoin(Consumer<NetPlayer> listener);

    /** Hears of each player who has finished loading. */
    Subscription onReady(Consumer<NetPlayer> listener);

    /** Hears of each player who leaves, and why. */
    Subscription onLeave(BiConsumer<NetPlayer, Disconnect> listener);

    /** Hears of each identity that is refused, and why. */
    Subscription onRefusal(BiConsumer<String, Disconnect> listener);

    /** Gives the game the last word on who may join. */
    void setJoinRule(JoinRule rule);

    /** Returns the fingerprint of its certificate while it listens, which players may compare. */
    String fingerprint();

    /** Returns its bans while it listens. */
    Bans bans();

    /** Returns the game's messages. */
    ServerMessages messages();

    /** Returns the chat. */
    ServerChat chat();
}
