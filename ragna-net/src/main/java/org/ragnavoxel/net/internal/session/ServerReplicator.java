package org.ragnavoxel.net.internal.session;

import java.util.List;
import org.ragnavoxel.net.internal.transport.Lane;
import org.ragnavoxel.voxel.internal.bytes.ByteReader;
import org.ragnavoxel.voxel.internal.bytes.ByteWriter;

/**
 * The server's half of one part of what is replicated. It is made once for an engine, and called on
 * its thread while the server listens. The host of a listen server is no {@link Peer}.
 */
public interface ServerReplicator {
    Channel channel();

    /** The server has begun to listen. */
    default void started() {}

    /** The server has stopped, and all peers have left. */
    default void stopped() {}

    /**
     * Starts to load what it has saved of an identity that wants to join, and returns whether that
     * is done.
     */
    default boolean prepareFor(String identity) {
        return true;
    }

    /** Reads what the client's half put into the hello, and may throw a {@link Refusal}. */
    default void admit(ByteReader hello) {}

    /** A player has joined. The game hears of it after all replicators, and may then place them. */
    default void joined(Peer peer, ByteWriter welcome) {}

    /** Returns whether something that a player has asked for is still to be done. */
    default boolean hasRequestsOf(Peer peer) {
        return false;
    }

    /** A player has left. This is never called from within another call of a replicator. */
    default void left(Peer peer) {}

    /** A frame has come, early in a frame of the engine. Any exception drops that peer alone. */
    default void receive(Peer peer, Lane lane, ByteReader frame) {
        throw ByteReader.damaged("a client sends nothing on the channel " + channel());
    }

    /** Does the work that all players share, at the end of a frame that had a fixed step. */
    default void tick() {}

    /**
     * Follows all ticks, for each player: writes what can wait, within the connection's budgets.
     */
    default void write(Peer peer) {}

    /** Does that for all players who are not leaving, before the next replicator writes to any. */
    default void writeAll(List<Peer> peers) {
        peers.forEach(this::write);
    }

    /** Returns how much of what the player needs to play has been sent, from 0 to 1. */
    default double progress(Peer peer) {
        return 1;
    }
}
