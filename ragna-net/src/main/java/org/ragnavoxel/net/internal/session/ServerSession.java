package org.ragnavoxel.net.internal.session;

import java.net.InetSocketAddress;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.ecs.Subscription;
import org.ragnavoxel.engine.Engine;
import org.ragnavoxel.events.internal.Listeners;
import org.ragnavoxel.net.Bans;
import org.ragnavoxel.net.Disconnect;
import org.ragnavoxel.net.JoinRule;
import org.ragnavoxel.net.NetPlayer;
import org.ragnavoxel.net.NetProtocol;
import org.ragnavoxel.net.NetServer;
import org.ragnavoxel.net.ServerChat;
import org.ragnavoxel.net.ServerMessages;
import org.ragnavoxel.net.ServerSettings;
import org.ragnavoxel.net.internal.transport.Lane;
import org.ragnavoxel.net.internal.transport.Link;
import org.ragnavoxel.net.internal.transport.Network;
import org.ragnavoxel.voxel.internal.bytes.ByteReader;
import org.ragnavoxel.voxel.internal.bytes.ByteWriter;

/** The server: lets players in, hands their frames to the replicators, and runs the tick. */
public final class ServerSession extends Session<ServerReplicator> implements NetServer {
    /** A progress of 1 on the wire. */
    static final int READY = 100;

    /** For how long a player's game may say nothing, or take in nothing. */
    private static final double STALL_SECONDS = 60;

    /** For how long a player who has quit is kept while their last requests are done. */
    private static final double LAST_REQUESTS_SECONDS = 10;

    private static final long HARMLESS_BACKLOG_BYTES = 64 << 10;
    private static final long LARGE_BACKLOG_BYTES = 4 << 20;
    private static final long MAX_BACKLOG_BYTES = 48 << 20;

    final PeerGrid grid = new PeerGrid();
    final Listeners<BiConsumer<String, Disconnect>> refusals = new Listeners<>();
    JoinRule joinRule = (_, _, _) -> Optional.empty();
    private final Listeners<Consumer<NetPlayer>> joins = new Listeners<>();
    private final Listeners<Consumer<NetPlayer>> readies = new Listeners<>();
    private final Listeners<BiConsumer<NetPlayer, Disconnect>> leaves = new Listeners<>();
    private final List<Peer> peers = new CopyOnWriteArrayList<>();
    private @Nullable Admission admission;
    private @Nullable SessionPlayer host;
    private long lastTick = -1;
    private double lastTickAt;
    private boolean busy;
    private boolean stopWanted;

    public ServerSession(Engine engine, NetProtocol protocol, Network network) {
        super(engine, protocol, network);
    }

    /** Adds a replicator. They are called in the order of adding, which both sides share. */
    public void add(ServerReplicator replicator) {
        add(replicator.channel(), replicator);
    }

    /** Returns the number of the tick, which is that of the engine's fixed step. */
    public long tick() {
        return engine().time().steps();
    }

    public double stepSeconds() {
        return engine().settings().fixedStepSeconds();
    }

    /** Returns the players on other machines. */
    public List<Peer> peers() {
        return Collections.unmodifiableList(peers);
    }

    /** Returns the peers whose points of interest lie within a distance, in a new list. */
    public List<Peer> peersNear(double x, double y, double z, double metres) {
        return grid.near(x, y, z, metres);
    }

    @Override
    public void listen(ServerSettings settings) {
        requireOwner();
        if (admission != null) {
            throw new IllegalStateException("The server listens already; stop it first");
        }
        var opened = new Admission(this, settings);
        admission = opened;
        host = opened.host();
        lastTickAt = now();
        try {
            replicators.forEach(ServerReplicator::started);
        } catch (RuntimeException failure) {
            admission = null;
            host = null;
            opened.close();
            throw failure;
        }
        host().ifPresent(player -> joins.tell(listener -> listener.accept(player)));
        if (host != null) {
            becomeReady(host);
        }
    }

    @Override
    public void stop() {
        requireOwner();
        Admission open = admission;
        stopWanted = busy;
        if (open == null || busy) {
            return;
        }
        var why = new Disconnect(Disconnect.Reason.SERVER_STOPPED, "The server has stopped");
        busy = true;
        try {
            peers.forEach(peer -> peer.drop(why));
            removeLeavers();
            SessionPlayer player = host;
            host = null;
            if (player != null) {
                player.connected = false;
                leaves.tell(listener -> listener.accept(player, why));
            }
            replicators.reversed().forEach(ServerReplicator::stopped);
        } finally {
            busy = false;
            stopWanted = false;
            admission = null;
            open.close();
        }
    }

    @Override
    public boolean isListening() {
        return admission != null;
    }

    @Override
    public boolean isAlone() {
        return admission != null && admission.isAlone();
    }

    @Override
    public InetSocketAddress address() {
        return admission().address();
    }

    @Override
    public List<NetPlayer> players() {
        return Stream.concat(host().stream(), peers.stream()).toList();
    }

    @Override
    public Optional<NetPlayer> host() {
        return Optional.ofNullable(host);
    }

    @Override
    public Subscription onJoin(Consumer<NetPlayer> listener) {
        return joins.add(listener);
    }

    @Override
    public Subscription onReady(Consumer<NetPlayer> listener) {
        return readies.add(listener);
    }

    @Override
    public Subscription onLeave(BiConsumer<NetPlayer, Disconnect> listener) {
        return leaves.add(listener);
    }

    @Override
    public Subscription onRefusal(BiConsumer<String, Disconnect> listener) {
        return refusals.add(listener);
    }

    @Override
    public void setJoinRule(JoinRule rule) {
        joinRule = Objects.requireNonNull(rule, "rule");
    }

    @Override
    public String fingerprint() {
        return admission().fingerprint();
    }

    @Override
    public Bans bans() {
        return admission().records;
    }

    @Override
    public ServerMessages messages() {
        return replicator(ServerMessages.class);
    }

    @Override
    public ServerChat chat() {
        return replicator(ServerChat.class);
    }

    /** Takes in what has come. */
    public void receive() {
        whileListening(
                () -> {
                    admission().poll();
                    peers.forEach(this::receive);
                    removeLeavers();
                });
    }

    /** Runs a tick if the frame had a fixed step. In a pause, ticks go on under one number. */
    public void send() {
        if (admission != null
                && (tick() != lastTick
                        || (engine().isPaused() && now() - lastTickAt >= stepSeconds()))) {
            whileListening(this::runTick);
        }
    }

    /** Stops, and lets go of the network. */
    public void close() {
        busy = false;
        try {
            stop();
        } finally {
            network.close();
        }
    }

    /** Makes a player of a link that has been let in, in place of any other of its identity. */
    void join(Peer peer) {
        for (Peer other : peers) {
            if (other.id() == peer.id()) {
                other.drop(
                        new Disconnect(
                                Disconnect.Reason.REPLACED,
                                "The same player has joined from somewhere else"));
                removeLeavers();
            }
        }
        peer.lastHeard = now();
        peer.lastDrained = now();
        peers.add(peer);
        grid.place(peer);
        var welcome = new ByteWriter().unsigned(peer.id()).real(stepSeconds()).unsigned(tick());
        Sections.write(welcome, replicators, (replicator, out) -> replicator.joined(peer, out));
        peer.connection().link.send(Lane.WORLD, welcome.toArray());
        tell(joins, peer, listener -> listener.accept(peer));
    }

    private Admission admission() {
        requireOwner();
        if (admission == null) {
            throw new IllegalStateException("The server is not listening");
        }
        return admission;
    }

    private void whileListening(Runnable work) {
        if (admission != null) {
            busy = true;
            try {
                work.run();
            } finally {
                busy = false;
            }
            if (stopWanted) {
                stop();
            }
        }
    }

    private void receive(Peer peer) {
        Link link = peer.connection().link;
        Disconnect closed = link.closed();
        double now = now();
        try {
            for (Link.Packet next; peer.leaving == null && (next = link.poll()) != null; ) {
                Link.Packet packet = next;
                peer.lastHeard = now;
                peer.chargePacket(packet);
                peer.connection()
                        .read(packet, (channel, _, frame) -> receive(peer, packet, channel, frame));
            }
        } catch (RuntimeException failure) {
            peer.drop(Refusal.causeOf(failure));
        }
        if (closed != null) {
            boolean waits =
                    closed.reason() == Disconnect.Reason.LEFT
                            && now - peer.lastHeard < LAST_REQUESTS_SECONDS
                            && replicators.stream().anyMatch(each -> each.hasRequestsOf(peer));
            if (!waits) {
                peer.drop(closed);
            }
        } else if (now - peer.lastHeard > STALL_SECONDS) {
            peer.drop(
                    new Disconnect(
                            Disconnect.Reason.TIMED_OUT,
                            "The player's game has stopped answering"));
        }
    }

    private void receive(Peer peer, Link.Packet packet, Channel channel, ByteReader frame) {
        peer.chargeFrame();
        if (peer.leaving != null) {
            return;
        }
        if (channel != Channel.SESSION) {
            on(channel).receive(peer, packet.lane(), frame);
        } else if (peer.sentProgress == READY && !peer.ready) {
            frame.requireEnd();
            becomeReady(peer);
        } else {
            throw ByteReader.damaged("the client says out of turn that it is ready");
        }
    }

    private void becomeReady(SessionPlayer player) {
        player.ready = true;
        tell(readies, player, listener -> listener.accept(player));
    }

    /** What a guest brings, such as a name, must not end the game of all the others. */
    private static <T> void tell(Listeners<T> listeners, SessionPlayer about, Consumer<T> news) {
        listeners.tell(
                listener -> {
                    try {
                        news.accept(listener);
                    } catch (RuntimeException failure) {
                        if (!(about instanceof Peer peer)) {
                            throw failure;
                        }
                        peer.dropForHook(failure);
                    }
                });
    }

    private void runTick() {
        double now = now();
        double seconds = Math.clamp(now - lastTickAt, stepSeconds() / 2, 4 * stepSeconds());
        lastTick = tick();
        lastTickAt = now;
        peers.forEach(peer -> peer.connection().beginTick(now, seconds));
        replicators.forEach(ServerReplicator::tick);
        List<Peer> staying = peers.stream().filter(peer -> peer.leaving == null).toList();
        replicators.forEach(replicator -> replicator.writeAll(staying));
        staying.forEach(this::reportProgress);
        double sending = now();
        for (Peer peer : peers) {
            checkBacklog(peer, now);
            peer.connection().flush(lastTick, sending);
        }
        admission().flush();
        removeLeavers();
    }

    private void reportProgress(Peer peer) {
        if (peer.sentProgress < READY) {
            double least = 1;
            for (ServerReplicator replicator : replicators) {
                least = Math.min(least, replicator.progress(peer));
            }
            int progress = (int) (least * READY);
            if (progress > peer.sentProgress) {
                peer.sentProgress = progress;
                // On this lane it arrives after the data that it speaks of.
                peer.connection()
                        .send(Lane.BULK, Channel.SESSION, new ByteWriter().unsigned(progress));
            }
        }
    }

    private static void checkBacklog(Peer peer, double now) {
        Link link = peer.connection().link;
        long live = link.backlog(Lane.WORLD) + link.backlog(Lane.MESSAGES);
        if (live < HARMLESS_BACKLOG_BYTES) {
            peer.lastDrained = now;
        }
        // The more memory a player holds, the less time they have to free it.
        double patience =
                STALL_SECONDS * Math.min(1, (double) LARGE_BACKLOG_BYTES / Math.max(live, 1));
        if (peer.connection().backlog() > MAX_BACKLOG_BYTES || now - peer.lastDrained > patience) {
            peer.drop(
                    new Disconnect(
                            Disconnect.Reason.STALLED,
                            "The connection cannot keep up with the game"));
        }
    }

    private void removeLeavers() {
        for (Peer peer : List.copyOf(peers)) {
            Disconnect why = peer.leaving;
            if (why != null) {
                peers.remove(peer);
                grid.remove(peer);
                peer.connected = false;
                peer.connection().flush(tick(), now());
                peer.connection().link.close(why);
                try {
                    tell(leaves, peer, listener -> listener.accept(peer, why));
                } finally {
                    replicators.reversed().forEach(replicator -> replicator.left(peer));
                }
            }
        }
    }
}
