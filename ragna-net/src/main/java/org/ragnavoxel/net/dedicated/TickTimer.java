package org.ragnavoxel.net.dedicated;

import java.util.Arrays;
import java.util.function.DoubleConsumer;
import org.ragnavoxel.events.internal.Listeners;

/** Times each frame of an engine. */
final class TickTimer {
    final Listeners<DoubleConsumer> listeners = new Listeners<>();
    private final double[] millis = new double[2048];
    private long count;
    private long start;

    void begin() {
        start = System.nanoTime();
    }

    void end() {
        double taken = (System.nanoTime() - start) * 1e-6;
        millis[(int) (count++ % millis.length)] = taken;
        listeners.tell(listener -> listener.accept(taken));
    }

    TickStats statistics(long droppedSteps) {
        int ticks = (int) Math.min(count, millis.length);
        double[] sorted = Arrays.copyOf(millis, Math.max(ticks, 1));
        Arrays.sort(sorted);
        return new TickStats(
                ticks,
                percentile(sorted, 0.5),
                percentile(sorted, 0.99),
                percentile(sorted, 1),
                droppedSteps);
    }

    private static double percentile(double[] sorted, double share) {
        return sorted[(int) Math.ceil(share * sorted.length) - 1];
    }
}
