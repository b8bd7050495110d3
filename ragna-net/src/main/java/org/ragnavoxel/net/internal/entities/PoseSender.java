package org.ragnavoxel.net.internal.entities;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.ragnavoxel.net.internal.poses.PoseTrack;
import org.ragnavoxel.net.internal.poses.PoseWriter;
import org.ragnavoxel.net.internal.poses.Poses;
import org.ragnavoxel.net.internal.session.Channel;

/**
 * Sends one player the poses that matter most. Each moving entity gains priority in each round,
 * more as it is nearer, and loses it when it is sent. So all get their turn.
 */
final class PoseSender {
    /** Leaves room for the largest entry in a datagram. */
    private static final int FULL_BYTES = 1000;

    private static final int LARGEST_BYTES_OF_A_NUMBER = 3;

    /** An entity this far away gets half the turns of one at the player's feet. */
    private static final double HALF_PRIORITY_METRES = 24;

    private static final double STEERED_PRIORITY = 100;

    @SuppressWarnings("ArrayRecordComponent") // It is never compared.
    private record Sent(Viewer.View view, long[] pose) {}

    private final Viewer viewer;
    private double bytesAnEntry = 12;

    /** What the last round has taken past its share. */
    private double debt;

    PoseSender(Viewer viewer) {
        this.viewer = viewer;
    }

    void send(long tick, double bytes, double stepSeconds) {
        viewer.moving.removeIf(
                view -> {
                    view.listed = view.known && view.tracked.moving;
                    return !view.listed;
                });
        double allowed = bytes - debt;
        int count = Math.clamp((long) Math.ceil(allowed / bytesAnEntry), 0, viewer.moving.size());
        boolean scarce = count < viewer.moving.size();
        if (scarce) {
            for (Viewer.View view : viewer.moving) {
                view.priority +=
                        (view.tracked.steered ? STEERED_PRIORITY : 1)
                                / (1 + viewer.distanceTo(view.tracked) / HALF_PRIORITY_METRES);
            }
            viewer.moving.sort((one, other) -> Double.compare(other.priority, one.priority));
        }
        List<Viewer.View> chosen = new ArrayList<>(viewer.moving.subList(0, count));
        chosen.sort(Comparator.comparingInt(view -> view.tracked.entity.index()));
        int written = 0;
        for (int at = 0; at < count; ) {
            var out = new PoseWriter();
            List<Sent> sent = new ArrayList<>();
            do {
                Viewer.View view = chosen.get(at++);
                view.priority = 0;
                if (view.sentTick > 0) {
                    view.gapSeconds =
                            PoseTrack.meanGap(
                                    view.gapSeconds, (tick - view.sentTick) * stepSeconds);
                }
                view.sentTick = tick;
                sent.add(new Sent(view, write(out, view, tick, scarce, stepSeconds)));
            } while (at < count
                    && out.size()
                                    + LARGEST_BYTES_OF_A_NUMBER
                                            * chosen.get(at).tracked.quantised.length
                            < FULL_BYTES);
            written += out.size();
            viewer.peer
                    .connection()
                    .sendTracked(
                            Channel.ENTITIES,
                            out.finish(),
                            arrived -> {
                                if (arrived) {
                                    acknowledge(sent, tick);
                                }
                            });
        }
        if (count > 0) {
            bytesAnEntry += ((written + 1.0) / count - bytesAnEntry) / 2;
        }
        debt = Math.max(written - allowed, 0);
    }

    private static long[] write(
            PoseWriter out, Viewer.View view, long tick, boolean scarce, double stepSeconds) {
        Tracked tracked = view.tracked;
        long[] baseline = view.baseline;
        long age = tick - view.baselineTick;
        if (baseline == null || age * stepSeconds > PoseWriter.MAX_BASELINE_SECONDS) {
            out.whole(tracked.entity, tracked.quantised);
            return tracked.quantised;
        }
        boolean teleported = baseline[Poses.FLAGS] != tracked.quantised[Poses.FLAGS];
        return out.delta(
                tracked.entity,
                tracked.quantised,
                baseline,
                age,
                scarce && !tracked.steered && !teleported);
    }

    private static void acknowledge(List<Sent> sent, long tick) {
        for (Sent each : sent) {
            if (tick > each.view.baselineTick) {
                each.view.baseline = each.pose;
                each.view.baselineTick = tick;
            }
        }
    }
}
