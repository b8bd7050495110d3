package org.ragnavoxel.importer.internal.work;

import java.util.concurrent.CancellationException;
import java.util.function.BooleanSupplier;
import java.util.function.DoubleConsumer;

/** A stretch of an import's progress. Any thread may report to it. */
public record Progress(DoubleConsumer listener, BooleanSupplier cancelled, double from, double to) {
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

    private double at(double share) {
        return from + (to - from) * share;
    }
}
