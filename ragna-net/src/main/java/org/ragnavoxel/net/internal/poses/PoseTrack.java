package org.ragnavoxel.net.internal.poses;

import java.util.ArrayList;
import java.util.List;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.objects.Transform;

/**
 * Interpolates one entity's poses. It plays at the time that all entities share, or further behind
 * while its poses are rare, and never guesses past the last one.
 */
public final class PoseTrack {
    private static final int MAX_KEYS = 128;

    /** How much faster or slower than time it plays, to get to where it should be. */
    private static final double MAX_WARP = 0.3;

    /** A track that is this much later than it should be skips ahead. */
    private static final double MAX_LATE_SECONDS = 0.5;

    /** The share by which its speed between two poses may differ from their mean. */
    private static final double MAX_BEND = 0.5;

    private static final double MAX_GAP_SECONDS = 1.5;

    /**
     * A pose at a time of the server.
     *
     * @param details as {@link Poses} has them
     * @param resting whether it is exact, and holds until the entity moves again
     */
    @SuppressWarnings("ArrayRecordComponent") // It is never compared.
    public record Key(double seconds, Transform pose, long[] details, boolean resting) {
        boolean leadsTo(Key next) {
            return ((details[Poses.FLAGS] ^ next.details[Poses.FLAGS])
                            & (Poses.LOCAL | Poses.TELEPORTS_MASK))
                    == 0;
        }

        Key at(double time) {
            return new Key(time, pose, details, false);
        }
    }

    /** By their times. One before the present segment is kept for the tangent. */
    private final List<Key> keys = new ArrayList<>(4);

    private final Vector3d velocity = new Vector3d();
    private double time = Double.NEGATIVE_INFINITY;
    private double gap;
    private double restedUntil = Double.NEGATIVE_INFINITY;
    private Key shown;

    public PoseTrack(Key first) {
        keys.add(first);
        shown = first;
    }

    /** Returns the running mean of the time between poses, which starts from 0. */
    public static double meanGap(double mean, double latestSeconds) {
        double latest = Math.min(latestSeconds, MAX_GAP_SECONDS);
        return mean == 0 ? latest : mean + (latest - mean) / 4;
    }

    /** Returns how far behind the shared time an entity with such a mean is shown. */
    public static double lagSeconds(double meanGap, double intervalSeconds) {
        return Math.max(1.5 * meanGap - 2 * intervalSeconds, 0);
    }

    /** Returns the pose of the last {@link #advance}. */
    public Key shown() {
        return shown;
    }

    public Vector3dc velocity() {
        return velocity;
    }

    /** Returns whether it shows a resting pose and has no later one. */
    public boolean isResting() {
        return shown.resting && shown.equals(keys.getLast());
    }

    /** Adds a pose, unless the track has passed it. */
    public void add(Key key, double intervalSeconds) {
        if (key.seconds <= restedUntil || key.seconds <= keys.getFirst().seconds) {
            return;
        }
        int at = keys.size();
        while (keys.get(at - 1).seconds > key.seconds) {
            at--;
        }
        Key before = keys.get(at - 1);
        if (before.seconds == key.seconds || (at < keys.size() && before.seconds <= time)) {
            return;
        }
        if (before.resting) {
            double start = Math.max(key.seconds - intervalSeconds, restedUntil);
            keys.add(at++, before.at(start));
        } else if (at == keys.size()) {
            gap = meanGap(gap, key.seconds - before.seconds);
        }
        keys.add(at, key);
        if (keys.size() > MAX_KEYS) {
            keys.removeFirst();
        }
    }

    /** Takes a resting pose, which has held from its own time until a later one. */
    public void rest(Key key, double untilSeconds) {
        restedUntil = Math.max(untilSeconds, key.seconds);
        keys.removeIf(other -> other.seconds >= key.seconds && other.seconds <= restedUntil);
        int at = 0;
        while (at < keys.size() && keys.get(at).seconds < key.seconds) {
            at++;
        }
        keys.add(at, key);
        if (keys.size() > MAX_KEYS) {
            keys.removeFirst();
        }
    }

    /**
     * Plays on by a step.
     *
     * @param viewSeconds the time that all entities share
     */
    public void advance(double viewSeconds, double stepSeconds, double intervalSeconds) {
        double wanted = viewSeconds - lagSeconds(gap, intervalSeconds);
        double plain = time + stepSeconds;
        if (shown.resting) {
            gap = 0;
            time = viewSeconds;
        } else if (Math.abs(wanted - plain) > MAX_LATE_SECONDS + 2 * gap) {
            time = wanted;
        } else {
            time =
                    plain
                            + Math.clamp(
                                    wanted - plain,
                                    -MAX_WARP * stepSeconds,
                                    MAX_WARP * stepSeconds);
        }
        time = Math.min(time, keys.getLast().seconds);
        while (keys.size() > 2 && keys.get(2).seconds <= time) {
            keys.removeFirst();
        }
        int at = keys.size() > 1 && keys.get(1).seconds <= time ? 1 : 0;
        Key from = keys.get(at);
        Key to = at + 1 < keys.size() ? keys.get(at + 1) : null;
        if (to == null || from.resting || time <= from.seconds || !from.leadsTo(to)) {
            shown = from;
            velocity.zero();
        } else {
            Key earlier =
                    at > 0 && keys.getFirst().leadsTo(from) && !keys.getFirst().resting
                            ? keys.getFirst()
                            : null;
            shown = between(earlier, from, to);
        }
    }

    private Key between(@Nullable Key earlier, Key from, Key to) {
        double span = to.seconds - from.seconds;
        double share = (time - from.seconds) / span;
        Vector3d place = from.pose.position();
        Vector3d way = to.pose.position().sub(place);
        way.div(span, velocity);
        // It follows the parabola through three poses, so far as that keeps it between these two.
        // Otherwise a piece would dip into the ground that it lands on.
        var bend = new Vector3d();
        if (earlier != null && from.seconds > earlier.seconds) {
            place.sub(earlier.pose.position(), bend)
                    .div(from.seconds - earlier.seconds)
                    .sub(velocity)
                    .mul(span * span / (to.seconds - earlier.seconds));
            Vector3d most = way.absolute(new Vector3d()).mul(MAX_BEND);
            bend.min(most).max(most.negate());
        }
        place.fma(share, way).fma(share * (1 - share), bend);
        Transform pose =
                Transform.at(place)
                        .withRotation(from.pose.rotation().slerp(to.pose.rotation(), share))
                        .withScale(
                                (float)
                                        ((1 - share) * from.pose.scale()
                                                + share * to.pose.scale()));
        return new Key(time, pose, share < 0.5 ? from.details : to.details, false);
    }
}
