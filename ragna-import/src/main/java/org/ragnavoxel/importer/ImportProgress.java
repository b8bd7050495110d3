package org.ragnavoxel.importer;

import java.util.concurrent.atomic.DoubleAccumulator;
import org.ragnavoxel.importer.internal.work.Progress;

/** How far one import has got, and the way to cancel it. Any thread may call it. */
public final class ImportProgress {
    private final DoubleAccumulator fraction = new DoubleAccumulator(Math::max, 0);
    private volatile boolean cancelled;

    /** Makes one at 0. */
    public ImportProgress() {}

    /** Returns the share that is done. It never falls, and is 1 once the import has succeeded. */
    public double fraction() {
        return fraction.get();
    }

    /** Has the import stop soon, with a {@link java.util.concurrent.CancellationException}. */
    public void cancel() {
        cancelled = true;
    }

    /** An interrupt of the thread that calls this cancels too. */
    Progress begin() {
        Thread caller = Thread.currentThread();
        return new Progress(fraction::accumulate, () -> cancelled || caller.isInterrupted(), 0, 1);
    }
}
