package org.ragnavoxel.net.internal.session;

import org.ragnavoxel.net.internal.transport.Lane;
import org.ragnavoxel.net.internal.transport.Link;

/**
 * How many bytes a connection may be given in a tick. Live data has a rate that falls while the
 * line is congested and grows back otherwise. Bulk data fills the rest, and keeps the backlog
 * short.
 */
final class SendBudget {
    private static final double MIN_BYTES_PER_SECOND = 8000;
    private static final double FIRST_BYTES_PER_SECOND = 500_000;

    /** The line is congested while live data waits this long, or many datagrams are lost. */
    private static final double CONGESTED_SECONDS = 0.05;

    private static final double CONGESTED_LOSS = 0.25;

    /** A bulk backlog of this many ticks' worth keeps the line busy between ticks. */
    private static final double BULK_TICKS = 2;

    private final double maxRate;
    private double liveRate;
    private double writtenRate;
    private double written;
    private double live;
    private double total;
    private double bulk;

    SendBudget(double bitsPerSecond) {
        maxRate = bitsPerSecond / Byte.SIZE;
        liveRate = Math.min(FIRST_BYTES_PER_SECOND, maxRate);
    }

    void refill(double seconds, long liveBacklog, long bulkBacklog, double loss) {
        writtenRate += (written / seconds - writtenRate) / 4;
        written = 0;
        boolean congested =
                liveBacklog
                                > Math.max(
                                        writtenRate * CONGESTED_SECONDS,
                                        2.0 * Link.MAX_DATAGRAM_BYTES)
                        || loss > CONGESTED_LOSS;
        liveRate =
                Math.clamp(
                        liveRate * Math.pow(2, congested ? -4 * seconds : 2 * seconds),
                        MIN_BYTES_PER_SECOND,
                        maxRate);
        double burst = Math.max(liveRate * seconds, Link.MAX_DATAGRAM_BYTES);
        // What was written past the budget is in the backlog, if it is a burden at all.
        live = Math.min(Math.max(live, 0) + liveRate * seconds, burst) - (double) liveBacklog;
        total =
                Math.min(
                        total + maxRate * seconds,
                        Math.max(maxRate * seconds, Link.MAX_DATAGRAM_BYTES));
        bulk = BULK_TICKS * maxRate * seconds - (double) (liveBacklog + bulkBacklog);
    }

    void spend(Lane lane, int bytes) {
        bulk -= bytes;
        total -= bytes;
        if (lane != Lane.BULK) {
            live -= bytes;
            written += bytes;
        }
    }

    int live() {
        return (int) Math.max(live, 0);
    }

    int bulk() {
        return (int) Math.max(Math.min(bulk, total), 0);
    }
}
