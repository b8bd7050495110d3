package org.ragnavoxel.net.internal.entities;

import java.util.ArrayList;
import java.util.Arrays;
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

    private static final Comparator<Viewer.View> BY_INDEX =
            Comparator.comparingInt(view -> view.index);

    /** The poses of one datagram, as the client will read them. */
    private record Sent(long tick, List<Viewer.View> views, List<long[]> poses) {}

    private final Viewer viewer;

    /** Those that the client has acknowledged since the last round. */
    private final List<Sent> arrived = new ArrayList<>();

    private double bytesAnEntry = 12;

    /** What the last round has taken past its share. */
    private double debt;

    PoseSender(Viewer viewer) {
        this.viewer = viewer;
    }

    void send(long tick, double bytes, double stepSeconds) {
        arrived.forEach(PoseSender::acknowledge);
        arrived.clear();
        viewer.moving.removeIf(
                view -> {
                    view.listed = view.known && view.tracked.moving;
                    return !view.listed;
                });
        double allowed = bytes - debt;
        int count = Math.clamp((long) Math.ceil(allowed / bytesAnEntry), 0, viewer.moving.size());
        boolean scarce = count < viewer.moving.size();
        // The list stays in this order, so that sorting only has to place what is new.
        viewer.moving.sort(BY_INDEX);
        List<Viewer.View> chosen = scarce ? mostUrgent(count) : viewer.moving;
        int written = 0;
        for (int at = 0; at < count; ) {
            var out = new PoseWriter();
            var sent = new Sent(tick, new ArrayList<>(), new ArrayList<>());
            do {
                Viewer.View view = chosen.get(at++);
                view.priority = 0;
                if (view.sentTick > 0) {
                    view.gapSeconds =
                            PoseTrack.meanGap(
                                    view.gapSeconds, (tick - view.sentTick) * stepSeconds);
                }
                view.sentTick = tick;
                sent.views.add(view);
                sent.poses.add(write(out, view, tick, scarce, stepSeconds));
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
                            delivered -> {
                                if (delivered) {
                                    arrived.add(sent);
                                }
                            });
        }
        if (count > 0) {
            bytesAnEntry += ((written + 1.0) / count - bytesAnEntry) / 2;
        }
        debt = Math.max(written - allowed, 0);
    }

    /** Raises the priorities of all that move, and returns the highest in their order. */
    private List<Viewer.View> mostUrgent(int count) {
        double[] priorities = new double[viewer.moving.size()];
        for (int i = 0; i < priorities.length; i++) {
            Viewer.View view = viewer.moving.get(i);
            view.priority +=
                    (view.tracked.steered ? STEERED_PRIORITY : 1)
                            / (1 + viewer.distanceTo(view.tracked) / HALF_PRIORITY_METRES);
            priorities[i] = view.priority;
        }
        if (count == 0) {
            return List.of();
        }
        Arrays.sort(priorities);
        int first = priorities.length - count;
        double least = priorities[first];
        int ties = 1;
        while (ties < count && priorities[first + ties] == least) {
            ties++;
        }
        List<Viewer.View> chosen = new ArrayList<>(count);
        for (Viewer.View view : viewer.moving) {
            if (view.priority > least || (view.priority == least && ties-- > 0)) {
                chosen.add(view);
            }
        }
        return chosen;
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

    private static void acknowledge(Sent sent) {
        for (int i = 0; i < sent.views.size(); i++) {
            Viewer.View view = sent.views.get(i);
            if (sent.tick > view.baselineTick) {
                view.baseline = sent.poses.get(i);
                view.baselineTick = sent.tick;
            }
        }
    }
}
