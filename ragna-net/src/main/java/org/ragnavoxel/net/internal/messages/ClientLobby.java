package org.ragnavoxel.net.internal.messages;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import org.ragnavoxel.ecs.Subscription;
import org.ragnavoxel.events.internal.Listeners;
import org.ragnavoxel.net.Chat;
import org.ragnavoxel.net.ChatMessage;
import org.ragnavoxel.net.PlayerInfo;
import org.ragnavoxel.net.PlayerList;
import org.ragnavoxel.net.internal.session.Channel;
import org.ragnavoxel.net.internal.session.ClientReplicator;
import org.ragnavoxel.net.internal.session.ClientSession;
import org.ragnavoxel.net.internal.text.PlainText;
import org.ragnavoxel.net.internal.text.PlayerNames;
import org.ragnavoxel.net.internal.transport.Lane;
import org.ragnavoxel.voxel.internal.bytes.ByteReader;
import org.ragnavoxel.voxel.internal.bytes.ByteWriter;

/** The client's half of chat and the list of players. {@link ServerLobby} gives the frames. */
public final class ClientLobby implements ClientReplicator, Chat, PlayerList {
    private static final int MAX_PLAYERS = 4096;

    private final ClientSession session;
    private final HostLine line;
    private final Map<Integer, PlayerInfo> players = new LinkedHashMap<>();
    private final Listeners<Consumer<ChatMessage>> lines = new Listeners<>();
    private final Listeners<Consumer<PlayerInfo>> joins = new Listeners<>();
    private final Listeners<Consumer<PlayerInfo>> leaves = new Listeners<>();

    public ClientLobby(ClientSession session, HostLine line) {
        this.session = session;
        this.line = line;
    }

    @Override
    public Channel channel() {
        return Channel.PLAYERS;
    }

    @Override
    public void receive(Lane lane, long tick, ByteReader frame) {
        int kind = frame.upTo(ServerLobby.SAID);
        int id = frame.upTo(Integer.MAX_VALUE);
        String text = kind == ServerLobby.LEFT ? "" : frame.text();
        frame.requireEnd();
        switch (kind) {
            case ServerLobby.LEFT -> remove(known(id));
            case ServerLobby.SAID -> {
                var message = new ChatMessage(id, id == 0 ? "" : known(id).name(), text);
                MessageCodec.tell(() -> lines.tell(listener -> listener.accept(message)));
            }
            default ->
                    add(new PlayerInfo(id, PlayerNames.require(text), kind == ServerLobby.HOSTING));
        }
    }

    @Override
    public void disconnected() {
        all().reversed().forEach(this::remove);
    }

    @Override
    public void say(String text) {
        session.requireOwner();
        String clean = PlainText.clean(text, ChatMessage.MAX_LENGTH);
        if (session.isConnected()) {
            session.connection().send(Lane.MESSAGES, Channel.PLAYERS, new ByteWriter().text(clean));
        } else if (line.isHosting()) {
            line.toServer(ServerLobby.class, (server, host) -> server.heard(host, clean));
        }
    }

    @Override
    public Subscription onMessage(Consumer<ChatMessage> listener) {
        return lines.add(listener);
    }

    @Override
    public List<PlayerInfo> all() {
        return List.copyOf(players.values());
    }

    @Override
    public Optional<PlayerInfo> find(int id) {
        return Optional.ofNullable(players.get(id));
    }

    @Override
    public Subscription onJoin(Consumer<PlayerInfo> listener) {
        return joins.add(listener);
    }

    @Override
    public Subscription onLeave(Consumer<PlayerInfo> listener) {
        return leaves.add(listener);
    }

    private PlayerInfo known(int id) {
        return find(id).orElseThrow(() -> ByteReader.damaged("there is no player " + id));
    }

    private void add(PlayerInfo player) {
        if (player.id() == 0
                || players.size() >= MAX_PLAYERS
                || players.putIfAbsent(player.id(), player) != null) {
            throw ByteReader.damaged("the list of players has no room for " + player.id());
        }
        MessageCodec.tell(() -> joins.tell(listener -> listener.accept(player)));
    }

    private void remove(PlayerInfo player) {
        players.remove(player.id());
        leaves.tell(listener -> listener.accept(player));
    }
}
