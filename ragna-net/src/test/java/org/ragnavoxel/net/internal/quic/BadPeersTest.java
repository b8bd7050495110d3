package org.ragnavoxel.net.internal.quic;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.ragnavoxel.net.internal.quic.QuicTest.ANY_PORT;
import static org.ragnavoxel.net.internal.quic.QuicTest.PLAYER;
import static org.ragnavoxel.net.internal.quic.QuicTest.SERVER;
import static org.ragnavoxel.net.internal.quic.QuicTest.await;

import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import io.netty.channel.ChannelInboundHandlerAdapter;
import io.netty.channel.ChannelOption;
import io.netty.channel.EventLoopGroup;
import io.netty.handler.codec.quic.QuicChannel;
import io.netty.handler.codec.quic.QuicClientCodecBuilder;
import io.netty.handler.codec.quic.QuicSslContextBuilder;
import io.netty.handler.codec.quic.QuicStreamType;
import java.io.IOException;
import java.net.DatagramPacket;
import java.net.DatagramSocket;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.SocketAddress;
import java.util.Optional;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.ragnavoxel.net.Disconnect;
import org.ragnavoxel.net.internal.quic.QuicTest.Pair;
import org.ragnavoxel.net.internal.transport.Lane;
import org.ragnavoxel.net.internal.transport.Link;
import org.ragnavoxel.net.internal.transport.Network;

/** Peers that speak QUIC, and do what the engine's own never would. */
class BadPeersTest {
    private static final int DEAF_WINDOW_BYTES = 1 << 14;

    @Test
    void aHandshakeThatIsAbandonedHalfWayLosesItsPlace() throws IOException {
        try (var impatient = new QuicNetwork(new QuicLimits(2.5, 60, 1));
                var network = new QuicNetwork();
                Network.Acceptor server = impatient.listen(ANY_PORT, SERVER);
                var between = new DatagramSocket(ANY_PORT)) {
            between.setSoTimeout(30_000);
            long begun = System.nanoTime();
            Link half =
                    network.connect(
                            (InetSocketAddress) between.getLocalSocketAddress(), PLAYER, null);
            SocketAddress client = null;
            // All is passed on until the server answers with more than a token.
            for (var packet = new DatagramPacket(new byte[2048], 2048); ; packet.setLength(2048)) {
                between.receive(packet);
                boolean down = packet.getSocketAddress().equals(server.address());
                if (down && packet.getLength() > 1000) {
                    break;
                }
                client = down ? client : packet.getSocketAddress();
                packet.setSocketAddress(down ? client : server.address());
                between.send(packet);
            }
            half.close(new Disconnect(Disconnect.Reason.LEFT, ""));
            Pair.of(network, server).server().admit();
            assertTrue(System.nanoTime() - begun > 2.5e9, "It had the only place");
            assertNull(server.accept());
        }
    }

    @Test
    void whatAPeerNeverReadsStaysInItsBacklogAndHoldsNobodyUp() throws IOException {
        EventLoopGroup thread = Sockets.threads("deaf", 1);
        try (var network = new QuicNetwork();
                Network.Acceptor server = network.listen(ANY_PORT, SERVER)) {
            QuicChannel deaf = connectDeaf(thread, server.address());
            Link toDeaf = await(server::accept);
            Pair good = Pair.of(network, server);
            for (Link link : new Link[] {toDeaf, good.server()}) {
                link.admit();
                link.send(Lane.WORLD, new byte[1 << 20]);
                link.flush();
            }
            server.flush();
            assertEquals(1 << 20, await(good.client()::poll).bytes().remaining());
            assertTrue(toDeaf.backlog(Lane.WORLD) >= (1 << 20) - 2 * DEAF_WINDOW_BYTES);
            toDeaf.close(new Disconnect(Disconnect.Reason.STALLED, ""));
            await(() -> deaf.isOpen() ? null : true);
            assertNull(good.server().closed());
        } finally {
            Sockets.stop(thread);
        }
    }

    @Test
    void aFloodOfWhatTheGameNeverSeesDropsThePeer() throws IOException {
        EventLoopGroup thread = Sockets.threads("deaf", 1);
        try (var network = new QuicNetwork();
                Network.Acceptor server = network.listen(ANY_PORT, SERVER)) {
            Pair chatty = Pair.of(network, server);
            chatty.server().admit();
            Disconnect why =
                    await(
                            () -> {
                                IntStream.range(0, 100)
                                        .forEach(
                                                _ ->
                                                        chatty.client()
                                                                .send(Lane.DATAGRAM, new byte[1]));
                                chatty.client().flush();
                                return chatty.server().closed();
                            });
            assertEquals(Disconnect.Reason.FLOODING, why.reason());

            QuicChannel lingering = connectDeaf(thread, server.address());
            Link link = await(server::accept);
            link.admit();
            var bye = new Disconnect(Disconnect.Reason.LEFT, "");
            lingering
                    .createStream(QuicStreamType.UNIDIRECTIONAL, null)
                    .syncUninterruptibly()
                    .getNow()
                    .writeAndFlush(
                            Unpooled.wrappedBuffer(
                                    StreamDecoder.goodbye(bye), StreamDecoder.goodbye(bye)))
                    .awaitUninterruptibly();
            assertEquals(Disconnect.Reason.MALFORMED, await(link::closed).reason());
        } finally {
            Sockets.stop(thread);
        }
    }

    @Test
    void aServerCannotClaimThatItsCertificateHasChanged() throws IOException {
        try (var network = new QuicNetwork();
                Network.Acceptor server = network.listen(ANY_PORT, SERVER)) {
            Pair pair = Pair.of(network, server);
            pair.server().close(Link.certificateChanged(SERVER.fingerprint(), "nonsense"));
            assertEquals(Optional.empty(), await(pair.client()::closed).newFingerprint());
        }
    }

    /** Asks the gate alone, so these addresses are only values. */
    @Test
    void oneAddressBeginsFewHandshakesAndItsTokensServeNoOther() {
        var gate = new HandshakeGate(QuicLimits.DEFAULTS);
        var first = new InetSocketAddress(InetAddress.ofLiteral("192.0.2.1"), 1);
        var second = new InetSocketAddress(InetAddress.ofLiteral("192.0.2.2"), 1);
        ByteBuf token = Unpooled.buffer();
        assertTrue(gate.writeToken(token, Unpooled.copyLong(7), first));
        assertEquals(-1, gate.validateToken(token, second));
        long start = System.nanoTime();
        long begun =
                IntStream.range(0, 100).filter(_ -> gate.validateToken(token, first) >= 0).count();
        assertTrue(begun >= 32 && begun <= 32 + 2e-9 * (System.nanoTime() - start), "" + begun);
    }

    private static QuicChannel connectDeaf(EventLoopGroup thread, InetSocketAddress server) {
        var tls =
                QuicSslContextBuilder.forClient()
                        .keyManager(PLAYER.privateKey(), null, PLAYER.certificate())
                        .endpointIdentificationAlgorithm(null);
        var codec =
                QuicSetup.configure(
                                new QuicClientCodecBuilder(),
                                tls,
                                _ -> true,
                                QuicLimits.DEFAULTS,
                                DEAF_WINDOW_BYTES)
                        .build();
        return QuicChannel.newBootstrap(
                        Sockets.bind(thread, ANY_PORT, codec).syncUninterruptibly().channel())
                .handler(new ChannelInboundHandlerAdapter())
                .streamOption(ChannelOption.AUTO_READ, false)
                .remoteAddress(server)
                .connect()
                .syncUninterruptibly()
                .getNow();
    }
}
