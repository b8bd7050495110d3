package org.ragnavoxel.net.internal.quic;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufUtil;
import io.netty.handler.codec.quic.QuicTokenHandler;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.security.MessageDigest;
import java.security.SecureRandom;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.ragnavoxel.net.internal.keys.Certificates;
import org.ragnavoxel.net.internal.session.RateLimit;
import org.ragnavoxel.net.internal.transport.Link;
import org.ragnavoxel.voxel.internal.bytes.ByteWriter;

/**
 * Decides who may begin a handshake. A client must first show with a token that it receives at its
 * address, so forged addresses take no room, and every attempt counts against a real one. For
 * Netty's thread.
 */
final class HandshakeGate implements QuicTokenHandler {
    private static final int MAC_BYTES = 16;
    private static final int MAX_CONNECTION_ID_BYTES = 20;
    private static final int TOKEN_SECONDS = 15;
    private static final int MAX_PENDING_OF_ONE_ADDRESS = 16;

    private final QuicLimits limits;
    private final Set<QuicLink> pending = new HashSet<>();
    private final RateLimit handshakes = new RateLimit(200, 500);
    private final byte[] key = new byte[32];

    /** Addresses share these by a keyed hash, so that their number is bounded. */
    private final List<RateLimit> byAddress =
            Stream.generate(() -> new RateLimit(2, 32)).limit(4096).toList();

    HandshakeGate(QuicLimits limits) {
        this.limits = limits;
        new SecureRandom().nextBytes(key);
    }

    void begun(QuicLink link) {
        pending.add(link);
    }

    @Override
    public boolean writeToken(ByteBuf out, ByteBuf connectionId, InetSocketAddress sender) {
        byte[] id = ByteBufUtil.getBytes(connectionId);
        out.writeBytes(sign(sender, period(), id)).writeBytes(id);
        return true;
    }

    @Override
    public int validateToken(ByteBuf token, InetSocketAddress sender) {
        byte[] bytes = ByteBufUtil.getBytes(token);
        if (bytes.length <= MAC_BYTES) {
            return -1;
        }
        byte[] mac = Arrays.copyOf(bytes, MAC_BYTES);
        byte[] id = Arrays.copyOfRange(bytes, MAC_BYTES, bytes.length);
        boolean valid =
                MessageDigest.isEqual(mac, sign(sender, period(), id))
                        || MessageDigest.isEqual(mac, sign(sender, period() - 1, id));
        return valid && hasRoomFor(sender.getAddress()) ? MAC_BYTES : -1;
    }

    @Override
    public int maxTokenLength() {
        return MAC_BYTES + MAX_CONNECTION_ID_BYTES;
    }

    private boolean hasRoomFor(InetAddress address) {
        double now = Sockets.seconds();
        if (countPending() >= limits.maxPending()) {
            return false;
        }
        // Bots on the server's own machine come by the hundred.
        if (!address.isLoopbackAddress()) {
            String subscriber = Link.subscriberOf(address);
            long own =
                    pending.stream()
                            .filter(
                                    link ->
                                            subscriber.equals(
                                                    Link.subscriberOf(
                                                            link.remoteAddress().getAddress())))
                            .count();
            int bucket =
                    Math.floorMod(
                            Arrays.hashCode(Certificates.hmac(key, subscriber.getBytes(UTF_8))),
                            byAddress.size());
            if (own >= MAX_PENDING_OF_ONE_ADDRESS || !byAddress.get(bucket).take(1, now)) {
                return false;
            }
        }
        return handshakes.take(1, now);
    }

    private int countPending() {
        pending.removeIf(link -> link.isAdmitted() || link.ended.isDone());
        return pending.size();
    }

    private static long period() {
        return (long) (Sockets.seconds() / TOKEN_SECONDS);
    }

    private byte[] sign(InetSocketAddress sender, long period, byte[] id) {
        byte[] signed =
                new ByteWriter()
                        .bytes(sender.getAddress().getAddress())
                        .signed(period)
                        .bytes(id)
                        .toArray();
        return Arrays.copyOf(Certificates.hmac(key, signed), MAC_BYTES);
    }
}
