package org.ragnavoxel.net.internal.quic;

import io.netty.channel.ChannelDuplexHandler;
import io.netty.channel.ChannelFuture;
import io.netty.channel.ChannelHandler;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelOption;
import io.netty.channel.ChannelPromise;
import io.netty.channel.EventLoop;
import io.netty.channel.socket.DatagramChannel;
import io.netty.channel.socket.DatagramPacket;
import io.netty.handler.codec.quic.QuicChannel;
import io.netty.handler.codec.quic.QuicClientCodecBuilder;
import io.netty.handler.codec.quic.QuicSslContextBuilder;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.PortUnreachableException;
import java.net.UnknownHostException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.net.Disconnect;
import org.ragnavoxel.net.Identity;
import org.ragnavoxel.net.internal.transport.Link;

/** A client's socket, which serves one link and closes with it. */
@SuppressWarnings("FutureReturnValueIgnored")
final class QuicDialer extends ChannelDuplexHandler {
    private static final int WINDOW_BYTES = 8 << 20;

    /**
     * A client acknowledges at once. But Netty lets the server's timer for lost packets run out
     * even when none is lost, and then sends what it holds back. This makes that timer longer.
     */
    private static final long DECLARED_ACK_DELAY_MILLIS = 200;

    /** Word that the server's port is closed is easily forged, so it counts only in a silence. */
    private static final double SILENCE_SECONDS = 1.5;

    final QuicLink link;
    private final EventLoop loop = ClientThreads.acquire();
    private final CompletableFuture<Boolean> dialled = new CompletableFuture<>();
    private final QuicLimits limits;
    private double lastHeard = Double.NEGATIVE_INFINITY;

    QuicDialer(InetSocketAddress server, QuicLimits limits) {
        this.limits = limits;
        link = new QuicLink(loop, false, server, limits);
        link.ended.runAfterBoth(dialled, ClientThreads::release);
    }

    /** Looks the host up, and begins the handshake. That may block, so it needs a thread. */
    void dial(Identity identity, @Nullable String pin) {
        InetSocketAddress named = link.remoteAddress();
        try {
            var server =
                    named.isUnresolved()
                            ? new InetSocketAddress(
                                    InetAddress.getByName(named.getHostString()), named.getPort())
                            : named;
            var tls =
                    QuicSslContextBuilder.forClient()
                            .keyManager(identity.privateKey(), null, identity.certificate())
                            .endpointIdentificationAlgorithm(null);
            ChannelHandler codec =
                    QuicSetup.configure(
                                    new QuicClientCodecBuilder(),
                                    tls,
                                    shown -> isTrusted(shown, pin),
                                    limits,
                                    WINDOW_BYTES)
                            .maxAckDelay(DECLARED_ACK_DELAY_MILLIS, TimeUnit.MILLISECONDS)
                            .build();
            var local =
                    server.getAddress().isLoopbackAddress()
                            ? new InetSocketAddress(server.getAddress(), 0)
                            : new InetSocketAddress(0);
            ChannelFuture bound = Sockets.bind(loop, local, this, codec);
            var socket = (DatagramChannel) bound.channel();
            link.ended.thenRun(socket::close);
            bound.syncUninterruptibly();
            socket.connect(server).syncUninterruptibly();
            QuicChannel.newBootstrap(socket)
                    .handler(link)
                    .option(
                            ChannelOption.CONNECT_TIMEOUT_MILLIS,
                            (int) QuicLimits.millis(limits.handshakeSeconds()))
                    .remoteAddress(server)
                    .connect()
                    .addListener(
                            done -> {
                                if (!done.isSuccess()) {
                                    unreachable("The server at %s does not answer");
                                }
                            });
        } catch (UnknownHostException _) {
            unreachable("The host of %s is unknown");
        } catch (Exception | LinkageError failure) {
            // Netty throws a socket's checked exceptions without declaring them.
            link.fail(
                    new Disconnect(
                            failure instanceof IOException
                                    ? Disconnect.Reason.TIMED_OUT
                                    : Disconnect.Reason.FAILED,
                            "No connection can be made: " + failure));
        } finally {
            dialled.complete(true);
        }
    }

    @Override
    public void channelRead(ChannelHandlerContext context, Object message) {
        lastHeard = Sockets.seconds();
        link.received.addAndGet(Sockets.bytesOnTheLine((DatagramPacket) message));
        context.fireChannelRead(message);
    }

    @Override
    public void write(ChannelHandlerContext context, Object message, ChannelPromise promise) {
        link.sent.addAndGet(Sockets.bytesOnTheLine((DatagramPacket) message));
        context.write(message, promise);
    }

    @Override
    public void exceptionCaught(ChannelHandlerContext context, Throwable cause) {
        if (cause instanceof PortUnreachableException
                && Sockets.seconds() - lastHeard > SILENCE_SECONDS) {
            unreachable("No server is running at %s");
        }
    }

    private boolean isTrusted(String shown, @Nullable String pin) {
        if (pin == null || pin.equals(shown)) {
            return true;
        }
        link.fail(Link.certificateChanged(pin, shown));
        return false;
    }

    private void unreachable(String format) {
        InetSocketAddress server = link.remoteAddress();
        link.fail(
                new Disconnect(
                        Disconnect.Reason.TIMED_OUT,
                        format.formatted(server.getHostString() + ":" + server.getPort())));
    }
}
