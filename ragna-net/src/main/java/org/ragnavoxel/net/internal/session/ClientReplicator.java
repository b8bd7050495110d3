package org.ragnavoxel.net.internal.session;

import org.ragnavoxel.net.internal.transport.Lane;
import org.ragnavoxel.voxel.internal.bytes.ByteReader;
import org.ragnavoxel.voxel.internal.bytes.ByteWriter;

/**
 * The client's half of one part of what is replicated. It is made once for an engine, and called on
 * its thread. An exception from {@link #connected}, {@link #receive} or {@link #endOfTick} ends the
 * connection with that cause.
 */
public interface ClientReplicator {
    Channel channel();

    /** Writes what the server's half needs in order to admit this client. */
    default void hello(ByteWriter hello) {}

    /**
     * The server has let this client in, perhaps not for the first time. May throw a {@link
     * Refusal}.
     */
    default void connected(ByteReader welcome) {}

    /** The game is about to leave the server. What is sent now still gets there. */
    default void leaving() {}

    /**
     * The connection has ended. This follows each call of {@link #connected}, also one that threw.
     */
    default void disconnected() {}

    /** A frame has come, which the server wrote in a given tick. */
    default void receive(Lane lane, long tick, ByteReader frame) {
        throw ByteReader.damaged("a server sends nothing on the channel " + channel());
    }

    /** All frames that one tick wrote to {@link Lane#WORLD} have been received. */
    default void endOfTick(long tick) {}

    /**
     * Called in each frame while connected, in the phase {@code INPUT}, after all that has come.
     */
    default void update(float seconds) {}

    /** Called in each fixed step while connected, after the game's systems and before physics. */
    default void step(float seconds) {}

    /** Called at the end of a frame before sending, which is about once for each server tick. */
    default void write() {}

    /** Returns how much of what is needed to play is there, from 0 to 1. */
    default double progress() {
        return 1;
    }
}
