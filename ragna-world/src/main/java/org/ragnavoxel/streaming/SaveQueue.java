package org.ragnavoxel.streaming;

import java.util.ArrayDeque;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.voxel.chunks.ChunkStore;
import org.ragnavoxel.voxel.chunks.SaveBatch;
import org.ragnavoxel.world.internal.WorldCore;

/**
 * What the store has yet to take. The main thread hands over a frame's changes together, under a
 * number that rises, and each write takes all that has been handed over: so a save always holds the
 * world as it was between two frames.
 */
final class SaveQueue {
    /** A write that threw, and the last handover that was in it. */
    record Failure(long handover, Throwable cause) {}

    private static final long RETRY_NANOS = TimeUnit.SECONDS.toNanos(5);

    private final ChunkStore store;
    private final WorldCore world;
    private final long delayNanos;
    private final AtomicReference<@Nullable Failure> failure = new AtomicReference<>();
    private final Thread exitHook = new Thread(this::writeAtExit, "ragna-save-on-exit");

    /** Held during a write, which {@code this} never is. */
    private final Object writing = new Object();

    /** Data that waits for the edits that were submitted before it. */
    private final ArrayDeque<SaveBatch> expected = new ArrayDeque<>();

    private SaveBatch.@Nullable Builder staged;
    private SaveBatch.@Nullable Builder ready;
    private long handedOver;
    private long dueNanos;
    private boolean urgent;
    private boolean retrying;
    private boolean stopped;
    private volatile long written;

    SaveQueue(ChunkStore store, WorldCore world, double delaySeconds) {
        this.store = store;
        this.world = world;
        delayNanos = (long) (delaySeconds * 1e9);
    }

    /** Writes from now on: on a thread of its own, since a disk would hold up a worker. */
    void start() {
        try {
            Runtime.getRuntime().addShutdownHook(exitHook);
        } catch (IllegalStateException _) {
            // The JVM is exiting, so closing is all that can still save.
        }
        Thread.ofPlatform().name("ragna-saver").daemon().start(this::writeWhenDue);
    }

    /** Adds to this frame's changes, and returns the number that they will go under. */
    synchronized long stage(Consumer<SaveBatch.Builder> change) {
        if (staged == null) {
            staged = SaveBatch.builder();
        }
        change.accept(staged);
        return handedOver + 1;
    }

    /** Notes a change that will be staged later, and that an exit must not lose meanwhile. */
    synchronized void expect(SaveBatch change) {
        expected.add(change);
    }

    /** Stages the oldest change that is expected. */
    synchronized void stageExpected() {
        SaveBatch change = expected.remove();
        stage(batch -> batch.add(change));
    }

    synchronized void handOver() {
        if (staged == null) {
            return;
        }
        if (ready == null) {
            ready = staged;
            dueNanos = System.nanoTime() + delayNanos;
            notifyAll();
        } else {
            ready.add(staged.build());
        }
        staged = null;
        handedOver++;
    }

    /** Has what was handed over written at once. */
    synchronized void writeSoon() {
        if (ready != null && !urgent) {
            urgent = true;
            notifyAll();
        }
    }

    /** The same, unless the last write failed. */
    synchronized void hurry() {
        if (!retrying) {
            writeSoon();
        }
    }

    /** Returns the last handover that the store has. */
    long written() {
        return written;
    }

    /** Returns the latest failure in the background, once. */
    @Nullable Failure takeFailure() {
        return failure.get() == null ? null : failure.getAndSet(null);
    }

    /** Writes every change on this thread. If that throws, they are kept. */
    void flush() {
        // An interrupt would close the store's files under it.
        boolean interrupted = Thread.interrupted();
        try {
            handOver();
            Failure failed = write();
            failure.set(null);
            if (failed != null) {
                throw unchecked(failed.cause);
            }
        } finally {
            if (interrupted) {
                Thread.currentThread().interrupt();
            }
        }
    }

    /** Ends the background writes. Only {@link #flush} writes afterwards. */
    void stop() {
        synchronized (this) {
            stopped = true;
            notifyAll();
        }
        try {
            Runtime.getRuntime().removeShutdownHook(exitHook);
        } catch (IllegalStateException _) {
            // The JVM is exiting, and the hook finds nothing left or writes it.
        }
    }

    /** Returns a failure as an exception to throw, or throws it if it is an error. */
    static RuntimeException unchecked(Throwable cause) {
        if (cause instanceof Error error) {
            throw error;
        }
        return cause instanceof RuntimeException exception
                ? exception
                : new IllegalStateException("The chunk store failed: " + cause, cause);
    }

    private void writeWhenDue() {
        while (awaitDue()) {
            synchronized (writing) {
                Failure failed = isStopped() ? null : write();
                if (failed != null) {
                    failure.set(failed);
                }
            }
        }
    }

    private synchronized boolean isStopped() {
        return stopped;
    }

    private synchronized boolean awaitDue() {
        try {
            while (!stopped) {
                long left = dueNanos - System.nanoTime();
                if (ready == null) {
                    wait();
                } else if (urgent || left <= 0) {
                    return true;
                } else {
                    TimeUnit.NANOSECONDS.timedWait(this, left);
                }
            }
        } catch (InterruptedException e) {
            failure.set(new Failure(handedOver, e));
        }
        return false;
    }

    private @Nullable Failure write() {
        synchronized (writing) {
            SaveBatch.Builder taken;
            long handover;
            synchronized (this) {
                taken = ready;
                handover = handedOver;
                ready = null;
                urgent = false;
                retrying = false;
            }
            if (taken == null) {
                return null;
            }
            long start = System.nanoTime();
            try {
                SaveBatch batch = taken.build();
                if (!batch.isEmpty()) {
                    store.write(batch);
                }
                written = handover;
                return null;
            } catch (Throwable cause) {
                putBack(taken);
                return new Failure(handover, cause);
            } finally {
                world.phases.storing.addSince(start);
            }
        }
    }

    private synchronized void putBack(SaveBatch.Builder older) {
        ready = ready == null ? older : older.add(ready.build());
        dueNanos = System.nanoTime() + RETRY_NANOS;
        retrying = true;
        notifyAll();
    }

    /**
     * Writes all that the game has handed over, with the edits that its thread may never finish. If
     * that thread goes on and closes the streamer, its own write comes after this one and has more.
     */
    private void writeAtExit() {
        synchronized (writing) {
            var batch = SaveBatch.builder();
            try {
                batch.putAll(world.unfinished(() -> takeAll(batch)).get());
                SaveBatch all = batch.build();
                if (!all.isEmpty()) {
                    store.write(all);
                }
            } catch (RuntimeException e) {
                // The logging system has a shutdown hook too, after which it prints nothing.
                System.err.println("The last changes were not saved on exit: " + e.getMessage());
            }
        }
    }

    /** Copies everything, and stops the background writes, which could only be older after this. */
    private synchronized void takeAll(SaveBatch.Builder batch) {
        stopped = true;
        notifyAll();
        handOver();
        if (ready != null) {
            batch.add(ready.build());
        }
        expected.forEach(batch::add);
    }
}
