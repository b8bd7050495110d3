package org.ragnavoxel.nav;

import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;

/** A future that completes in an update. To wait for it on that thread runs the updates. */
final class Answer<T> extends CompletableFuture<T> {
    /** Works until a condition holds or nothing is left, if the thread is the navigation's. */
    private final Consumer<BooleanSupplier> work;

    Answer(Consumer<BooleanSupplier> work) {
        this.work = work;
    }

    @Override
    public <U> CompletableFuture<U> newIncompleteFuture() {
        return new Answer<>(work);
    }

    @Override
    public T join() {
        workUntil(this::isDone);
        return super.join();
    }

    @Override
    public T get() throws InterruptedException, ExecutionException {
        workUntil(() -> isDone() || Thread.currentThread().isInterrupted());
        return super.get();
    }

    @Override
    public T get(long timeout, TimeUnit unit)
            throws InterruptedException, ExecutionException, TimeoutException {
        long start = System.nanoTime();
        long nanos = unit.toNanos(timeout);
        workUntil(
                () ->
                        isDone()
                                || Thread.currentThread().isInterrupted()
                                || System.nanoTime() - start > nanos);
        return super.get(nanos - (System.nanoTime() - start), TimeUnit.NANOSECONDS);
    }

    private void workUntil(BooleanSupplier done) {
        if (!isDone()) {
            work.accept(done);
        }
    }
}
