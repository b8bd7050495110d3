package org.ragnavoxel.net;

import static org.ragnavoxel.voxel.internal.checks.Checks.within;

/**
 * How a server replicates entities. Immutable.
 *
 * @param interestMetres how far from a player, across the ground, all entities are sent, up to
 *     2,048. They are kept for a quarter further.
 * @param posesPerSecond how often moving entities are sent at most, from 1 to 240. Clients show
 *     them two such intervals late.
 * @param poseBitsPerSecond how much of a player's line poses may take, from 8,000
 * @param rewindSeconds how far back a hit may be judged, up to 2
 * @param shotOffsetMetres how far from its avatar a player's shot may start; may be infinite
 */
public record EntitySettings(
        double interestMetres,
        double posesPerSecond,
        double poseBitsPerSecond,
        double rewindSeconds,
        double shotOffsetMetres) {
    /**
     * 128 m, 15 poses a second within 320 kbit/s, 0.75 s of rewinding and shots from within 3 m.
     */
    public static final EntitySettings DEFAULT = new EntitySettings(128, 15, 320_000, 0.75, 3);

    /** Checks the values. */
    public EntitySettings {
        within("interestMetres", interestMetres, 1, 2048);
        within("posesPerSecond", posesPerSecond, 1, 240);
        within("poseBitsPerSecond", poseBitsPerSecond, 8000, 1e9);
        within("rewindSeconds", rewindSeconds, 0, 2);
        within("shotOffsetMetres", shotOffsetMetres, 0, Double.POSITIVE_INFINITY);
    }

    /** Sets how far entities are sent. */
    public EntitySettings withInterestMetres(double value) {
        return new EntitySettings(
                value, posesPerSecond, poseBitsPerSecond, rewindSeconds, shotOffsetMetres);
    }

    /** Sets how often poses are sent, and how much of the line they may take. */
    public EntitySettings withPoses(double perSecond, double bitsPerSecond) {
        return new EntitySettings(
                interestMetres, perSecond, bitsPerSecond, rewindSeconds, shotOffsetMetres);
    }

    /** Sets how far back a hit may be judged. */
    public EntitySettings withRewindSeconds(double value) {
        return new EntitySettings(
                interestMetres, posesPerSecond, poseBitsPerSecond, value, shotOffsetMetres);
    }

    /** Sets how far from its avatar a shot may start. */
    public EntitySettings withShotOffsetMetres(double value) {
        return new EntitySettings(
                interestMetres, posesPerSecond, poseBitsPerSecond, rewindSeconds, value);
    }
}
