package org.ragnavoxel.net.internal.session;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.ecs.Subscription;
import org.ragnavoxel.engine.Engine;
import org.ragnavoxel.events.internal.Listeners;
import org.ragnavoxel.net.Chat;
import org.ragnavoxel.net.ClientMessages;
import org.ragnavoxel.net.ClientSettings;
import org.ragnavoxel.net.ConnectionState;
import org.ragnavoxel.net.Disconnect;
import org.ragnavoxel.net.Identity;
import org.ragnavoxel.net.NetClient;
import org.ragnavoxel.net.NetProtocol;
import org.ragnavoxel.net.NetStats;
import org.ragnavoxel.net.PlayerList;
import org.ragnavoxel.net.internal.transport.Lane;
import org.ragnavoxel.net.internal.transport.Link;
import org.ragnavoxel.net.internal.transport.Network;
import org.ragnavoxel.voxel.internal.bytes.ByteReader;
import org.ragnavoxel.world.Author;

/**
 * The client: joins a server, hands its frames to the replicators, and joins it again if it is
 * lost.
 */
public final class ClientSession extends Session<ClientReplicator> implements NetClient {
    private static final double UPSTREAM_BITS_PER_SECOND = 4e6;

    /** For how long a server may say nothing, as while it saves. A dead one is noticed sooner. */
    private static final double SILENCE_SECONDS = 60;

    private final ServerClock clock = new ServerClock();
    private final Listeners<Consumer<ConnectionState>> listeners = new Listeners<>();
    private final List<ClientReplicator> joined = new ArrayList<>();
    private final HeldFrames held = new HeldFrames();
    private ConnectionState state = ConnectionState.DISCONNECTED;
    private final KnownServers temporaryPins = new KnownServers(null);
    private @Nullable Identity identity;
    private @Nullable Dialer dialer;
    private @Nullable Connection connection;
    private @Nullable Disconnect lastDisconnect;
    private @Nullable Disconnect leaving;

    /** The server that a listener has asked for while the last was still being left. */
    private @Nullable ClientSettings next;

    private boolean busy;
    private int playerId;
    private int serverProgress;
    private double progress;
    private double lastHeard;
    private double nextSend;

    public ClientSession(Engine engine, NetProtocol protocol, Network network) {
        super(engine, protocol, network);
    }

    /** Adds a replicator. They are called in the order of adding, which both sides share. */
    public void add(ClientReplicator replicator) {
        add(replicator.channel(), replicator);
    }

    /**
     * Returns the connection, from a replicator's {@code connected} until its {@code disconnected}.
     */
    public Connection connection() {
        if (connection == null) {
            throw new IllegalStateException("The client is not connected");
        }
        return connection;
    }

    public ServerClock clock() {
        return clock;
    }

    /** Returns the author that the server gives this player's edits. */
    public Author author() {
        return new Author(-playerId);
    }

    /**
     * Holds back all later frames of the streams, and the ends of their ticks, until a condition
     * holds. It is asked at once and then in each frame, and may do work. Datagrams go on arriving.
     */
    public void holdUntil(BooleanSupplier done) {
        held.holdUntil(done);
    }

    /** Ends the connection when the present work is done. */
    public void drop(Disconnect why) {
        if (leaving == null && dialer != null) {
            leaving = why;
        }
    }

    @Override
    public void connect(ClientSettings settings) {
        requireOwner();
        if (leaving != null) {
            next = settings;
            return;
        }
        if (dialer != null) {
            throw new IllegalStateException("The client has a server already; disconnect it first");
        }
        Path folder =
                settings.temporaryIdentity().isPresent()
                        ? null
                        : settings.folder().orElseGet(() -> defaultFolder("player"));
        identity =
                folder == null
                        ? settings.temporaryIdentity().orElseThrow()
                        : Identity.loadOrCreate(folder.resolve("player.pem"));
        dialer =
                new Dialer(
                        this,
                        settings,
                        identity,
                        folder == null ? temporaryPins : new KnownServers(folder));
        lastDisconnect = null;
        become(ConnectionState.CONNECTING);
    }

    @Override
    public void disconnect() {
        requireOwner();
        try {
            if (leaving == null) {
                List.copyOf(joined).forEach(ClientReplicator::leaving);
            }
        } finally {
            next = null;
            if (dialer != null) {
                leaving = new Disconnect(Disconnect.Reason.LEFT, "The player has left");
            }
            if (!busy) {
                finishLeaving();
            }
        }
    }

    @Override
    public ConnectionState state() {
        return state;
    }

    @Override
    public double progress() {
        return progress;
    }

    @Override
    public Optional<Disconnect> lastDisconnect() {
        return Optional.ofNullable(lastDisconnect);
    }

    @Override
    public Subscription onStateChange(Consumer<ConnectionState> listener) {
        return listeners.add(listener);
    }

    @Override
    public int playerId() {
        return playerId;
    }

    @Override
    public double serverSeconds() {
        return clock.seconds();
    }

    @Override
    public NetStats stats() {
        return connection == null ? NetStats.NONE : connection.stats();
    }

    @Override
    public Optional<String> identity() {
        return Optional.ofNullable(identity).map(Identity::fingerprint);
    }

    @Override
    public ClientMessages messages() {
        return replicator(ClientMessages.class);
    }

    @Override
    public Chat chat() {
        return replicator(Chat.class);
    }

    @Override
    public PlayerList players() {
        return replicator(PlayerList.class);
    }

    /** Takes in what has come. */
    public void receive(float seconds) {
        if (dialer == null) {
            return;
        }
        busy = true;
        try {
            takeIn(dialer);
            if (connection != null && leaving == null) {
                clock.advance(now(), connection.roundTripSeconds());
                replicators.forEach(replicator -> replicator.update(seconds));
                noteProgress();
            }
        } finally {
            busy = false;
        }
        finishLeaving();
    }

    public void step(float seconds) {
        if (connection != null) {
            replicators.forEach(replicator -> replicator.step(seconds));
        }
    }

    /** Sends about once for each tick of the server, since each packet has to be acknowledged. */
    public void send() {
        double now = now();
        double step = clock.stepSeconds();
        Connection open = connection;
        if (open != null && now >= nextSend - step / 4) {
            nextSend = Math.max(nextSend, now - step / 2) + step;
            open.beginTick(now, step);
            replicators.forEach(ClientReplicator::write);
            open.flush(0, now);
        }
    }

    /** Leaves, and lets go of the network. */
    public void close() {
        busy = false;
        try {
            disconnect();
        } finally {
            network.close();
        }
    }

    private void takeIn(Dialer from) {
        try {
            if (connection == null) {
                Link.Packet welcome = from.poll();
                if (welcome == null) {
                    return;
                }
                join(from.link(), welcome);
            }
            Link link = connection().link;
            Disconnect closed = link.closed();
            held.release();
            for (Link.Packet packet; leaving == null && (packet = from.next()) != null; ) {
                read(packet);
            }
            if (closed != null) {
                drop(closed);
            } else if (now() - lastHeard > SILENCE_SECONDS) {
                drop(
                        new Disconnect(
                                Disconnect.Reason.TIMED_OUT, "The server has stopped answering"));
            }
        } catch (RuntimeException failure) {
            drop(Refusal.causeOf(failure));
        }
    }

    private void join(Link link, Link.Packet welcome) {
        ByteReader in = welcome.bytes();
        int id = in.upTo(Integer.MAX_VALUE);
        double step = in.real();
        long tick = in.unsigned();
        if (id == 0 || !(step >= 1e-4 && step <= 10) || tick >>> 48 != 0) {
            throw ByteReader.damaged("the welcome is out of range");
        }
        playerId = id;
        clock.reset(step, tick, welcome.seconds());
        connection = new Connection(link, Connection.MAX_CLIENT_FRAME, UPSTREAM_BITS_PER_SECOND);
        lastHeard = now();
        nextSend = now();
        Sections.read(
                in,
                replicators,
                (replicator, section) -> {
                    joined.add(replicator);
                    replicator.connected(section);
                });
        lastDisconnect = null;
        become(ConnectionState.LOADING);
    }

    private void read(Link.Packet packet) {
        lastHeard = now();
        Lane lane = packet.lane();
        long tick =
                connection()
                        .read(
                                packet,
                                (channel, of, frame) -> {
                                    if (lane == Lane.DATAGRAM) {
                                        receive(lane, channel, of, frame);
                                    } else {
                                        held.run(
                                                frame.remaining(),
                                                () -> receive(lane, channel, of, frame));
                                    }
                                });
        if (tick >= 0) {
            clock.heard(tick, packet.seconds(), lane == Lane.DATAGRAM);
        }
        if (lane == Lane.WORLD) {
            held.run(0, () -> replicators.forEach(replicator -> replicator.endOfTick(tick)));
        }
    }

    private void receive(Lane lane, Channel channel, long tick, ByteReader frame) {
        if (channel == Channel.SESSION) {
            serverProgress = Math.max(serverProgress, frame.upTo(ServerSession.READY));
            frame.requireEnd();
        } else if (leaving == null) {
            on(channel).receive(lane, tick, frame);
        }
    }

    private void noteProgress() {
        if (state == ConnectionState.LOADING) {
            double sent = (double) serverProgress / ServerSession.READY;
            double own =
                    replicators.stream().mapToDouble(ClientReplicator::progress).min().orElse(1);
            progress = Math.max(progress, Math.min(sent, own));
            if (progress >= 1) {
                connection().send(Lane.WORLD, Channel.SESSION, new byte[0]);
                become(ConnectionState.PLAYING);
            }
        }
    }

    private void finishLeaving() {
        Disconnect why = leaving;
        Dialer from = dialer;
        if (why == null || from == null) {
            return;
        }
        if (connection != null && why.reason() == Disconnect.Reason.LEFT) {
            replicators.forEach(ClientReplicator::write);
            connection.flush(0, now());
        }
        ClientSettings wanted = next;
        next = null;
        boolean again = from.hangUp(why, isConnected()) && wanted == null;
        dialer = again ? from : null;
        leaving = null;
        lastDisconnect = why;
        held.clear();
        try {
            while (!joined.isEmpty()) {
                joined.removeLast().disconnected();
            }
        } finally {
            connection = null;
            playerId = 0;
            serverProgress = 0;
            progress = 0;
        }
        become(again ? ConnectionState.RECONNECTING : ConnectionState.DISCONNECTED);
        if (wanted != null && dialer == null) {
            connect(wanted);
        }
    }

    private void become(ConnectionState changed) {
        if (state != changed) {
            state = changed;
            listeners.tell(listener -> listener.accept(changed));
        }
    }
}
