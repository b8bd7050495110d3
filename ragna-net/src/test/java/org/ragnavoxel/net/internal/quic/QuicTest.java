package org.ragnavoxel.net.internal.quic;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.netty.buffer.ByteBufUtil;
import io.netty.buffer.Unpooled;
import io.netty.channel.embedded.EmbeddedChannel;
import java.io.IOException;
import java.net.DatagramSocket;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.security.PrivateKey;
import java.security.cert.X509Certificate;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.ragnavoxel.engine.Engine;
import org.ragnavoxel.net.Disconnect;
import org.ragnavoxel.net.Identity;
import org.ragnavoxel.net.NetProtocol;
import org.ragnavoxel.net.NetworkConditions;
import org.ragnavoxel.net.ServerMessages;
import org.ragnavoxel.net.internal.transport.Lane;
import org.ragnavoxel.net.internal.transport.Link;
import org.ragnavoxel.net.internal.transport.Network;
import org.ragnavoxel.net.relay.NetworkRelay;
import org.ragnavoxel.net.testing.Mutations;
import org.ragnavoxel.net.testing.NetRig;

class QuicTest {
    @SuppressWarnings("ArrayRecordComponent")
    record Blob(int number, byte[] bytes) {}

    static final InetSocketAddress ANY_PORT =
            new InetSocketAddress(InetAddress.ofLiteral("127.0.0.1"), 0);
    static final Identity SERVER = Identity.generate();
    static final Identity PLAYER = Identity.generate();
    private static final Disconnect BYE = new Disconnect(Disconnect.Reason.KICKED, "Adiós");

    @Test
    void aGameRunsOverABadRelay() {
        var protocol = NetProtocol.builder("test", "1").message("game:blob", Blob.class).build();
        var bad = new NetworkConditions(0.05, 0.02, 0.01, 0.05, 20e6, 1);
        try (NetRig rig = NetRig.builder().quic().protocol(protocol).conditions(bad).start()) {
            ServerMessages server = rig.serverSession().messages();
            server.on(Blob.class, server::send);
            Engine client = rig.join();
            List<Blob> back = new ArrayList<>();
            NetRig.session(client).messages().on(Blob.class, back::add);
            byte[] bytes = new byte[20_000];
            new SplittableRandom(1).nextBytes(bytes);
            IntStream.range(0, 10)
                    .forEach(i -> NetRig.session(client).messages().send(new Blob(i, bytes)));
            rig.until(() -> back.size() == 10);
            assertEquals(
                    IntStream.range(0, 10).boxed().toList(),
                    back.stream().map(Blob::number).toList());
            back.forEach(blob -> assertArrayEquals(bytes, blob.bytes));
            assertTrue(rig.relay().droppedPackets() > 0);
            assertTrue(rig.peer(client).stats().sentBytes() > 200_000);
            assertEquals(
                    NetRig.session(client).identity().orElseThrow(), rig.peer(client).identity());
            rig.peer(client).kick(BYE.message());
            assertEquals(BYE, rig.awaitDisconnect(client));
        }
    }

    @Test
    void anotherCertificateIsRefusedBeforeThePlayerShowsTheirOwn() throws IOException {
        try (var network = new QuicNetwork();
                Network.Acceptor server = network.listen(ANY_PORT, SERVER)) {
            Link link = network.connect(server.address(), PLAYER, PLAYER.fingerprint());
            assertEquals(
                    Link.certificateChanged(PLAYER.fingerprint(), SERVER.fingerprint()),
                    await(link::closed));
            assertNull(server.accept());
            assertThrows(IOException.class, () -> network.listen(server.address(), SERVER));
        }
    }

    @Test
    void aCertificateIsOfNoUseWithoutItsKey() throws Exception {
        var constructor =
                Identity.class.getDeclaredConstructor(PrivateKey.class, X509Certificate.class);
        constructor.setAccessible(true);
        Identity copied =
                constructor.newInstance(Identity.generate().privateKey(), PLAYER.certificate());
        try (var network = new QuicNetwork(new QuicLimits(2, 2, 16));
                Network.Acceptor server = network.listen(ANY_PORT, SERVER)) {
            await(network.connect(server.address(), copied, null)::closed);
            assertNull(server.accept());
        }
    }

    @Test
    void oversizedAndFloodingPeersAreDroppedAndOthersGoOn() throws IOException {
        try (var network = new QuicNetwork();
                Network.Acceptor server = network.listen(ANY_PORT, SERVER)) {
            Pair good = Pair.of(network, server);
            Pair oversized = Pair.of(network, server);
            oversized.client.send(Lane.WORLD, new byte[Link.MAX_HELLO_BYTES + 1]);
            oversized.client.flush();
            assertEquals(Disconnect.Reason.MALFORMED, await(oversized.server::closed).reason());
            Pair flooding = Pair.of(network, server);
            IntStream.range(0, 3)
                    .forEach(_ -> flooding.client.send(Lane.BULK, new byte[Link.MAX_HELLO_BYTES]));
            flooding.client.flush();
            assertEquals(Disconnect.Reason.FLOODING, await(flooding.server::closed).reason());
            try (var socket = new DatagramSocket(ANY_PORT)) {
                var random = new SplittableRandom(2);
                for (int i = 0; i < 200; i++) {
                    byte[] noise = new byte[random.nextInt(1500)];
                    random.nextBytes(noise);
                    socket.send(new java.net.DatagramPacket(noise, noise.length, server.address()));
                }
            }
            good.server.admit();
            good.client.send(Lane.BULK, new byte[Link.MAX_HELLO_BYTES + 1]);
            good.client.flush();
            assertEquals(Link.MAX_HELLO_BYTES + 1, await(good.server::poll).bytes().remaining());
            good.server.send(Lane.DATAGRAM, new byte[Link.MAX_DATAGRAM_BYTES]);
            good.server.flush();
            server.flush();
            assertEquals(Lane.DATAGRAM, await(good.client::poll).lane());
        }
    }

    @Test
    void aPeerThatNeverSaysHelloLosesItsPlaceToTheNext() throws IOException {
        try (var impatient = new QuicNetwork(new QuicLimits(3, 10, 1));
                var network = new QuicNetwork();
                Network.Acceptor server = impatient.listen(ANY_PORT, SERVER)) {
            Pair silent = Pair.of(network, server);
            Pair next = Pair.of(network, server);
            next.server.admit();
            assertEquals(Disconnect.Reason.TIMED_OUT, silent.server.closed().reason());
            assertTrue(await(silent.client::closed).message().contains("handshake"));
        }
    }

    @Test
    void aBusyEngineKeepsItsLinkAndADeadLineDoesNot() throws IOException {
        try (var network = new QuicNetwork(new QuicLimits(10, 3, 16));
                Network.Acceptor server = network.listen(ANY_PORT, SERVER);
                var relay = NetworkRelay.open(server.address(), NetworkConditions.PERFECT)) {
            Pair idle = Pair.of(network, server);
            Link cut = network.connect(relay.address(), PLAYER, null);
            Link cutAtServer = await(server::accept);
            relay.setConditions(NetworkConditions.PERFECT.withLoss(1));
            assertEquals(Disconnect.Reason.TIMED_OUT, await(cut::closed).reason());
            assertEquals(Disconnect.Reason.TIMED_OUT, await(cutAtServer::closed).reason());
            assertNull(idle.client.closed());
            assertNull(idle.server.closed());
        }
    }

    @Test
    void manyLinksShareAFewThreadsThatEndWithThem() throws IOException {
        List<Link> clients = new ArrayList<>();
        try (var network = new QuicNetwork(new QuicLimits(60, 60, 1024));
                Network.Acceptor server = network.listen(ANY_PORT, SERVER)) {
            IntStream.range(0, Integer.getInteger("ragna.links", 100))
                    .forEach(
                            _ ->
                                    clients.add(
                                            network.connect(
                                                    server.address(),
                                                    PLAYER,
                                                    SERVER.fingerprint())));
            for (int i = 0; i < clients.size(); i++) {
                Link link = await(server::accept);
                link.admit();
                link.send(Lane.WORLD, new byte[] {7});
                link.flush();
            }
            server.flush();
            clients.forEach(link -> assertEquals(7, await(link::poll).bytes().octet()));
            assertTrue(networkThreads() <= 10);
        }
        clients.forEach(
                link ->
                        assertEquals(
                                Disconnect.Reason.SERVER_STOPPED, await(link::closed).reason()));
        await(() -> networkThreads() == 0 ? true : null);
    }

    @Test
    void mutatedStreamsAreBoundedBeforeAnythingIsAllocated() {
        byte[] valid =
                ByteBufUtil.getBytes(
                        Unpooled.wrappedBuffer(
                                StreamDecoder.packet(new byte[5]),
                                StreamDecoder.packet(new byte[0]),
                                StreamDecoder.goodbye(BYE)));
        List<Disconnect> failures = new ArrayList<>();
        var sink =
                new StreamDecoder.Sink() {
                    @Override
                    public int maxPacketBytes() {
                        return 16;
                    }

                    @Override
                    public void packet(Lane lane, byte[] bytes) {
                        assertTrue(bytes.length <= 16);
                    }

                    @Override
                    public void goodbye(Lane lane, Disconnect why) {}

                    @Override
                    public void fail(Disconnect why) {
                        failures.add(why);
                    }
                };
        Mutations.check(
                List.of(valid),
                500,
                in -> {
                    var channel = new EmbeddedChannel(new StreamDecoder(Lane.WORLD, sink));
                    channel.writeInbound(Unpooled.wrappedBuffer(in.rest()));
                    channel.finishAndReleaseAll();
                });
        assertTrue(failures.size() > 100);
        failures.forEach(why -> assertTrue(why.message().endsWith("too large"), why.message()));
    }

    record Pair(Link client, Link server) {
        static Pair of(Network network, Network.Acceptor acceptor) {
            Link client = network.connect(acceptor.address(), PLAYER, SERVER.fingerprint());
            Link server = await(acceptor::accept);
            assertEquals(PLAYER.fingerprint(), server.remoteIdentity());
            assertEquals(SERVER.fingerprint(), await(client::remoteIdentity));
            return new Pair(client, server);
        }
    }

    private static long networkThreads() {
        return Thread.getAllStackTraces().keySet().stream()
                .filter(thread -> thread.getName().matches("ragna-(client|server).*"))
                .count();
    }

    static <T> T await(Supplier<T> source) {
        long start = System.nanoTime();
        for (T value = source.get(); ; value = source.get()) {
            if (value != null) {
                return value;
            }
            assertTrue(System.nanoTime() - start < 60e9, "Nothing has come");
            LockSupport.parkNanos(2_000_000);
        }
    }
}
