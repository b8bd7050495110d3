package org.ragnavoxel.net;

/**
 * The traffic of one connection since it began. Bytes include the headers of QUIC, UDP and IP.
 *
 * @param sentBytes what this side has sent
 * @param receivedBytes what has reached it
 * @param roundTripSeconds the smoothed round-trip time (ping)
 * @param datagramLoss the share of recent datagrams from this side that were lost
 * @param backlogBytes what waits for room on the line
 */
public record NetStats(
        long sentBytes,
        long receivedBytes,
        double roundTripSeconds,
        double datagramLoss,
        long backlogBytes) {
    /** Those of no connection. */
    public static final NetStats NONE = new NetStats(0, 0, 0, 0, 0);
}
