package org.ragnavoxel.vulkan.internal.device;

import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.LongPredicate;
import org.ragnavoxel.render.GraphicsException;

/**
 * Bounds every wait for the driver or the disk. Once one has run out, later ones do not wait at
 * all, so that the renderer closes promptly. Main thread only.
 */
public final class Patience {
    /** Waits are counted in slices, so that a machine's sleep or a breakpoint costs only one. */
    private static final Duration SLICE = Duration.ofMillis(100);

    private final String device;
    private final Duration limit;
    private boolean exhausted;

    public Patience(DeviceInfo device, Duration limit) {
        this.device = device.description();
        this.limit = limit;
    }

    /**
     * Waits until something has happened, and returns whether it did in time.
     *
     * @param happens waits for it for some nanoseconds
     */
    public boolean outlasts(LongPredicate happens) {
        for (long slices = exhausted ? 0 : limit.dividedBy(SLICE); slices > 0; slices--) {
            if (happens.test(SLICE.toNanos())) {
                return true;
            }
        }
        boolean happened = happens.test(0);
        exhausted |= !happened;
        return happened;
    }

    /** Waits until a job has ended in any way, and returns whether it did in time. */
    public boolean outlasts(CompletableFuture<?> job) {
        return job.isDone()
                || outlasts(
                        nanos ->
                                job.handle((_, _) -> true)
                                        .completeOnTimeout(false, nanos, TimeUnit.NANOSECONDS)
                                        .join());
    }

    /** Returns the failure of a wait; {@code action} completes "did not". */
    public GraphicsException failure(String action) {
        return new GraphicsException(
                ("%s did not %s within %d s. Restart the game, and update the graphics driver if"
                                + " this happens again.")
                        .formatted(device, action, limit.toSeconds()));
    }
}
