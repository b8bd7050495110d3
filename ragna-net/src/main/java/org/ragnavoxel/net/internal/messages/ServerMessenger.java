package org.ragnavoxel.net.internal.messages;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Function;
import org.joml.Vector3dc;
import org.ragnavoxel.ecs.Entity;
import org.ragnavoxel.ecs.Subscription;
import org.ragnavoxel.ecs.data.CompactContext;
import org.ragnavoxel.events.internal.Listeners;
import org.ragnavoxel.net.NetPlayer;
import org.ragnavoxel.net.ServerMessages;
import org.ragnavoxel.net.internal.session.Channel;
import org.ragnavoxel.net.internal.session.Peer;
import org.ragnavoxel.net.internal.session.ServerReplicator;
import org.ragnavoxel.net.internal.session.ServerSession;
import org.ragnavoxel.net.internal.transport.Lane;
import org.ragnavoxel.voxel.internal.bytes.ByteReader;

/**
 * The server's half of the game's messages. One that names an entity must not overtake that
 * entity's spawn. So an empty frame before it has the client wait for an empty frame on the world's
 * lane.
 */
public final class ServerMessenger implements ServerReplicator, ServerMessages {
    private final ServerSession session;
    private final HostLine line;
    private final MessageCodec codec;
    private final Listeners<BiConsumer<NetPlayer, Object>> listeners = new Listeners<>();

    private final Set<Peer> waiting = new HashSet<>();
    private Function<Peer, CompactContext> contexts = _ -> CompactContext.NONE;

    public ServerMessenger(ServerSession session, HostLine line) {
        this.session = session;
        this.line = line;
        codec = new MessageCodec(session);
    }

    /** Says how entities are named to each peer. */
    public void setContexts(Function<Peer, CompactContext> source) {
        contexts = source;
    }

    @Override
    public Channel channel() {
        return Channel.MESSAGES;
    }

    @Override
    public void receive(Peer peer, Lane lane, ByteReader frame) {
        MessageCodec.Decoded decoded = codec.decode(frame, contexts.apply(peer));
        peer.chargeBytes(decoded.items());
        MessageCodec.tell(() -> tell(peer, decoded.message()));
    }

    @Override
    public void write(Peer peer) {
        if (waiting.remove(peer)) {
            peer.connection().send(Lane.WORLD, Channel.MESSAGES, new byte[0]);
        }
    }

    @Override
    public void left(Peer peer) {
        waiting.remove(peer);
    }

    @Override
    public <T> Subscription on(Class<T> type, BiConsumer<NetPlayer, T> listener) {
        var _ = codec.declared(type);
        return listeners.add(
                (player, message) -> {
                    if (type.isInstance(message)) {
                        listener.accept(player, type.cast(message));
                    }
                });
    }

    @Override
    public void send(NetPlayer player, Object message) {
        sendTo(List.of(player), message);
    }

    @Override
    public void broadcast(Object message) {
        sendTo(session.players(), message);
    }

    @Override
    public void sendNear(Vector3dc point, double radius, Object message) {
        List<NetPlayer> near =
                new ArrayList<>(session.peersNear(point.x(), point.y(), point.z(), radius));
        session.host()
                .filter(host -> host.position().distance(point) <= radius)
                .ifPresent(near::add);
        sendTo(near, message);
    }

    void receiveFromHost(NetPlayer host, byte[] frame) {
        tell(host, codec.decode(new ByteReader(frame), MessageCodec.SAME_WORLD).message());
    }

    private void tell(NetPlayer player, Object message) {
        listeners.tell(listener -> listener.accept(player, message));
    }

    private void sendTo(List<NetPlayer> players, Object message) {
        session.requireOwner();
        var local = new LocalEntities();
        byte[] shared = codec.encode(message, local).bytes();
        Lane lane = codec.laneOf(message);
        for (NetPlayer player : players) {
            if (!player.isConnected()) {
                continue;
            }
            if (!(player instanceof Peer peer)) {
                line.toHost(ClientMessenger.class, client -> client.receiveAsHost(shared));
            } else {
                if (local.used && lane != Lane.DATAGRAM && waiting.add(peer)) {
                    peer.connection().send(lane, Channel.MESSAGES, new byte[0]);
                }
                peer.connection()
                        .send(
                                lane,
                                Channel.MESSAGES,
                                local.used
                                        ? codec.encode(message, contexts.apply(peer)).bytes()
                                        : shared);
            }
        }
    }

    /** Notes whether a message names an entity, and so has to be encoded for each peer. */
    private static final class LocalEntities implements CompactContext {
        boolean used;

        @Override
        public long idOf(Entity entity) {
            used = true;
            return MessageCodec.SAME_WORLD.idOf(entity);
        }
    }
}
