package org.ragnavoxel.net.testing;

import java.net.InetSocketAddress;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import org.ragnavoxel.engine.Engine;
import org.ragnavoxel.engine.EngineSettings;
import org.ragnavoxel.engine.Plugin;
import org.ragnavoxel.engine.Plugins;
import org.ragnavoxel.net.ClientSettings;
import org.ragnavoxel.net.ConnectionState;
import org.ragnavoxel.net.Disconnect;
import org.ragnavoxel.net.NetProtocol;
import org.ragnavoxel.net.NetworkConditions;
import org.ragnavoxel.net.ServerSettings;
import org.ragnavoxel.net.internal.quic.QuicLimits;
import org.ragnavoxel.net.internal.quic.QuicNetwork;
import org.ragnavoxel.net.internal.session.ClientSession;
import org.ragnavoxel.net.internal.session.Peer;
import org.ragnavoxel.net.internal.session.ServerSession;
import org.ragnavoxel.net.internal.transport.Network;
import org.ragnavoxel.net.plugins.ClientPlugin;
import org.ragnavoxel.net.plugins.ServerPlugin;
import org.ragnavoxel.net.relay.NetworkRelay;

/** A server's engine and its clients' engines in one thread, which the test steps. */
public final class NetRig implements AutoCloseable {
    public static final double TICK_SECONDS = 1.0 / 30;

    private static final double WALL_SECONDS = 90;

    private final Builder options;
    private final MemoryNetwork memory;
    private final List<Engine> clients = new ArrayList<>();
    private Engine server;
    private ServerSettings serverSettings;
    private NetworkRelay relay;
    private long nextFrame;
    private int named;

    private NetRig(Builder options) {
        this.options = options;
        memory = new MemoryNetwork(options.conditions);
        serverSettings =
                options.serverSettings.apply(ServerSettings.builder().temporary().port(0)).build();
        startServer();
        if (options.quic != null) {
            relay = NetworkRelay.open(serverSettings.address(), options.conditions);
        }
    }

    public static Builder builder() {
        return new Builder();
    }

    public Engine server() {
        return server;
    }

    public ServerSession serverSession() {
        return server.resource(ServerSession.class);
    }

    public List<Engine> clients() {
        return List.copyOf(clients);
    }

    public static ClientSession session(Engine client) {
        return client.resource(ClientSession.class);
    }

    /** Returns the server's view of a client that has joined. */
    public Peer peer(Engine client) {
        int id = session(client).playerId();
        return serverSession().peers().stream()
                .filter(peer -> peer.id() == id)
                .findFirst()
                .orElseThrow();
    }

    /** Returns the network, to change its conditions, to cut it or to tap it. */
    public MemoryNetwork network() {
        return memory;
    }

    /** Returns the address that clients join. */
    public InetSocketAddress address() {
        return relay == null ? serverSettings.address() : relay.address();
    }

    /** Returns the relay of a rig over QUIC. */
    public NetworkRelay relay() {
        return relay;
    }

    /** Returns settings for a new player. */
    public ClientSettings.Builder player(String name) {
        return ClientSettings.builder(address(), name).temporary();
    }

    /** Starts a client's engine that is stepped with the others, and has not connected. */
    public Engine newClient() {
        return newClient(options.protocol);
    }

    public Engine newClient(NetProtocol protocol) {
        Engine client = engine(options.clientStepSeconds, Plugins.of(new ClientPlugin(protocol)));
        clients.add(client);
        session(client).use(newNetwork());
        options.onClient.accept(client);
        return client;
    }

    /** Starts a client that has begun to connect. */
    public Engine connect() {
        Engine client = newClient();
        session(client).connect(player("Player " + ++named).build());
        return client;
    }

    /** Starts a client, and steps until both sides know that it plays. */
    public Engine join() {
        Engine client = connect();
        awaitPlaying(client);
        return client;
    }

    public void awaitPlaying(Engine client) {
        until(() -> session(client).state() == ConnectionState.PLAYING && peer(client).isReady());
    }

    /** Closes a client's engine. */
    public void leave(Engine client) {
        clients.remove(client);
        client.close();
    }

    /** Closes the server's engine, and starts a new one on the same port. */
    public void restartServer() {
        server.close();
        startServer();
    }

    /** Runs one tick of the server, and the clients' frames of that time. */
    public void step() {
        int frames = (int) Math.max(Math.round(TICK_SECONDS / options.clientStepSeconds), 1);
        run(server, TICK_SECONDS);
        for (int i = 0; i < frames; i++) {
            pass(TICK_SECONDS / frames);
            clients.forEach(client -> run(client, TICK_SECONDS / frames));
        }
    }

    /** Steps for some simulated time. */
    public void run(double seconds) {
        for (long left = Math.round(seconds / TICK_SECONDS); left > 0; left--) {
            step();
        }
    }

    /** Steps until a condition holds, and fails if a client is dropped or it takes too long. */
    public void until(BooleanSupplier condition) {
        List<Engine> live =
                clients.stream()
                        .filter(client -> session(client).state() != ConnectionState.DISCONNECTED)
                        .toList();
        long start = System.nanoTime();
        for (int ticks = 0; !condition.getAsBoolean(); ticks++) {
            for (Engine client : live) {
                if (clients.contains(client)
                        && session(client).state() == ConnectionState.DISCONNECTED) {
                    throw new AssertionError(
                            "A client was dropped: "
                                    + session(client).lastDisconnect().orElseThrow());
                }
            }
            if ((System.nanoTime() - start) * 1e-9 > WALL_SECONDS
                    || (options.settling && ticks * TICK_SECONDS > 180)) {
                throw new AssertionError("The condition does not hold after " + ticks + " ticks");
            }
            step();
        }
    }

    /** Steps until a client has no server, and returns why. */
    public Disconnect awaitDisconnect(Engine client) {
        until(() -> session(client).lastDisconnect().isPresent());
        return session(client).lastDisconnect().orElseThrow();
    }

    @Override
    public void close() {
        try {
            clients.forEach(Engine::close);
        } finally {
            try (NetworkRelay _ = relay) {
                server.close();
            }
        }
    }

    private Network newNetwork() {
        return options.quic == null ? memory : new QuicNetwork(options.quic);
    }

    private void pass(double seconds) {
        if (options.quic == null) {
            memory.advance(seconds);
            return;
        }
        nextFrame = Math.max(nextFrame + Math.round(seconds * 1e9), System.nanoTime());
        LockSupport.parkNanos(nextFrame - System.nanoTime());
    }

    private void startServer() {
        server =
                engine(
                        TICK_SECONDS,
                        Plugins.of(new ServerPlugin(options.protocol)).with(options.serverPlugins));
        serverSession().use(newNetwork());
        options.onServer.accept(server);
        serverSession().listen(serverSettings);
        serverSettings =
                serverSettings.toBuilder().port(serverSession().address().getPort()).build();
    }

    private Engine engine(double stepSeconds, Plugins side) {
        var engine =
                new Engine(
                        EngineSettings.builder()
                                .fixedStepSeconds(stepSeconds)
                                .plugins(all -> all.with(options.plugins).with(side))
                                .build());
        engine.start();
        return engine;
    }

    private void run(Engine engine, double seconds) {
        engine.frame(seconds);
        if (options.settling) {
            engine.awaitSettled();
        }
    }

    /** What a rig is made of. */
    public static final class Builder {
        private NetProtocol protocol = NetProtocol.builder("test", "1").build();
        private NetworkConditions conditions = NetworkConditions.PERFECT;
        private UnaryOperator<ServerSettings.Builder> serverSettings = UnaryOperator.identity();
        private Plugin[] plugins = {};
        private Plugin[] serverPlugins = {};
        private Consumer<Engine> onServer = _ -> {};
        private Consumer<Engine> onClient = _ -> {};
        private double clientStepSeconds = 1.0 / 60;
        private boolean settling = true;
        private QuicLimits quic;

        public Builder protocol(NetProtocol value) {
            protocol = value;
            return this;
        }

        public Builder conditions(NetworkConditions value) {
            conditions = value;
            return this;
        }

        public Builder serverSettings(UnaryOperator<ServerSettings.Builder> change) {
            serverSettings = change;
            return this;
        }

        /** Gives every engine further plugins, such as physics. */
        public Builder plugins(Plugin... more) {
            plugins = more;
            return this;
        }

        /** Gives the server's engine alone further plugins, such as a client for its host. */
        public Builder serverPlugins(Plugin... more) {
            serverPlugins = more;
            return this;
        }

        /** Sets each engine up once it has started, as with a terrain. */
        public Builder onEach(Consumer<Engine> setUp) {
            return onServer(setUp).onClient(setUp);
        }

        public Builder onServer(Consumer<Engine> setUp) {
            onServer = onServer.andThen(setUp);
            return this;
        }

        public Builder onClient(Consumer<Engine> setUp) {
            onClient = onClient.andThen(setUp);
            return this;
        }

        public Builder clientStepSeconds(double seconds) {
            clientStepSeconds = seconds;
            return this;
        }

        /**
         * By default each frame waits for its workers, so that simulated time cannot outrun them.
         */
        public Builder settling(boolean value) {
            settling = value;
            return this;
        }

        /** Uses real QUIC through a relay on 127.0.0.1, in real time. */
        public Builder quic() {
            return quic(QuicLimits.DEFAULTS);
        }

        public Builder quic(QuicLimits limits) {
            quic = limits;
            return this;
        }

        public NetRig start() {
            return new NetRig(this);
        }
    }
}
