package org.ragnavoxel.net.internal.session;

import org.jspecify.annotations.Nullable;
import org.ragnavoxel.voxel.internal.bytes.ByteReader;
import org.ragnavoxel.voxel.internal.bytes.ByteWriter;

/**
 * Measures the round-trip time. Each side sends its own clock now and then, with the last reading
 * that it has had of the other's and how long it has held that, all in tenths of a millisecond.
 */
final class RoundTripTimer {
    private static final double UNIT_SECONDS = 1e-4;
    private static final int MODULUS = 1 << 21;
    private static final double MAX_SECONDS = 10;

    /** The first readings come faster, so that a player who has just joined has a good one. */
    private static final int EARLY_READINGS = 8;

    private final double intervalSeconds;
    private double seconds;
    private int readings;
    private double lastSent = Double.NEGATIVE_INFINITY;
    private int heard = -1;
    private double heardAt;

    RoundTripTimer(double guessSeconds, double intervalSeconds) {
        seconds = guessSeconds;
        this.intervalSeconds = intervalSeconds;
    }

    double seconds() {
        return seconds;
    }

    /**
     * Returns a frame to send, if one is due.
     *
     * @param cheap whether a datagram goes out anyway
     */
    @Nullable ByteWriter poll(double now, boolean cheap) {
        double wait =
                readings < EARLY_READINGS
                        ? intervalSeconds / 10
                        : cheap ? intervalSeconds / 2 : intervalSeconds;
        if (now - lastSent < wait) {
            return null;
        }
        lastSent = now;
        var frame = new ByteWriter().unsigned(units(now));
        if (heard >= 0) {
            // The other side's clock as it would read if the way here had taken no time.
            frame.unsigned((heard + units(now - heardAt)) % MODULUS);
            heard = -1;
        }
        return frame;
    }

    void receive(ByteReader frame, double arrival) {
        heard = frame.upTo(MODULUS - 1);
        heardAt = arrival;
        if (frame.remaining() > 0) {
            int elapsed =
                    Math.floorMod(units(arrival) - frame.upTo(MODULUS - 1) + MODULUS / 2, MODULUS)
                            - MODULUS / 2;
            readings = Math.min(readings + 1, EARLY_READINGS);
            seconds += (Math.clamp(elapsed * UNIT_SECONDS, 0, MAX_SECONDS) - seconds) / readings;
        }
        frame.requireEnd();
    }

    private static int units(double time) {
        return Math.floorMod(Math.round(time / UNIT_SECONDS), MODULUS);
    }
}
