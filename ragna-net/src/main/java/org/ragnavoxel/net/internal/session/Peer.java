package org.ragnavoxel.net.internal.session;

import java.util.Map;
import java.util.function.Supplier;
import org.joml.Vector3dc;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.net.Disconnect;
import org.ragnavoxel.net.NetStats;
import org.ragnavoxel.net.internal.transport.Link;
import org.ragnavoxel.world.Author;

/** A player on another machine. It is equal to itself alone, so it serves as a key. */
public final class Peer extends SessionPlayer {
    @Nullable Disconnect leaving;
    double lastHeard;
    double lastDrained;
    int sentProgress;
    private final RateLimit frames = new RateLimit(2000, 8000);
    private final RateLimit bytes = new RateLimit(1 << 20, 4 << 20);
    private final Connection connection;
    private final Author author;
    private final Map<Class<?>, Object> memory;

    /**
     * Limits go by the time of arrival, so that a stall of the server is not held against a player.
     */
    private double arrival;

    Peer(
            ServerSession session,
            int id,
            String name,
            String identity,
            Connection connection,
            Map<Class<?>, Object> memory) {
        super(session, id, name, identity);
        this.memory = memory;
        this.connection = connection;
        // A game numbers its own authors from 0 upwards.
        author = new Author(-id);
    }

    public Connection connection() {
        return connection;
    }

    /**
     * Returns the one object of a class that the server keeps for this player from one connection
     * to the next, such as a rate limit. It is forgotten with their id.
     */
    public <T> T remembered(Class<T> type, Supplier<T> first) {
        return type.cast(memory.computeIfAbsent(type, _ -> first.get()));
    }

    /** Ends the connection. Replicators and the game hear of it when the present work is done. */
    public void drop(Disconnect why) {
        if (leaving == null) {
            leaving = why;
        }
    }

    /** Returns whether it has been dropped, even if it is still among the players. */
    public boolean isLeaving() {
        return leaving != null;
    }

    /** Logs what a hook of the game's has thrown over this player, and ends the connection. */
    public void dropForHook(RuntimeException failure) {
        drop(Refusal.causeOf(Refusal.ofHook(failure)));
    }

    /** Counts work against the limit on bytes, as a part of the packet that is being read. */
    public void chargeBytes(int count) {
        charge(bytes, count);
    }

    void chargePacket(Link.Packet packet) {
        arrival = packet.seconds();
        chargeFrame();
        chargeBytes(packet.bytes().remaining());
    }

    void chargeFrame() {
        charge(frames, 1);
    }

    private void charge(RateLimit limit, int amount) {
        if (!limit.take(amount, arrival)) {
            throw new Refusal(Disconnect.Reason.FLOODING, "The client has sent too much");
        }
    }

    @Override
    public Author author() {
        return author;
    }

    @Override
    public boolean isHost() {
        return false;
    }

    @Override
    public void setPosition(Vector3dc metres) {
        super.setPosition(metres);
        if (connected) {
            session.grid.place(this);
        }
    }

    @Override
    public NetStats stats() {
        return connection.stats();
    }

    @Override
    public void kick(String message) {
        session.requireOwner();
        drop(new Disconnect(Disconnect.Reason.KICKED, message));
    }
}
