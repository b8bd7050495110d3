package org.ragnavoxel.net.internal.prediction;

import java.util.Arrays;
import org.ragnavoxel.engine.Engine;
import org.ragnavoxel.net.internal.session.Channel;
import org.ragnavoxel.net.internal.session.ClientReplicator;
import org.ragnavoxel.net.internal.session.ClientSession;
import org.ragnavoxel.net.internal.session.Peer;
import org.ragnavoxel.net.internal.session.ServerReplicator;
import org.ragnavoxel.net.internal.session.ServerSession;
import org.ragnavoxel.net.internal.transport.Lane;
import org.ragnavoxel.physics.CollisionLayer;
import org.ragnavoxel.physics.Physics;
import org.ragnavoxel.physics.PhysicsConfig;
import org.ragnavoxel.voxel.internal.bytes.ByteReader;
import org.ragnavoxel.voxel.internal.bytes.ByteWriter;

/**
 * Gives clients those of the server's physics settings that a prediction depends on: the gravity,
 * the density of foliage, and for each layer a mask of those that it does not meet.
 */
public final class SharedPhysics {
    private static final int LAYERS = Integer.SIZE;

    private SharedPhysics() {}

    public static void install(ServerSession server) {
        server.add(new ServerHalf(server));
    }

    public static void install(ClientSession client) {
        client.add(new ClientHalf(client.engine()));
    }

    static ByteWriter write(PhysicsConfig config) {
        var out = new ByteWriter().real(config.gravity()).real(config.foliageDensity());
        for (int one = 0; one < LAYERS; one++) {
            long apart = 0;
            for (int other = 0; other <= one; other++) {
                apart |=
                        config.collides(new CollisionLayer(one), new CollisionLayer(other))
                                ? 0
                                : 1L << other;
            }
            out.unsigned(apart);
        }
        return out;
    }

    /** Returns some settings with the shared ones replaced. */
    static PhysicsConfig read(ByteReader in, PhysicsConfig own) {
        PhysicsConfig config = own.withGravity(in.real()).withFoliageDensity(in.real());
        for (int one = 0; one < LAYERS; one++) {
            long apart = in.unsigned();
            for (int other = 0; other <= one; other++) {
                var first = new CollisionLayer(one);
                var second = new CollisionLayer(other);
                boolean meet = (apart >> other & 1) == 0;
                if (meet != config.collides(first, second)) {
                    config = config.withCollision(first, second, meet);
                }
            }
        }
        in.requireEnd();
        return config;
    }

    private static PhysicsConfig overlay(PhysicsConfig shared, PhysicsConfig own) {
        return read(new ByteReader(write(shared).toArray()), own);
    }

    /** It does not start a physics that has yet to be needed. */
    private static PhysicsConfig configOf(Engine engine) {
        return engine.world()
                .tryResource(Physics.class)
                .map(Physics::config)
                .orElse(PhysicsConfig.defaults());
    }

    private static final class ServerHalf implements ServerReplicator {
        private final ServerSession server;
        private PhysicsConfig sent = PhysicsConfig.defaults();

        ServerHalf(ServerSession server) {
            this.server = server;
        }

        @Override
        public Channel channel() {
            return Channel.PHYSICS;
        }

        @Override
        public void joined(Peer peer, ByteWriter welcome) {
            welcome.raw(SharedPhysics.write(sent));
        }

        @Override
        public void tick() {
            PhysicsConfig now = configOf(server.engine());
            if (!now.equals(sent)) {
                byte[] before = SharedPhysics.write(sent).toArray();
                byte[] frame = SharedPhysics.write(now).toArray();
                sent = now;
                if (!Arrays.equals(before, frame)) {
                    server.peers()
                            .forEach(
                                    peer ->
                                            peer.connection()
                                                    .send(Lane.WORLD, Channel.PHYSICS, frame));
                }
            }
        }
    }

    private static final class ClientHalf implements ClientReplicator {
        private final Engine engine;
        private PhysicsConfig own = PhysicsConfig.defaults();
        private PhysicsConfig servers = PhysicsConfig.defaults();

        /** The settings as they were last left. The game may replace them at any time. */
        private PhysicsConfig checked = PhysicsConfig.defaults();

        ClientHalf(Engine engine) {
            this.engine = engine;
        }

        @Override
        public Channel channel() {
            return Channel.PHYSICS;
        }

        @Override
        public void connected(ByteReader welcome) {
            own = configOf(engine);
            receive(Lane.WORLD, 0, welcome);
        }

        @Override
        public void receive(Lane lane, long tick, ByteReader frame) {
            servers = read(frame, PhysicsConfig.defaults());
            impose(servers);
        }

        @Override
        public void update(float seconds) {
            if (!configOf(engine).equals(checked)) {
                impose(servers);
            }
        }

        @Override
        public void disconnected() {
            if (!engine.world().isClosed()
                    && engine.world().tryResource(Physics.class).isPresent()) {
                impose(own);
            }
        }

        private void impose(PhysicsConfig shared) {
            PhysicsConfig now = configOf(engine);
            PhysicsConfig next = overlay(shared, now);
            if (!next.equals(now)) {
                var _ = engine.resource(Physics.class).configure(next);
            }
            checked = next;
        }
    }
}
