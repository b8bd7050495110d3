package org.ragnavoxel.net.internal.session;

import java.util.ArrayDeque;
import java.util.Iterator;
import java.util.List;
import org.ragnavoxel.voxel.internal.bytes.ByteReader;
import org.ragnavoxel.voxel.internal.bytes.ByteWriter;

/**
 * Numbers the datagrams that a side sends, and tells the other side which of its own have come. A
 * header is the datagram's number times two, plus one if it wants an answer; the newest number that
 * has come; and a bit for each of the 63 before that one which has not. Numbers are sent modulo
 * 2<sup>13</sup>.
 */
final class Acknowledgements {
    static final int MAX_HEADER_BYTES = 13;

    private static final int MODULUS = 1 << 13;
    private static final int WINDOW = 63;

    /** A datagram that later ones have passed is given this long to arrive. */
    private static final double REORDER_SECONDS = 0.05;

    private record Sent(long number, double seconds, List<Delivery> deliveries) {}

    private final ArrayDeque<Sent> unsettled = new ArrayDeque<>();
    private long sent;
    private long newestAcknowledged;
    private long newest;
    private long missing;
    private boolean owed;
    private double loss;

    /** Returns whether the other side waits to hear of a datagram. */
    boolean isOwed() {
        return owed;
    }

    double loss() {
        return loss;
    }

    void writeHeader(ByteWriter out, List<Delivery> deliveries, double now) {
        sent++;
        out.unsigned(sent % MODULUS * 2 + (deliveries.isEmpty() ? 0 : 1))
                .unsigned(newest % MODULUS)
                .unsigned(missing);
        owed = false;
        if (!deliveries.isEmpty()) {
            unsettled.add(new Sent(sent, now, List.copyOf(deliveries)));
        }
    }

    /** Reads a header, and returns whether its datagram is new and not too late. */
    boolean readHeader(ByteReader in) {
        int own = in.upTo(2 * MODULUS - 1);
        long acknowledged = sent - Math.floorMod(sent - in.upTo(MODULUS - 1), MODULUS);
        long notArrived = in.unsigned();
        int ahead = Math.floorMod(own / 2 - newest + WINDOW * 16, MODULUS) - WINDOW * 16;
        if (ahead > 0) {
            // The newest so far moves to bit "ahead - 1", and all between it and this one are
            // missing.
            missing =
                    ahead > WINDOW
                            ? Long.MAX_VALUE
                            : (missing << ahead | (1L << (ahead - 1)) - 1) & Long.MAX_VALUE;
            newest += ahead;
        } else if (ahead == 0 || ahead < -WINDOW || (missing >>> (-ahead - 1) & 1) == 0) {
            return false;
        } else {
            missing &= ~(1L << (-ahead - 1));
        }
        owed |= own % 2 == 1;
        newestAcknowledged = Math.max(newestAcknowledged, acknowledged);
        for (Iterator<Sent> each = unsettled.iterator(); each.hasNext(); ) {
            Sent datagram = each.next();
            long behind = acknowledged - datagram.number;
            if (behind < 0) {
                break;
            }
            if (behind == 0 || (behind <= WINDOW && (notArrived >>> (behind - 1) & 1) == 0)) {
                each.remove();
                settle(datagram, true);
            }
        }
        return true;
    }

    /** Gives up on the datagrams whose answer is overdue. */
    void expire(double now, double roundTrip) {
        for (Sent oldest = unsettled.peek(); oldest != null; oldest = unsettled.peek()) {
            double patience =
                    oldest.number < newestAcknowledged
                            ? roundTrip + REORDER_SECONDS
                            : 2 * roundTrip + 0.25;
            if (now - oldest.seconds < patience) {
                break;
            }
            settle(unsettled.remove(), false);
        }
    }

    private void settle(Sent datagram, boolean arrived) {
        loss += ((arrived ? 0 : 1) - loss) / 32;
        datagram.deliveries.forEach(delivery -> delivery.settled(arrived));
    }
}
