package org.ragnavoxel.net.internal.poses;

import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.ecs.Entity;
import org.ragnavoxel.voxel.internal.bytes.ByteReader;

/**
 * Reads what {@link PoseWriter} wrote, and keeps the recent poses as baselines. It knows nothing of
 * entities, since a datagram can overtake their spawning.
 */
public final class PoseInbox {
    /** What is too late to be read is then also too old to become a baseline. */
    private static final double KEPT_SECONDS = 2 * PoseWriter.MAX_BASELINE_SECONDS + 0.5;

    private static final int MAX_POSES = 1 << 20;

    /** One entity's pose in one tick. */
    @SuppressWarnings("ArrayRecordComponent") // It is never compared.
    public record Received(int index, int generation, long tick, long[] pose) {
        public boolean isOf(Entity onServer) {
            return generation == (onServer.generation() & ((1 << PoseWriter.GENERATION_BITS) - 1));
        }
    }

    private final Map<Integer, ArrayDeque<Received>> byIndex = new HashMap<>();
    private final ArrayDeque<Received> all = new ArrayDeque<>();
    private final double keptTicks;

    public PoseInbox(double stepSeconds) {
        keptTicks = KEPT_SECONDS / stepSeconds;
    }

    /** Returns the poses that are kept of an index, in the order of arrival. */
    public List<Received> of(int index) {
        ArrayDeque<Received> kept = byIndex.get(index);
        return kept == null ? List.of() : List.copyOf(kept);
    }

    public void read(long tick, ByteReader frame, Consumer<Received> sink) {
        while (!all.isEmpty()
                && (all.element().tick < tick - keptTicks || all.size() > MAX_POSES)) {
            byIndex.computeIfPresent(
                    all.remove().index,
                    (_, kept) -> {
                        kept.remove();
                        return kept.isEmpty() ? null : kept;
                    });
        }
        var in = new BitReader(frame);
        long[] lastWhole = new long[Poses.EXTRAS];
        int index = -1;
        while (in.flag()) {
            index += 1 + in.upTo(Integer.MAX_VALUE - 2 - index);
            int age = in.upTo(Integer.MAX_VALUE);
            if (age == 0) {
                int generation = (int) in.bits(PoseWriter.GENERATION_BITS);
                lastWhole = difference(in, lastWhole, false);
                keep(new Received(index, generation, tick, lastWhole), sink);
            } else {
                Received baseline = find(index, tick - age);
                long[] pose =
                        difference(in, baseline == null ? lastWhole : baseline.pose, in.flag());
                if (baseline != null) {
                    keep(new Received(index, baseline.generation, tick, pose), sink);
                }
            }
        }
        frame.requireEnd();
    }

    private void keep(Received received, Consumer<Received> sink) {
        byIndex.computeIfAbsent(received.index, _ -> new ArrayDeque<>(4)).add(received);
        all.add(received);
        sink.accept(received);
    }

    private @Nullable Received find(int index, long tick) {
        ArrayDeque<Received> kept = byIndex.get(index);
        if (kept != null) {
            for (Iterator<Received> each = kept.descendingIterator(); each.hasNext(); ) {
                Received received = each.next();
                if (received.tick == tick) {
                    return received;
                }
            }
        }
        return null;
    }

    private static long[] difference(BitReader in, long[] baseline, boolean coarse) {
        long[] pose = baseline.clone();
        triple(in, pose, 0, coarse ? PoseWriter.COARSE_POSITION_BITS : Long.SIZE);
        triple(in, pose, Poses.ROTATION, coarse ? PoseWriter.COARSE_ROTATION_BITS : Long.SIZE);
        if (in.flag()) {
            pose = Arrays.copyOf(pose, Poses.EXTRAS + in.upTo(Poses.MAX_LENGTH - Poses.EXTRAS));
            for (int i = Poses.SCALE; i < pose.length; i++) {
                pose[i] += in.flag() ? in.signed() : 0;
            }
        }
        return pose;
    }

    private static void triple(BitReader in, long[] pose, int at, int mostBits) {
        long changed = in.bits(3);
        if (changed == 0) {
            return;
        }
        int width = (int) in.bits(4);
        width += width == 15 ? in.upTo(Long.SIZE - 15) : 0;
        int dropped = Math.max(width - mostBits, 0);
        int spare = Long.SIZE - (width - dropped);
        for (int i = 0; i < 3; i++) {
            if ((changed >> i & 1) != 0) {
                pose[at + i] +=
                        PoseWriter.restore((in.bits(width - dropped) << spare) >> spare, dropped);
            }
        }
    }
}
