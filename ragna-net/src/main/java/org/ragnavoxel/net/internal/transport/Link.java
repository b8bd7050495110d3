package org.ragnavoxel.net.internal.transport;

import java.net.Inet6Address;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.HexFormat;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.net.Disconnect;
import org.ragnavoxel.voxel.internal.bytes.ByteReader;

/** One end of a connection, for one thread. No call waits. */
public interface Link {
    int MAX_DATAGRAM_BYTES = 1120;

    /** The largest packet that a server takes from a client that it has not let in. */
    int MAX_HELLO_BYTES = 1 << 17;

    /** The largest packet on a stream to the server. */
    int MAX_UPSTREAM_BYTES = 2 << 20;

    /** The largest packet on a stream to a client. */
    int MAX_DOWNSTREAM_BYTES = 64 << 20;

    /** What one call of {@link #send} was given, and when it arrived by the network's clock. */
    record Packet(Lane lane, ByteReader bytes, double seconds) {}

    /** Returns the fingerprint that the other end has proved, or null until it has. */
    @Nullable String remoteIdentity();

    InetSocketAddress remoteAddress();

    /** Lifts the limits that hold for a client until it is let in. */
    void admit();

    /** Takes over some bytes, to be sent by the next {@link #flush}. */
    void send(Lane lane, byte[] bytes);

    void flush();

    @Nullable Packet poll();

    /** Returns the bytes of a stream that wait for room on the line. */
    long backlog(Lane lane);

    /** Includes all headers. */
    long sentBytes();

    long receivedBytes();

    /** Tells the other end why, after what was flushed to {@link Lane#WORLD}, and closes. */
    void close(Disconnect why);

    /** Returns why it has closed, or null. Packets that came earlier can still be polled. */
    @Nullable Disconnect closed();

    static Disconnect certificateChanged(String pinned, String shown) {
        return new Disconnect(
                Disconnect.Reason.CERTIFICATE_CHANGED,
                "The server's certificate has changed, so somebody else may be posing as it. Its fingerprint was %s, and is now %s"
                        .formatted(pinned, shown));
    }

    /** Returns what all addresses of one subscriber share: under IPv6, the first 64 bits. */
    static String subscriberOf(InetAddress address) {
        return address instanceof Inet6Address
                ? HexFormat.of().formatHex(address.getAddress(), 0, Long.BYTES) + "/64"
                : address.getHostAddress();
    }
}
