package org.ragnavoxel.importer.internal.work;

import java.util.concurrent.CancellationException;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import java.util.function.DoubleConsumer;

/** A stretch of an import's progress. Any thread may report to it. */
public record Progress(DoubleConsumer listener, BooleanSupplier cancelled, double from, double to) {
    /** That of work which nobody watches. */
    public static final Progress UNWATCHED = new Progress(_ -> {}, () -> false, 0, 1);

    /** A timed try to take a lock or a permit. */
    public interface Turn {
        boolean take(long time, TimeUnit unit) throws InterruptedException;
    }

    /** Returns the stretch between two shares of this one. */
    public Progress part(double start, double end) {
        return new Progress(listener, cancelled, at(start), at(end));
    }

    /** Reports the share of this stretch that is done, and throws if the work is to stop. */
    public void reach(double share) {
        listener.accept(at(share));
        check();
    }

    public void check() {
        if (cancelled.getAsBoolean()) {
            throw new CancellationException("The import was cancelled");
        }
    }

    /** Waits for a turn, and throws if the work is to stop meanwhile. */
    public void await(Turn turn) {
        try {
            while (!turn.take(20, TimeUnit.MILLISECONDS)) {
                check();
            }
        } catch (InterruptedException _) {
            Thread.currentThread().interrupt();
            throw new CancellationException("The import was interrupted");
        }
    }

    private double at(double share) {
        return from + (to - from) * share;
    }
}
