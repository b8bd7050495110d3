package org.ragnavoxel.net.internal.quic;

import io.netty.channel.ChannelDuplexHandler;
import io.netty.channel.ChannelFuture;
import io.netty.channel.ChannelHandler;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInitializer;
import io.netty.channel.ChannelPromise;
import io.netty.channel.EventLoop;
import io.netty.channel.EventLoopGroup;
import io.netty.channel.socket.DatagramPacket;
import io.netty.handler.codec.quic.QuicChannel;
import io.netty.handler.codec.quic.QuicServerCodecBuilder;
import io.netty.handler.codec.quic.QuicSslContextBuilder;
import io.netty.handler.ssl.ClientAuth;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.net.Disconnect;
import org.ragnavoxel.net.Identity;
import org.ragnavoxel.net.internal.session.RateLimit;
import org.ragnavoxel.net.internal.transport.Link;
import org.ragnavoxel.net.internal.transport.Network;

/** A server's socket, with a thread of its own. */
@SuppressWarnings("FutureReturnValueIgnored")
final class QuicAcceptor implements Network.Acceptor {
    private static final int WINDOW_BYTES = 1 << 20;
    private static final long GOODBYE_MILLIS = 1000;

    /** The longest that an acknowledgement is held back, in the hope of a packet to join. */
    private static final long MAX_ACK_HOLD_MILLIS = 50;

    /** The first bit of a packet of a handshake. */
    private static final int LONG_HEADER = 0x80;

    /** A connection, and the limit on the packets from its address, most of which acknowledge. */
    private record Client(QuicLink link, RateLimit packets) {}

    private final EventLoopGroup thread = Sockets.threads("ragna-server", 1);
    private final EventLoop loop = thread.next();
    private final Queue<Link> secured = new ConcurrentLinkedQueue<>();
    private final Set<QuicLink> links = ConcurrentHashMap.newKeySet();
    private final Map<InetSocketAddress, Client> clients = new HashMap<>();
    private final Front front = new Front();
    private final QuicLimits limits;
    private final HandshakeGate gate;
    private final InetSocketAddress address;

    QuicAcceptor(InetSocketAddress local, Identity identity, QuicLimits limits) throws IOException {
        this.limits = limits;
        gate = new HandshakeGate(limits);
        try {
            var tls =
                    QuicSslContextBuilder.forServer(
                                    identity.privateKey(), null, identity.certificate())
                            .clientAuth(ClientAuth.REQUIRE);
            ChannelHandler codec =
                    QuicSetup.configure(
                                    new QuicServerCodecBuilder(),
                                    tls,
                                    _ -> true,
                                    limits,
                                    WINDOW_BYTES)
                            .maxAckDelay(MAX_ACK_HOLD_MILLIS + 10, TimeUnit.MILLISECONDS)
                            .tokenHandler(gate)
                            .handler(
                                    new ChannelInitializer<QuicChannel>() {
                                        @Override
                                        protected void initChannel(QuicChannel channel) {
                                            begin(channel);
                                        }
                                    })
                            .build();
            ChannelFuture bound = Sockets.bind(loop, local, front, codec).awaitUninterruptibly();
            if (!bound.isSuccess()) {
                throw new IOException(bound.cause().getMessage(), bound.cause());
            }
            address = (InetSocketAddress) bound.channel().localAddress();
        } catch (IOException | RuntimeException | Error failure) {
            Sockets.stop(thread);
            throw failure;
        }
    }

    @Override
    public InetSocketAddress address() {
        return address;
    }

    @Override
    public @Nullable Link accept() {
        return secured.poll();
    }

    @Override
    public void flush() {
        // In one task, since a packet that was read in between would get an answer of its own.
        loop.execute(
                () -> {
                    links.forEach(QuicLink::writeFlushed);
                    front.release();
                });
    }

    @Override
    public void close() {
        var why = new Disconnect(Disconnect.Reason.SERVER_STOPPED, "The server has stopped");
        links.forEach(link -> link.close(why));
        flush();
        CompletableFuture.allOf(
                        links.stream().map(link -> link.ended).toArray(CompletableFuture<?>[]::new))
                .completeOnTimeout(null, GOODBYE_MILLIS, TimeUnit.MILLISECONDS)
                .join();
        links.forEach(link -> link.fail(why));
        Sockets.stop(thread);
    }

    private void begin(QuicChannel channel) {
        var remote = (InetSocketAddress) Objects.requireNonNull(channel.remoteSocketAddress());
        var link = new QuicLink(loop, true, remote, limits);
        link.secure.thenRun(
                () -> {
                    locate(link);
                    secured.add(link);
                });
        link.whenMoved = () -> locate(link);
        channel.pipeline().addLast(link);
        links.add(link);

        gate.begun(link);
        var deadline =
                loop.schedule(
                        () -> {
                            if (!link.isAdmitted()) {
                                link.fail(
                                        new Disconnect(
                                                Disconnect.Reason.TIMED_OUT,
                                                "The handshake has taken too long"));
                            }
                        },
                        QuicLimits.millis(limits.handshakeSeconds()),
                        TimeUnit.MILLISECONDS);
        link.ended.thenRun(
                () -> {
                    deadline.cancel(false);
                    links.remove(link);
                    clients.values().removeIf(client -> client.link.equals(link));
                });
    }

    private void locate(QuicLink link) {
        clients.values().removeIf(client -> client.link.equals(link));
        clients.put(link.remoteAddress(), new Client(link, new RateLimit(10_000, 10_000)));
    }

    /**
     * Counts and limits packets before QUIC sees them. QUIC answers when it is told that reading is
     * complete, so that is held back until the tick's own packets can carry the acknowledgements.
     * Packets of their own would add half to what a walking player is sent.
     */
    private final class Front extends ChannelDuplexHandler {
        private @Nullable ChannelHandlerContext held;
        private boolean handshake;
        private long releases;

        @Override
        public void channelRead(ChannelHandlerContext context, Object message) {
            var packet = (DatagramPacket) message;
            Client client = clients.get(packet.sender());
            if (!packet.content().isReadable()
                    || (client != null && !client.packets.take(1, Sockets.seconds()))) {
                packet.release();
                return;
            }
            if (client != null) {
                client.link.received.addAndGet(Sockets.bytesOnTheLine(packet));
            }
            handshake |=
                    (packet.content().getByte(packet.content().readerIndex()) & LONG_HEADER) != 0;
            context.fireChannelRead(packet);
        }

        @Override
        public void channelReadComplete(ChannelHandlerContext context) {
            if (held == null) {
                held = context;
                long current = releases;
                loop.schedule(
                        () -> {
                            if (releases == current) {
                                release();
                            }
                        },
                        MAX_ACK_HOLD_MILLIS,
                        TimeUnit.MILLISECONDS);
            }
            if (handshake) {
                release();
            }
        }

        @Override
        public void write(ChannelHandlerContext context, Object message, ChannelPromise promise) {
            var packet = (DatagramPacket) message;
            Client client = clients.get(packet.recipient());
            if (client != null) {
                client.link.sent.addAndGet(Sockets.bytesOnTheLine(packet));
            }
            context.write(packet, promise);
        }

        @Override
        public void exceptionCaught(ChannelHandlerContext context, Throwable cause) {
            // Windows reports on this socket that some client's port has closed. That client times
            // out.
        }

        void release() {
            ChannelHandlerContext context = held;
            if (context != null) {
                held = null;
                handshake = false;
                releases++;
                context.fireChannelReadComplete();
            }
        }
    }
}
