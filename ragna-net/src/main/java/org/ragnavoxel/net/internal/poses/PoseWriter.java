package org.ragnavoxel.net.internal.poses;

import java.util.Arrays;
import org.ragnavoxel.ecs.Entity;
import org.ragnavoxel.voxel.internal.bytes.ByteWriter;

/**
 * Writes one datagram of poses, in the order of their entities' indices. Each is a difference from
 * one that the client has acknowledged, or else from the last here that had none.
 *
 * <p>An entry is a 1, the step of the index, and the age of its baseline in ticks. With an age of 0
 * the low bits of the generation follow, and otherwise whether it is coarse. Then come the
 * position, the rotation and the details. A 0 ends the datagram.
 */
public final class PoseWriter {
    /** An older baseline is not used, so a client need not keep it. */
    public static final double MAX_BASELINE_SECONDS = 2;

    public static final int GENERATION_BITS = 8;

    // A coarse difference keeps this many of its highest bits.
    static final int COARSE_POSITION_BITS = 7;
    static final int COARSE_ROTATION_BITS = 6;

    private final BitWriter out = new BitWriter();
    private long[] lastWhole = new long[Poses.EXTRAS];
    private int lastIndex = -1;

    public int size() {
        return out.size();
    }

    /** Writes a pose that has no baseline. */
    public void whole(Entity entity, long[] pose) {
        begin(entity, 0);
        out.bits(entity.generation(), GENERATION_BITS);
        lastWhole = difference(pose, lastWhole, false);
    }

    /** Returns the pose as the client will read it. */
    public long[] delta(
            Entity entity, long[] pose, long[] baseline, long ageTicks, boolean coarse) {
        begin(entity, ageTicks);
        out.flag(coarse);
        return difference(pose, baseline, coarse);
    }

    public ByteWriter finish() {
        out.flag(false);
        return out.finish();
    }

    private void begin(Entity entity, long age) {
        out.flag(true);
        out.number(entity.index() - lastIndex - 1L);
        out.number(age);
        lastIndex = entity.index();
    }

    private long[] difference(long[] pose, long[] baseline, boolean coarse) {
        long[] read = coarse ? pose.clone() : pose;
        triple(read, baseline, 0, coarse ? COARSE_POSITION_BITS : Long.SIZE);
        triple(read, baseline, Poses.ROTATION, coarse ? COARSE_ROTATION_BITS : Long.SIZE);
        boolean differs =
                !Arrays.equals(
                        pose, Poses.SCALE, pose.length, baseline, Poses.SCALE, baseline.length);
        out.flag(differs);
        if (differs) {
            out.number(pose.length - Poses.EXTRAS);
            for (int i = Poses.SCALE; i < pose.length; i++) {
                long change = pose[i] - (i < baseline.length ? baseline[i] : 0);
                out.flag(change != 0);
                if (change != 0) {
                    out.signed(change);
                }
            }
        }
        return read;
    }

    /** Writes which of three numbers differ, the width of the largest difference, and those. */
    private void triple(long[] pose, long[] baseline, int at, int mostBits) {
        long all = 0;
        for (int i = at; i < at + 3; i++) {
            long change = pose[i] - baseline[i];
            out.flag(change != 0);
            all |= change == 0 ? 0 : (change ^ (change >> 63)) << 1 | 1;
        }
        if (all == 0) {
            return;
        }
        int width = Long.SIZE - Long.numberOfLeadingZeros(all);
        out.bits(Math.min(width, 15), 4);
        if (width >= 15) {
            out.number(width - 15);
        }
        int dropped = Math.max(width - mostBits, 0);
        for (int i = at; i < at + 3; i++) {
            long change = pose[i] - baseline[i];
            if (change != 0) {
                out.bits(change >> dropped, width - dropped);
                pose[i] = baseline[i] + restore(change >> dropped, dropped);
            }
        }
    }

    /** Returns the middle of the differences that have these highest bits. */
    static long restore(long kept, int dropped) {
        return (kept << dropped) + ((1L << dropped) >> 1);
    }
}
