package org.ragnavoxel.streaming;

import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/**
 * A future that only the streamer's thread completes. To wait there would never end, so that thread
 * finishes the work instead. The futures derived from it do the same.
 */
final class OwnedFuture<T extends @Nullable Object> extends CompletableFuture<T> {
    private final Thread owner;

    /** Does some of the pending work, and returns whether there was any. */
    private final BooleanSupplier finish;

    OwnedFuture(Thread owner, BooleanSupplier finish) {
        this.owner = owner;
        this.finish = finish;
    }

    @Override
    public <U extends @Nullable Object> CompletableFuture<U> newIncompleteFuture() {
        return new OwnedFuture<U>(owner, finish);
    }

    @Override
    public T join() {
        finishIfOwner();
        return super.join();
    }

    @Override
    public T get() throws InterruptedException, ExecutionException {
        finishIfOwner();
        return super.get();
    }

    @Override
    public T get(long timeout, TimeUnit unit)
            throws InterruptedException, ExecutionException, TimeoutException {
        finishIfOwner();
        return super.get(timeout, unit);
    }

    private void finishIfOwner() {
        if (!isDone() && owner.equals(Thread.currentThread())) {
            try {
                boolean progress;
                do {
                    progress = finish.getAsBoolean();
                } while (progress && !isDone());
            } catch (RuntimeException failure) {
                if (!completeExceptionally(failure) && !isCompletedExceptionally()) {
                    throw failure;
                }
            }
        }
    }
}
