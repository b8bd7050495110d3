package org.ragnavoxel.physics.internal;

import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.IntConsumer;

/**
 * Threads for the parts of a crowded step that the game's thread waits for. The workers would not
 * do: they run below its priority, so on a busy machine one may be put aside for longer than a step
 * lasts. Each thread starts when it is first needed, with the priority of the caller.
 */
public final class StepHelpers implements AutoCloseable {
    /** With few cores, the waiting thread's own may be the one that a helper needs. */
    private static final long SPIN_NANOS =
            Runtime.getRuntime().availableProcessors() < 8 ? 0 : 2_000_000;

    /** Calls of one body, which any thread may take in their order. */
    public static final class Loop {
        private final int count;
        private final IntConsumer body;
        private final AtomicInteger next = new AtomicInteger();
        private final AtomicInteger ended = new AtomicInteger();
        private final CompletableFuture<Boolean> done = new CompletableFuture<>();
        private final CompletableFuture<Boolean> outcome = new CompletableFuture<>();

        private Loop(int count, IntConsumer body) {
            this.count = count;
            this.body = body;
            if (count == 0) {
                done.complete(true);
            }
        }

        public boolean isDone() {
            return done.isDone();
        }

        /** Takes the calls that are left, waits for the others, and throws the first failure. */
        public void finish() {
            work();
            // A thread that parks may lose its core to a worker for longer than this takes.
            for (long start = System.nanoTime();
                    !done.isDone() && System.nanoTime() - start < SPIN_NANOS; ) {
                Thread.onSpinWait();
            }
            done.join();
            outcome.getNow(true);
        }

        private void work() {
            for (int i = next.getAndIncrement(); i < count; i = next.getAndIncrement()) {
                try {
                    body.accept(i);
                } catch (RuntimeException | Error failure) {
                    outcome.completeExceptionally(failure);
                }
                if (ended.incrementAndGet() == count) {
                    done.complete(true);
                }
            }
        }
    }

    private final int count;
    private final ExecutorService threads;

    public StepHelpers(int count) {
        this.count = count;
        threads =
                Executors.newFixedThreadPool(
                        count, Thread.ofPlatform().name("ragna-step-", 1).daemon().factory());
    }

    public int count() {
        return count;
    }

    /** Starts to call a body once for each index. */
    public Loop start(int calls, IntConsumer body) {
        var loop = new Loop(calls, body);
        for (int i = 0; i < Math.min(calls, count); i++) {
            threads.execute(loop::work);
        }
        return loop;
    }

    @Override
    public void close() {
        threads.close();
    }
}
