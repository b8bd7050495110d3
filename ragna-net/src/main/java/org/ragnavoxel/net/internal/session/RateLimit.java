package org.ragnavoxel.net.internal.session;

/** A token bucket: so much a second, and so much at once. */
public final class RateLimit {
    private final double perSecond;
    private final double burst;
    private double used;
    private double last = Double.NEGATIVE_INFINITY;

    public RateLimit(double perSecond, double burst) {
        this.perSecond = perSecond;
        this.burst = burst;
    }

    /** Takes an amount, and returns false without taking it if that would pass the limit. */
    public boolean take(double amount, double now) {
        refill(now);
        if (used + amount > burst) {
            return false;
        }
        used += amount;
        return true;
    }

    /** Takes as much of an amount as the limit allows, and returns that. */
    public double takeUpTo(double amount, double now) {
        refill(now);
        double taken = Math.max(Math.min(amount, burst - used), 0);
        used += taken;
        return taken;
    }

    private void refill(double now) {
        if (now > last) {
            // The first call's time since the last is infinite, and that times a rate of 0 is NaN.
            used = used == 0 ? 0 : Math.max(used - (now - last) * perSecond, 0);
            last = now;
        }
    }
}
