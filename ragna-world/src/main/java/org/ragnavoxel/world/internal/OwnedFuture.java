package org.ragnavoxel.world.internal;

import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.jspecify.annotations.Nullable;

/**
 * A future that only a world's thread completes. To wait there would never end, so that thread
 * finishes the work instead. The futures derived from it do the same.
 */
final class OwnedFuture<T extends @Nullable Object> extends CompletableFuture<T> {
    private final WorldFutures futures;
    private int derived;

    OwnedFuture(WorldFutures futures) {
        this.futures = futures;
    }

    /**
     * Returns whether something waits for it that is not derived from it, as {@code allOf} does.
     */
    synchronized boolean hasForeignDependents() {
        return getNumberOfDependents() > derived;
    }

    @Override
    public <U extends @Nullable Object> CompletableFuture<U> newIncompleteFuture() {
        synchronized (this) {
            derived++;
        }
        return futures.pending();
    }

    @Override
    public T join() {
        futures.finishIfOwner(this);
        return super.join();
    }

    @Override
    public T get() throws InterruptedException, ExecutionException {
        futures.finishIfOwner(this);
        return super.get();
    }

    @Override
    public T get(long timeout, TimeUnit unit)
            throws InterruptedException, ExecutionException, TimeoutException {
        futures.finishIfOwner(this);
        return super.get(timeout, unit);
    }
}
