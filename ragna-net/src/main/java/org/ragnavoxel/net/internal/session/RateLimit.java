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
        if (now > last) {
            used = Math.max(used - (now - last) * perSecond, 0);
            last = now;
        }
        if (used + amount > burst) {
            return false;
        }
        used += amount;
        return true;
    }
}
