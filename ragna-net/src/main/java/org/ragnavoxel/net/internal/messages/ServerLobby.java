package org.ragnavoxel.net.internal.messages;

import java.util.LinkedHashSet;
import java.util.Objects;
import java.util.Set;
import java.util.function.BiPredicate;
import java.util.function.Consumer;
import org.ragnavoxel.ecs.Subscription;
import org.ragnavoxel.events.internal.Listeners;
import org.ragnavoxel.net.ChatMessage;
import org.ragnavoxel.net.NetPlayer;
import org.ragnavoxel.net.ServerChat;
import org.ragnavoxel.net.internal.session.Channel;
import org.ragnavoxel.net.internal.session.Peer;
import org.ragnavoxel.net.internal.session.RateLimit;
import org.ragnavoxel.net.internal.session.ServerReplicator;
import org.ragnavoxel.net.internal.session.ServerSession;
import org.ragnavoxel.net.internal.transport.Lane;
import org.ragnavoxel.voxel.internal.bytes.ByteReader;
import org.ragnavoxel.voxel.internal.bytes.ByteWriter;

/**
 * The server's half of chat and the list of players. A client's frame is a line. The server's is a
 * kind, a player's id, and then a name or a line.
 */
public final class ServerLobby implements ServerReplicator, ServerChat {
    static final int JOINED = 0;
    static final int HOSTING = 1;
    static final int LEFT = 2;
    static final int SAID = 3;

    private static final double LINES_PER_SECOND = 1;
    private static final int LINES_AT_ONCE = 8;

    private record Lines(RateLimit limit) {}

    private final ServerSession session;
    private final HostLine line;
    private final Listeners<Consumer<ChatMessage>> listeners = new Listeners<>();

    /** Those who have been told of. */
    private final Set<NetPlayer> members = new LinkedHashSet<>();

    private BiPredicate<NetPlayer, String> filter = (_, _) -> true;

    public ServerLobby(ServerSession session, HostLine line) {
        this.session = session;
        this.line = line;
        var _ = session.onJoin(this::add);
        var _ = session.onLeave((player, _) -> remove(player));
    }

    @Override
    public Channel channel() {
        return Channel.PLAYERS;
    }

    @Override
    public void receive(Peer peer, Lane lane, ByteReader frame) {
        String text = frame.text();
        frame.requireEnd();
        if (text.length() > 2 * ChatMessage.MAX_LENGTH) {
            throw ByteReader.damaged("a line of chat is too long");
        }
        RateLimit limit =
                peer.remembered(
                                Lines.class,
                                () -> new Lines(new RateLimit(LINES_PER_SECOND, LINES_AT_ONCE)))
                        .limit;
        if (limit.take(1, session.now())) {
            MessageCodec.tell(() -> heard(peer, text));
        } else {
            tell(peer, "You are writing too fast, so that line was not sent");
        }
    }

    @Override
    public void say(String text) {
        session.requireOwner();
        publish(new ChatMessage(0, "", text));
    }

    @Override
    public void tell(NetPlayer player, String text) {
        session.requireOwner();
        if (members.contains(player)) {
            send(player, said(new ChatMessage(0, "", text)));
        }
    }

    @Override
    public Subscription onMessage(Consumer<ChatMessage> listener) {
        return listeners.add(listener);
    }

    @Override
    public void setFilter(BiPredicate<NetPlayer, String> passes) {
        filter = Objects.requireNonNull(passes, "passes");
    }

    void heard(NetPlayer player, String text) {
        var message = new ChatMessage(player.id(), player.name(), text);
        if (!message.text().isEmpty() && filter.test(player, message.text())) {
            publish(message);
        }
    }

    private void publish(ChatMessage message) {
        sendToAll(said(message));
        listeners.tell(listener -> listener.accept(message));
    }

    private void add(NetPlayer player) {
        members.forEach(other -> send(player, joined(other)));
        members.add(player);
        sendToAll(joined(player));
    }

    private void remove(NetPlayer player) {
        members.remove(player);
        sendToAll(new ByteWriter().unsigned(LEFT).unsigned(player.id()).toArray());
        if (player.isHost()) {
            line.toHost(ClientLobby.class, ClientLobby::disconnected);
        }
    }

    private void sendToAll(byte[] frame) {
        members.forEach(player -> send(player, frame));
    }

    private void send(NetPlayer player, byte[] frame) {
        if (player instanceof Peer peer) {
            peer.connection().send(Lane.MESSAGES, Channel.PLAYERS, frame);
        } else {
            line.toHost(
                    ClientLobby.class,
                    client -> client.receive(Lane.MESSAGES, 0, new ByteReader(frame)));
        }
    }

    private static byte[] joined(NetPlayer player) {
        return new ByteWriter()
                .unsigned(player.isHost() ? HOSTING : JOINED)
                .unsigned(player.id())
                .text(player.name())
                .toArray();
    }

    private static byte[] said(ChatMessage message) {
        return new ByteWriter()
                .unsigned(SAID)
                .unsigned(message.playerId())
                .text(message.text())
                .toArray();
    }
}
