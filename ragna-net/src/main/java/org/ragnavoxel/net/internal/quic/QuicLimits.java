package org.ragnavoxel.net.internal.quic;

/**
 * How patient a transport is.
 *
 * @param handshakeSeconds from a connection's first packet until the server has let it in
 * @param idleSeconds of silence after which the other end counts as gone
 * @param maxPending connections that a server has not let in yet
 */
public record QuicLimits(double handshakeSeconds, double idleSeconds, int maxPending) {
    public static final QuicLimits DEFAULTS = new QuicLimits(15, 10, 1024);

    static long millis(double seconds) {
        return Math.round(seconds * 1000);
    }
}
