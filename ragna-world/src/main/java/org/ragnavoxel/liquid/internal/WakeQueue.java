package org.ragnavoxel.liquid.internal;

import java.util.Comparator;
import java.util.HashMap;
import java.util.Iterator;
import java.util.Map;
import java.util.Objects;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.ragnavoxel.voxel.internal.storage.Box;

/** The boxes in which a liquid has yet to be woken: the oldest first, and then the highest. */
final class WakeQueue implements Iterable<Box> {
    static final Comparator<Box> HIGHEST_FIRST =
            Comparator.comparingInt(Box::maxY)
                    .reversed()
                    .thenComparingInt(Box::minY)
                    .thenComparingInt(Box::minZ)
                    .thenComparingInt(Box::minX)
                    .thenComparingInt(Box::maxZ)
                    .thenComparingInt(Box::maxX);

    private final Map<Box, Long> seconds = new HashMap<>();
    private final TreeSet<Box> boxes =
            new TreeSet<>(Comparator.comparingLong(this::secondOf).thenComparing(HIGHEST_FIRST));
    private long steps;

    /** Lets a step pass. */
    void advance() {
        steps = boxes.isEmpty() ? 0 : steps + 1;
    }

    /** A box that waits already keeps its place. */
    void add(Box box) {
        if (seconds.putIfAbsent(box, steps / Flow.STEPS_A_SECOND) == null) {
            boxes.add(box);
        }
    }

    void remove(Box box) {
        boxes.remove(box);
        seconds.remove(box);
    }

    boolean isEmpty() {
        return boxes.isEmpty();
    }

    long secondsWaited(Box box) {
        return steps / Flow.STEPS_A_SECOND - secondOf(box);
    }

    Stream<Box> stream() {
        return boxes.stream();
    }

    @Override
    public Iterator<Box> iterator() {
        return boxes.iterator();
    }

    private long secondOf(Box box) {
        return Objects.requireNonNull(seconds.get(box));
    }
}
