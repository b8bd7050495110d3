package org.ragnavoxel.net.internal.quic;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufUtil;
import io.netty.buffer.Unpooled;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInboundHandlerAdapter;
import io.netty.channel.EventLoop;
import io.netty.handler.codec.quic.QuicChannel;
import io.netty.handler.codec.quic.QuicConnectionCloseEvent;
import io.netty.handler.codec.quic.QuicPathEvent;
import io.netty.handler.codec.quic.QuicStreamChannel;
import io.netty.handler.codec.quic.QuicStreamPriority;
import io.netty.handler.codec.quic.QuicStreamType;
import java.net.InetSocketAddress;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReference;
import javax.net.ssl.SSLPeerUnverifiedException;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.net.Disconnect;
import org.ragnavoxel.net.internal.keys.Certificates;
import org.ragnavoxel.net.internal.session.RateLimit;
import org.ragnavoxel.net.internal.text.PlainText;
import org.ragnavoxel.net.internal.transport.Lane;
import org.ragnavoxel.net.internal.transport.Link;
import org.ragnavoxel.voxel.internal.bytes.ByteReader;

/**
 * A link over QUIC: a one-way stream in each direction for each lane, and datagrams. The methods of
 * {@link Link} are for the engine's thread, and all else runs on Netty's.
 */
@SuppressWarnings("FutureReturnValueIgnored") // A write that fails shows as a channel that closes.
final class QuicLink extends ChannelInboundHandlerAdapter implements Link, StreamDecoder.Sink {
    private static final long MAX_UPSTREAM_QUEUE_BYTES = 8 << 20;
    private static final long MAX_DOWNSTREAM_QUEUE_BYTES = 256 << 20;
    private static final int BYTES_OF_AN_ENTRY = 128;

    /** Large packets are written in parts, so that the backlog shows how far they have got. */
    private static final int PART_BYTES = 1 << 14;

    /** How long a goodbye is given to arrive. */
    private static final long LINGER_MILLIS = 3000;

    private static final List<Lane> GOODBYE_LANES = List.of(Lane.WORLD, Lane.MESSAGES);

    /** A datagram that says only that this end is there, also while its engine is busy. */
    private static final int KEEP_ALIVE_BYTES = 1;

    private static final Disconnect FLOODING =
            new Disconnect(Disconnect.Reason.FLOODING, "The client has sent too much");

    @SuppressWarnings("ArrayRecordComponent") // None is compared.
    private record Outgoing(Lane lane, byte[] bytes) {}

    final AtomicLong sent = new AtomicLong();
    final AtomicLong received = new AtomicLong();
    final CompletableFuture<Boolean> secure = new CompletableFuture<>();
    final CompletableFuture<Boolean> ended = new CompletableFuture<>();
    Runnable whenMoved = () -> {};
    private final EventLoop loop;
    private final boolean onServer;
    private final QuicLimits limits;

    private final Queue<Packet> inbox = new ConcurrentLinkedQueue<>();
    private final AtomicLong inboxBytes = new AtomicLong();
    private final Map<Lane, AtomicLong> backlogs = new EnumMap<>(Lane.class);
    private final AtomicReference<@Nullable Disconnect> closed = new AtomicReference<>();
    private final Map<Lane, QuicStreamChannel> streams = new EnumMap<>(Lane.class);
    private final Queue<List<Outgoing>> flushed = new ConcurrentLinkedQueue<>();
    private final Set<Lane> goodbyes = new HashSet<>();

    /** Datagrams that reach no session, and so count against none of its limits. */
    private final RateLimit ignored = new RateLimit(100, 1000);

    private List<Outgoing> outbox = new ArrayList<>();
    private volatile InetSocketAddress remote;
    private volatile @Nullable String identity;
    private volatile boolean admitted;
    private @Nullable QuicChannel channel;
    private boolean written;

    QuicLink(EventLoop loop, boolean onServer, InetSocketAddress remote, QuicLimits limits) {
        this.loop = loop;
        this.onServer = onServer;
        this.remote = remote;
        this.limits = limits;

        admitted = !onServer;
        Lane.STREAMS.forEach(lane -> backlogs.put(lane, new AtomicLong()));
    }

    @Override
    public @Nullable String remoteIdentity() {
        return identity;
    }

    @Override
    public InetSocketAddress remoteAddress() {
        return remote;
    }

    @Override
    public void admit() {
        admitted = true;
    }

    boolean isAdmitted() {
        return admitted;
    }

    @Override
    public void send(Lane lane, byte[] bytes) {
        outbox.add(new Outgoing(lane, bytes));
        if (lane != Lane.DATAGRAM) {
            backlogOf(lane).addAndGet(Integer.BYTES + (long) bytes.length);
        }
    }

    @Override
    public void flush() {
        List<Outgoing> packets = outbox;
        if (!packets.isEmpty()) {
            outbox = new ArrayList<>();
            flushed.add(packets);
            if (!onServer) {
                onLoop(this::writeFlushed);
            }
        }
    }

    @Override
    public @Nullable Packet poll() {
        Packet packet = inbox.poll();
        if (packet != null) {
            inboxBytes.addAndGet(-packet.bytes().remaining() - (long) BYTES_OF_AN_ENTRY);
        }
        return packet;
    }

    @Override
    public long backlog(Lane lane) {
        return backlogOf(lane).get();
    }

    @Override
    public long sentBytes() {
        return sent.get();
    }

    @Override
    public long receivedBytes() {
        return received.get();
    }

    @Override
    public void close(Disconnect why) {
        if (closed.compareAndSet(null, why)) {
            onLoop(() -> sayGoodbye(why));
        }
    }

    @Override
    public @Nullable Disconnect closed() {
        return closed.get();
    }

    /** Waits until all that was flushed has been handed to the socket, or to a backlog. */
    void awaitWritten() {
        var done = new CompletableFuture<Boolean>();
        onLoop(() -> done.complete(true));
        CompletableFuture.anyOf(done, ended).completeOnTimeout(false, 1, TimeUnit.SECONDS).join();
    }

    @Override
    public void handlerAdded(ChannelHandlerContext context) {
        channel = (QuicChannel) context.channel();
    }

    @Override
    public void channelActive(ChannelHandlerContext context) throws SSLPeerUnverifiedException {
        QuicChannel quic = (QuicChannel) context.channel();
        String proved =
                Certificates.fingerprint(
                        Objects.requireNonNull(quic.sslEngine())
                                .getSession()
                                .getPeerCertificates()[0]);
        for (Lane lane : Lane.STREAMS) {
            // On this thread a stream is made at once, or not at all.
            QuicStreamChannel stream =
                    quic.createStream(QuicStreamType.UNIDIRECTIONAL, null).getNow();
            if (stream == null) {
                fail(
                        new Disconnect(
                                Disconnect.Reason.MALFORMED,
                                "The other side takes too few streams"));
                return;
            }
            stream.updatePriority(new QuicStreamPriority(Lane.STREAMS.indexOf(lane), false));
            streams.put(lane, stream);
        }
        long period = QuicLimits.millis(limits.idleSeconds() / 8);
        var keepAlive =
                loop.scheduleAtFixedRate(
                        () -> keepAlive(quic), period, period, TimeUnit.MILLISECONDS);
        quic.closeFuture().addListener(_ -> keepAlive.cancel(false));
        identity = proved;
        secure.complete(true);
    }

    @Override
    public void channelRead(ChannelHandlerContext context, Object message) {
        if (message instanceof QuicStreamChannel stream) {
            // The two lowest bits of an id are the stream's kind, and the rest counts them.
            long number = stream.streamId() >> 2;
            if (number >= Lane.STREAMS.size()) {
                fail(
                        new Disconnect(
                                Disconnect.Reason.MALFORMED,
                                "The other side has opened too many streams"));
            } else {
                stream.pipeline().addLast(new StreamDecoder(Lane.STREAMS.get((int) number), this));
                context.fireChannelRead(stream);
            }
        } else if (message instanceof ByteBuf datagram) {
            if (datagram.readableBytes() > KEEP_ALIVE_BYTES && admitted && closed() == null) {
                packet(Lane.DATAGRAM, ByteBufUtil.getBytes(datagram));
            } else if (onServer && !ignored.take(1, Sockets.seconds())) {
                fail(FLOODING);
            }
            datagram.release();
        }
    }

    @Override
    public void userEventTriggered(ChannelHandlerContext context, Object event) {
        if (event instanceof QuicConnectionCloseEvent close) {
            heard(
                    close.isApplicationClose()
                            ? StreamDecoder.disconnect(
                                    close.error() - 1, new String(close.reason(), UTF_8))
                            : new Disconnect(
                                    close.isTlsError()
                                            ? Disconnect.Reason.INCOMPATIBLE
                                            : Disconnect.Reason.TIMED_OUT,
                                    "The other side has closed the connection, with QUIC's code "
                                            + close.error()));
            loop.execute(() -> hangUp(Objects.requireNonNull(closed())));
        } else if (event instanceof QuicPathEvent.PeerMigrated moved) {
            remote = moved.remote();
            whenMoved.run();
        }
    }

    @Override
    public void exceptionCaught(ChannelHandlerContext context, Throwable cause) {
        // QUIC closes a connection that has broken, and a forged packet must not close a sound one.
        if (cause instanceof SSLPeerUnverifiedException) {
            fail(
                    new Disconnect(
                            Disconnect.Reason.NOT_ALLOWED,
                            "The other side has shown no certificate"));
        }
    }

    @Override
    public void channelUnregistered(ChannelHandlerContext context) {
        fail(
                new Disconnect(
                        Disconnect.Reason.TIMED_OUT,
                        identity == null
                                ? "The server does not answer"
                                : "The connection was lost"));
    }

    @Override
    public int maxPacketBytes() {
        if (closed() != null) {
            return -1;
        }
        return !onServer ? MAX_DOWNSTREAM_BYTES : admitted ? MAX_UPSTREAM_BYTES : MAX_HELLO_BYTES;
    }

    @Override
    public void packet(Lane lane, byte[] bytes) {
        long queued = inboxBytes.addAndGet((long) bytes.length + BYTES_OF_AN_ENTRY);
        if (!onServer && queued > MAX_DOWNSTREAM_QUEUE_BYTES) {
            fail(
                    new Disconnect(
                            Disconnect.Reason.STALLED, "The game cannot keep up with the server"));
        } else if (onServer
                && queued > (admitted ? MAX_UPSTREAM_QUEUE_BYTES : 2L * MAX_HELLO_BYTES)) {
            fail(FLOODING);
        } else {
            inbox.add(new Packet(lane, new ByteReader(bytes), Sockets.seconds()));
        }
    }

    @Override
    public void goodbye(Lane lane, Disconnect why) {
        if (!goodbyes.add(lane)) {
            fail(new Disconnect(Disconnect.Reason.MALFORMED, "The other side repeats its goodbye"));
        } else if (goodbyes.containsAll(GOODBYE_LANES)) {
            heard(why);
            loop.execute(() -> hangUp(why));
        }
    }

    /** Closes without waiting for the other end to hear why. */
    @Override
    public void fail(Disconnect why) {
        closed.compareAndSet(null, why);
        onLoop(() -> hangUp(Objects.requireNonNull(closed())));
    }

    /** A client cannot claim that it was banned, say. Whatever its words, it has left. */
    private void heard(Disconnect why) {
        closed.compareAndSet(
                null, onServer ? new Disconnect(Disconnect.Reason.LEFT, why.message()) : why);
    }

    private AtomicLong backlogOf(Lane lane) {
        return Objects.requireNonNull(backlogs.get(lane));
    }

    private void onLoop(Runnable task) {
        try {
            loop.execute(task);
        } catch (RejectedExecutionException _) {
            // The threads stop once their links have ended, and then nothing is left to do.
        }
    }

    void writeFlushed() {
        for (List<Outgoing> packets = flushed.poll(); packets != null; packets = flushed.poll()) {
            write(packets);
        }
    }

    private void write(List<Outgoing> packets) {
        QuicChannel quic = channel;
        if (quic == null || !quic.isActive()) {
            return;
        }
        for (Outgoing packet : packets) {
            QuicStreamChannel stream = streams.get(packet.lane);
            if (stream == null) {
                quic.write(Unpooled.wrappedBuffer(packet.bytes));
                continue;
            }
            ByteBuf whole = StreamDecoder.packet(packet.bytes);
            while (whole.isReadable()) {
                int length = Math.min(whole.readableBytes(), PART_BYTES);
                stream.write(whole.readRetainedSlice(length))
                        .addListener(
                                done -> {
                                    // What could not be written stays in the backlog, so that the
                                    // peer counts as stalled.
                                    backlogOf(packet.lane)
                                            .addAndGet(done.isSuccess() ? -length : 0);
                                });
            }
            whole.release();
        }
        quic.flush();
        written = true;
    }

    private void keepAlive(QuicChannel quic) {
        if (!written) {
            quic.writeAndFlush(Unpooled.wrappedBuffer(new byte[KEEP_ALIVE_BYTES]));
        }
        written = false;
    }

    private void sayGoodbye(Disconnect why) {
        if (identity == null || ended.isDone()) {
            hangUp(why);
            return;
        }
        writeFlushed();
        GOODBYE_LANES.forEach(
                lane ->
                        Objects.requireNonNull(streams.get(lane))
                                .writeAndFlush(StreamDecoder.goodbye(why)));
        loop.schedule(() -> hangUp(why), LINGER_MILLIS, TimeUnit.MILLISECONDS);
    }

    @SuppressWarnings("EnumOrdinal")
    private void hangUp(Disconnect why) {
        if (channel != null && channel.isOpen()) {
            // The reason has to fit into one packet.
            ByteBuf reason = Unpooled.copiedBuffer(PlainText.clean(why.message(), 250), UTF_8);
            channel.close(true, why.reason().ordinal() + 1, reason);
        }
        ended.complete(true);
    }
}
