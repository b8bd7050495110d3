package org.ragnavoxel.net.internal.session;

/**
 * A client's estimate of the server's time, which is its tick times the length of its step. It
 * follows the ticks that packets carry by running a little fast or slow, and jumps only after a
 * stall on either side.
 */
public final class ServerClock {
    private static final double MAX_DRIFT = 0.05;
    private static final double JUMP_SECONDS = 0.25;

    /** A packet can only be late, so an early one says more than a late one. */
    private static final double EARLY_WEIGHT = 0.25;

    private static final double LATE_WEIGHT = 0.05;

    /** So many late packets in a row mean that the server has fallen behind. */
    private static final int LATE_IN_A_ROW = 3;

    private double stepSeconds = 1.0 / 60;
    private double wantedOffset;
    private double offset;
    private double halfTrip;
    private double jitter;
    private double now;
    private int late;

    ServerClock() {}

    /** Returns the length of the server's step. */
    public double stepSeconds() {
        return stepSeconds;
    }

    /**
     * Returns the server's time of the packets that arrive in this frame. Interpolate behind it.
     */
    public double arrivingSeconds() {
        return now + offset;
    }

    /** Returns the server's time at the start of this frame. */
    public double seconds() {
        return arrivingSeconds() + halfTrip;
    }

    /** Returns by how much packets come early or late, on average. */
    public double jitterSeconds() {
        return jitter;
    }

    void reset(double step, long tick, double arrival) {
        stepSeconds = step;
        now = arrival;
        wantedOffset = tick * step - arrival;
        offset = wantedOffset;
        halfTrip = 0;
        jitter = 0;
        late = 0;
    }

    /** Notes a packet. Only a datagram tells the time, since a stream may have been held up. */
    void heard(long tick, double arrival, boolean datagram) {
        double error = tick * stepSeconds - arrival - wantedOffset;
        if (!datagram && error < 0) {
            return;
        }
        late = error < -JUMP_SECONDS ? late + 1 : 0;
        if (error > JUMP_SECONDS || late >= LATE_IN_A_ROW) {
            wantedOffset += error;
            late = 0;
        } else if (late == 0) {
            wantedOffset += error * (error > 0 ? EARLY_WEIGHT : LATE_WEIGHT);
            jitter += (Math.abs(error) - jitter) / 16;
        }
    }

    void advance(double time, double roundTrip) {
        double drift = MAX_DRIFT * Math.max(time - now, 0);
        now = Math.max(now, time);
        offset = approach(offset, wantedOffset, drift);
        halfTrip = approach(halfTrip, roundTrip / 2, 4 * drift);
    }

    private static double approach(double value, double target, double step) {
        double gap = target - value;
        return Math.abs(gap) > JUMP_SECONDS ? target : value + Math.clamp(gap, -step, step);
    }
}
