package org.ragnavoxel.net;

import static org.ragnavoxel.voxel.internal.checks.Checks.within;

/**
 * How bad a simulated network is, in each direction. Immutable.
 *
 * @param loss the share of packets that are lost, from 0 to 1
 * @param delaySeconds how long a packet takes one way
 * @param jitterSeconds the most that is added to the delay at random; packets keep their order
 * @param reordering the share of packets that are held back, so that later ones pass them
 * @param bitsPerSecond the bandwidth of each connection, or infinity
 * @param seed decides which packets are lost or late
 */
public record NetworkConditions(
        double loss,
        double delaySeconds,
        double jitterSeconds,
        double reordering,
        double bitsPerSecond,
        long seed) {
    /** Loses and delays nothing. */
    public static final NetworkConditions PERFECT =
            new NetworkConditions(0, 0, 0, 0, Double.POSITIVE_INFINITY, 0);

    /** Checks the values. */
    public NetworkConditions {
        within("loss", loss, 0, 1);
        within("delaySeconds", delaySeconds, 0, 60);
        within("jitterSeconds", jitterSeconds, 0, 60);
        within("reordering", reordering, 0, 1);
        if (!(bitsPerSecond > 0)) {
            throw new IllegalArgumentException(
                    "bitsPerSecond must be above 0, not " + bitsPerSecond);
        }
    }

    /** Returns these conditions with another share of lost packets. */
    public NetworkConditions withLoss(double share) {
        return new NetworkConditions(
                share, delaySeconds, jitterSeconds, reordering, bitsPerSecond, seed);
    }

    /** Returns these conditions with another delay, one way. */
    public NetworkConditions withDelaySeconds(double seconds) {
        return new NetworkConditions(loss, seconds, jitterSeconds, reordering, bitsPerSecond, seed);
    }

    /** Returns these conditions with another jitter. */
    public NetworkConditions withJitterSeconds(double seconds) {
        return new NetworkConditions(loss, delaySeconds, seconds, reordering, bitsPerSecond, seed);
    }

    /** Returns these conditions with another share of packets that are held back. */
    public NetworkConditions withReordering(double share) {
        return new NetworkConditions(loss, delaySeconds, jitterSeconds, share, bitsPerSecond, seed);
    }

    /** Returns these conditions with another bandwidth. */
    public NetworkConditions withBitsPerSecond(double bits) {
        return new NetworkConditions(loss, delaySeconds, jitterSeconds, reordering, bits, seed);
    }

    /** Returns these conditions with another seed. */
    public NetworkConditions withSeed(long newSeed) {
        return new NetworkConditions(
                loss, delaySeconds, jitterSeconds, reordering, bitsPerSecond, newSeed);
    }
}
