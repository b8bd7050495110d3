package org.ragnavoxel.net.internal.session;

import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.ragnavoxel.net.NetPlayer;
import org.ragnavoxel.net.NetStats;
import org.ragnavoxel.world.Author;

/** What the host and the players on other machines have in common. */
public sealed class SessionPlayer implements NetPlayer permits Peer {
    final ServerSession session;
    final Vector3d position = new Vector3d();
    boolean connected = true;
    boolean ready;
    private final int id;
    private final String name;
    private final String identity;

    SessionPlayer(ServerSession session, int id, String name, String identity) {
        this.session = session;
        this.id = id;
        this.name = name;
        this.identity = identity;
    }

    @Override
    public int id() {
        return id;
    }

    @Override
    public String name() {
        return name;
    }

    @Override
    public String identity() {
        return identity;
    }

    @Override
    public Author author() {
        return Author.GAME;
    }

    @Override
    public boolean isHost() {
        return true;
    }

    @Override
    public boolean isConnected() {
        return connected;
    }

    @Override
    public boolean isReady() {
        return ready;
    }

    @Override
    public Vector3dc position() {
        return position;
    }

    @Override
    public void setPosition(Vector3dc metres) {
        session.requireOwner();
        if (!metres.isFinite()) {
            throw new IllegalArgumentException("A player's position must be finite, not " + metres);
        }
        position.set(metres);
    }

    @Override
    public NetStats stats() {
        return NetStats.NONE;
    }

    @Override
    public void kick(String message) {
        throw new IllegalStateException("The host cannot be kicked; stop the server instead");
    }

    @Override
    public String toString() {
        return name;
    }
}
