package org.ragnavoxel.net.internal.entities;

import java.util.ArrayDeque;
import org.ragnavoxel.objects.Transform;

/** Where an entity has been in the last ticks, in the world's space. */
final class PoseHistory {
    private static final double TELEPORT_METRES = 5;

    /** The height is that of a character, which may crouch. */
    private record Entry(long tick, Transform pose, double height) {}

    private final ArrayDeque<Entry> entries = new ArrayDeque<>(2);

    /** The last of them, which spares each move a look into the queue. */
    private Entry newest;

    PoseHistory(long tick, Transform pose, double height) {
        newest = new Entry(tick, pose, height);
        entries.add(newest);
    }

    /** Notes a new pose, and keeps no more entries than the ticks from some tick on can need. */
    void add(long tick, Transform pose, double height, long oldestTick) {
        if (newest.tick == tick) {
            entries.removeLast();
        }
        newest = new Entry(tick, pose, height);
        entries.add(newest);
        while (entries.size() > Math.max(tick - oldestTick, 0) + 1) {
            entries.remove();
        }
    }

    /** Forgets all that is not needed from some tick on. */
    void trim(long oldestTick) {
        Entry first = entries.remove();
        while (!entries.isEmpty() && entries.element().tick <= oldestTick) {
            first = entries.remove();
        }
        entries.addFirst(first);
    }

    boolean endsWith(Transform pose, double height) {
        return newest.pose.equals(pose) && newest.height == height;
    }

    double heightAt(double tick) {
        double height = entries.getFirst().height;
        for (Entry entry : entries) {
            height = entry.tick <= Math.round(tick) ? entry.height : height;
        }
        return height;
    }

    /** Returns whether it has been where it is since a tick. */
    boolean isStillSince(double tick) {
        return entries.size() == 1 || newest.tick <= tick;
    }

    Transform at(double tick) {
        long whole = (long) Math.floor(tick);
        Transform from = entries.getFirst().pose;
        for (Entry entry : entries) {
            if (entry.tick > whole) {
                if (entry.tick > whole + 1
                        || entry.pose.position().distance(from.position()) > TELEPORT_METRES) {
                    break;
                }
                double share = tick - whole;
                return from.withPosition(from.position().lerp(entry.pose.position(), share))
                        .withRotation(from.rotation().slerp(entry.pose.rotation(), share));
            }
            from = entry.pose;
        }
        return from;
    }
}
