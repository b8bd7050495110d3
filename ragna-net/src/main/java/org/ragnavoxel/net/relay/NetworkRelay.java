package org.ragnavoxel.net.relay;

import io.netty.channel.ChannelFuture;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.EventLoop;
import io.netty.channel.EventLoopGroup;
import io.netty.channel.SimpleChannelInboundHandler;
import io.netty.channel.socket.DatagramPacket;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.SplittableRandom;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.BiConsumer;
import org.ragnavoxel.net.NetworkConditions;
import org.ragnavoxel.net.internal.quic.Sockets;

/**
 * Passes UDP packets between clients and a server on this machine, and loses, delays, reorders and
 * throttles them on the way. Clients join the relay's address in place of the server's. It listens
 * on 127.0.0.1 alone. Any thread may call it.
 */
@SuppressWarnings(
        "FutureReturnValueIgnored") // A packet that cannot be sent is one more that is lost.
public final class NetworkRelay implements AutoCloseable {
    private static final InetSocketAddress ANY_PORT =
            new InetSocketAddress(InetAddress.ofLiteral("127.0.0.1"), 0);
    private static final int MAX_CLIENTS = 4096;
    private static final long IDLE_SECONDS = 30;

    private final EventLoopGroup thread = Sockets.threads("ragna-relay", 1);
    private final EventLoop loop = thread.next();
    private final Map<InetSocketAddress, Client> clients = new HashMap<>();
    private final AtomicLong passed = new AtomicLong();
    private final AtomicLong dropped = new AtomicLong();
    private final AtomicLong bytesDown = new AtomicLong();
    private final InetSocketAddress server;
    private final SplittableRandom seeds;
    private final InetSocketAddress address;
    private volatile NetworkConditions conditions;

    private NetworkRelay(InetSocketAddress server, NetworkConditions conditions) {
        this.server = server;
        this.conditions = conditions;
        seeds = new SplittableRandom(conditions.seed());
        ChannelFuture bound =
                Sockets.bind(loop, ANY_PORT, new Reader(this::fromClient)).awaitUninterruptibly();
        if (!bound.isSuccess()) {
            close();
            throw new UncheckedIOException(new IOException("The relay has no port", bound.cause()));
        }
        address = (InetSocketAddress) bound.channel().localAddress();
        loop.scheduleAtFixedRate(
                () -> clients.values().removeIf(Client::closeIfIdle),
                IDLE_SECONDS,
                IDLE_SECONDS,
                TimeUnit.SECONDS);
    }

    /**
     * Starts a relay on a free port.
     *
     * @throws IllegalArgumentException unless the server is on 127.0.0.1
     */
    public static NetworkRelay open(InetSocketAddress server, NetworkConditions conditions) {
        if (!ANY_PORT.getAddress().equals(server.getAddress())) {
            throw new IllegalArgumentException(
                    "A relay leads to a server on 127.0.0.1, not to " + server);
        }
        return new NetworkRelay(server, Objects.requireNonNull(conditions, "conditions"));
    }

    /** Returns the address that clients join. */
    public InetSocketAddress address() {
        return address;
    }

    /** Changes the conditions for all packets from now on. The seed stays the first one. */
    public void setConditions(NetworkConditions next) {
        conditions = Objects.requireNonNull(next, "next");
    }

    /** Returns how many packets it has taken on, in both directions. */
    public long passedPackets() {
        return passed.get();
    }

    /** Returns how many packets it has dropped, by chance or for want of bandwidth. */
    public long droppedPackets() {
        return dropped.get();
    }

    /** Returns the bytes that the server has sent its clients, with the headers of IPv4 and UDP. */
    public long bytesToClients() {
        return bytesDown.get();
    }

    /** Stops. Packets that are on their way are lost. */
    @Override
    public void close() {
        Sockets.stop(thread);
    }

    private void fromClient(ChannelHandlerContext front, DatagramPacket packet) {
        Client client =
                clients.computeIfAbsent(
                        packet.sender(),
                        sender -> clients.size() < MAX_CLIENTS ? new Client(front, sender) : null);
        if (client != null) {
            client.used = true;
            carry(client.up, packet);
        }
    }

    private void fromServer(Route route, DatagramPacket packet) {
        bytesDown.addAndGet(Sockets.bytesOnTheLine(packet));
        carry(route, packet);
    }

    private void carry(Route route, DatagramPacket packet) {
        (route.carry(packet, conditions) ? passed : dropped).incrementAndGet();
    }

    /** Has a socket of its own, so that the server tells it from the others. */
    private final class Client {
        final ChannelFuture back;
        final Route up;
        boolean used;

        Client(ChannelHandlerContext front, InetSocketAddress sender) {
            var down =
                    new Route(
                            loop,
                            seeds.split(),
                            bytes -> front.writeAndFlush(new DatagramPacket(bytes, sender)));
            ChannelFuture bound =
                    Sockets.bind(
                            loop, ANY_PORT, new Reader((_, packet) -> fromServer(down, packet)));
            up =
                    new Route(
                            loop,
                            seeds.split(),
                            bytes ->
                                    bound.addListener(
                                            _ ->
                                                    bound.channel()
                                                            .writeAndFlush(
                                                                    new DatagramPacket(
                                                                            bytes, server))));
            back = bound;
        }

        boolean closeIfIdle() {
            boolean idle = !used;
            used = false;
            if (idle) {
                back.channel().close();
            }
            return idle;
        }
    }

    private static final class Reader extends SimpleChannelInboundHandler<DatagramPacket> {
        private final BiConsumer<ChannelHandlerContext, DatagramPacket> handler;

        Reader(BiConsumer<ChannelHandlerContext, DatagramPacket> handler) {
            super(DatagramPacket.class);
            this.handler = handler;
        }

        @Override
        protected void channelRead0(ChannelHandlerContext context, DatagramPacket packet) {
            handler.accept(context, packet);
        }

        @Override
        public void exceptionCaught(ChannelHandlerContext context, Throwable cause) {
            // Windows reports that the other port has closed. The ends find that out for
            // themselves.
        }
    }
}
