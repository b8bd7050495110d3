package org.ragnavoxel.net.internal.quic;

import io.netty.bootstrap.Bootstrap;
import io.netty.channel.ChannelFuture;
import io.netty.channel.ChannelHandler;
import io.netty.channel.ChannelInitializer;
import io.netty.channel.ChannelOption;
import io.netty.channel.EventLoopGroup;
import io.netty.channel.FixedRecvByteBufAllocator;
import io.netty.channel.MultiThreadIoEventLoopGroup;
import io.netty.channel.nio.NioIoHandler;
import io.netty.channel.socket.DatagramChannel;
import io.netty.channel.socket.DatagramPacket;
import io.netty.channel.socket.nio.NioDatagramChannel;
import io.netty.util.concurrent.DefaultThreadFactory;
import java.net.Inet6Address;
import java.net.InetSocketAddress;
import java.util.Objects;
import java.util.concurrent.TimeUnit;

/** Opens UDP sockets on Netty's threads. */
public final class Sockets {
    /**
     * Room for the packets of hundreds of players, or for a burst of a join. The system may cap it.
     */
    private static final int BUFFER_BYTES = 4 << 20;

    private static final int PACKETS_PER_READ = 64;

    private Sockets() {}

    public static EventLoopGroup threads(String name, int count) {
        return new MultiThreadIoEventLoopGroup(
                count, new DefaultThreadFactory(name, true), NioIoHandler.newFactory());
    }

    public static ChannelFuture bind(
            EventLoopGroup threads, InetSocketAddress address, ChannelHandler... handlers) {
        return new Bootstrap()
                .group(threads)
                .channel(NioDatagramChannel.class)
                .option(ChannelOption.SO_RCVBUF, BUFFER_BYTES)
                .option(ChannelOption.SO_SNDBUF, BUFFER_BYTES)
                .option(
                        ChannelOption.RECVBUF_ALLOCATOR,
                        new FixedRecvByteBufAllocator(2048).maxMessagesPerRead(PACKETS_PER_READ))
                .handler(
                        new ChannelInitializer<DatagramChannel>() {
                            @Override
                            protected void initChannel(DatagramChannel socket) {
                                socket.pipeline().addLast(handlers);
                            }
                        })
                .bind(address);
    }

    /** Ends threads with their sockets, and waits for that. */
    public static void stop(EventLoopGroup threads) {
        threads.shutdownGracefully(0, 1, TimeUnit.SECONDS).awaitUninterruptibly();
    }

    /** Returns the size of a packet with the headers of UDP and IP. */
    public static int bytesOnTheLine(DatagramPacket packet) {
        InetSocketAddress remote = Objects.requireNonNullElse(packet.sender(), packet.recipient());
        return packet.content().readableBytes()
                + (remote.getAddress() instanceof Inet6Address ? 48 : 28);
    }

    public static double seconds() {
        return System.nanoTime() * 1e-9;
    }
}
