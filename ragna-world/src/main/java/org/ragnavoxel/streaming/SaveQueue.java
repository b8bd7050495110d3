package org.ragnavoxel.streaming;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.core.internal.os.ThreadPriority;
import org.ragnavoxel.saving.internal.EntityArchive;
import org.ragnavoxel.saving.internal.EntityCapture;
import org.ragnavoxel.saving.internal.ExitHook;
import org.ragnavoxel.voxel.chunks.Chunk;
import org.ragnavoxel.voxel.chunks.ChunkStore;
import org.ragnavoxel.voxel.chunks.SaveBatch;
import org.ragnavoxel.work.internal.Phases;
import org.ragnavoxel.world.internal.WorldCore;

/**
 * What the store has yet to take. The main thread hands changes over under a number that rises,
 * with the entities as they are at that moment, and a write takes whole handovers: so a save always
 * holds the world as it was between two frames.
 */
final class SaveQueue {
    /** A write that threw, and the last handover that was in it. */
    record Failure(long handover, Throwable cause) {}

    static final long RETRY_NANOS = TimeUnit.SECONDS.toNanos(5);

    /** One or more handovers. It takes further ones until a slot is to be made of it. */
    private static final class Commit {
        final SaveBatch.Builder batch = SaveBatch.builder();
        final List<SlotRequest> slots = new ArrayList<>();
        @Nullable EntityCapture entities;
        long handover;

        void add(Commit later) {
            batch.add(later.batch.build());
            slots.addAll(later.slots);
            entities = later.entities == null ? entities : later.entities;
            handover = later.handover;
        }
    }

    final EntityArchive archive;

    private final ChunkStore store;
    private final Phases phases;
    private final long delayNanos;
    private final AtomicReference<@Nullable Failure> failure = new AtomicReference<>();
    private final AtomicReference<@Nullable RuntimeException> omission = new AtomicReference<>();

    final PartialChunks partial;

    /** Held during a write, which {@code this} never is. */
    private final Object writing = new Object();

    /** Data that waits for the edits that were submitted before it. */
    private final ArrayDeque<SaveBatch> expected = new ArrayDeque<>();

    private final ArrayDeque<Commit> ready = new ArrayDeque<>();
    private @Nullable Commit staged;
    private long handedOver;
    private long dueNanos;
    private boolean urgent;
    private boolean retrying;
    private boolean started;
    private boolean stopped;
    private volatile long written;
    private volatile @Nullable Thread writer;

    /** The last argument tells any thread whether the streamer lets generated voxels go. */
    SaveQueue(ChunkStore store, Phases phases, double delaySeconds, BooleanSupplier tight) {
        boolean durable = store.isDurable();
        partial =
                new PartialChunks(
                        cause -> omission.compareAndSet(null, cause),
                        () -> durable && tight.getAsBoolean());
        this.store = store;
        this.phases = phases;
        archive = new EntityArchive(store);
        delayNanos = (long) (delaySeconds * 1e9);
    }

    long delayNanos() {
        return delayNanos;
    }

    /** Writes from now on: on a thread of its own, since a disk would hold up a worker. */
    synchronized void start() {
        if (!started) {
            started = true;
            Thread.ofPlatform().name("ragna-saver").daemon().start(this::writeWhenDue);
        }
    }

    /** Adds to the next handover, and returns its number. */
    synchronized long stage(Consumer<SaveBatch.Builder> change) {
        change.accept(staged().batch);
        return handedOver + 1;
    }

    /** Has a slot made of the next handover. */
    synchronized void stageSlot(SlotRequest slot) {
        staged().slots.add(slot);
    }

    synchronized boolean hasStaged() {
        return staged != null;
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

    /** Takes null if no entity matters. */
    synchronized void handOver(@Nullable EntityCapture entities) {
        if (staged == null && entities == null) {
            return;
        }
        Commit next = staged();
        staged = null;
        next.entities = entities;
        next.handover = ++handedOver;
        if (ready.isEmpty()) {
            dueNanos = System.nanoTime() + delayNanos;
            notifyAll();
        }
        append(next);
    }

    /** Has what was handed over written at once. */
    synchronized void writeSoon() {
        if (!ready.isEmpty() && !urgent) {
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

    /** Returns the thread that is in a write, if one is. */
    @Nullable Thread writer() {
        return writer;
    }

    /** Returns whether the store has every handover. */
    synchronized boolean isIdle() {
        return written == handedOver;
    }

    /** Returns the latest failure in the background, once. */
    @Nullable Failure takeFailure() {
        return failure.get() == null ? null : failure.getAndSet(null);
    }

    /** Returns, once, why a commit that was written lacks a component, or some voxels' detail. */
    @Nullable RuntimeException takeOmission() {
        return omission.get() == null ? null : omission.getAndSet(null);
    }

    /** Writes every handover on this thread. If that throws, they are kept. */
    void flush() {
        // An interrupt would close the files of a game's own store under it.
        boolean interrupted = Thread.interrupted();
        try {
            PartialChunks.generate(readyChunks());
            Failure failed = writeReady();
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
    synchronized void stop() {
        stopped = true;
        notifyAll();
    }

    /**
     * Writes all that the game has handed over, with the edits that its thread may never finish. If
     * that thread goes on and closes the streamer, its own write comes after this one and has more.
     *
     * @param pendingToo whether to paint the edits that workers have; false once a source has
     *     exited
     * @param handOverEntities runs while no edit can be committed, and returns whether it could
     * @return false if it could not, and so nothing was written
     */
    boolean writeAtExit(WorldCore world, boolean pendingToo, BooleanSupplier handOverEntities) {
        if (!pendingToo) {
            partial.distrustSource();
        }
        synchronized (writing) {
            List<Commit> all = new ArrayList<>();
            Supplier<Collection<Chunk>> unfinished =
                    world.unfinished(
                            pendingToo,
                            () -> {
                                if (handOverEntities.getAsBoolean()) {
                                    all.addAll(takeAll());
                                }
                            });
            if (all.isEmpty()) {
                return false;
            }
            try {
                all.getLast().batch.putAll(unfinished.get());
            } catch (RuntimeException | Error thrown) {
                ExitHook.report(thrown);
            }
            Failure failed = write(all);
            RuntimeException lacking = failed == null ? takeOmission() : unchecked(failed.cause);
            if (lacking != null) {
                throw lacking;
            }
            return true;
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

    private Commit staged() {
        if (staged == null) {
            staged = new Commit();
        }
        return staged;
    }

    private void append(Commit next) {
        if (ready.isEmpty() || !ready.getLast().slots.isEmpty()) {
            ready.add(next);
        } else {
            ready.getLast().add(next);
        }
    }

    private void writeWhenDue() {
        ThreadPriority.lower();
        while (awaitDue()) {
            // No lock is held, so that a source that ends the program leaves the exit free.
            partial.prepare(readyChunks());
            synchronized (writing) {
                Failure failed = isStopped() ? null : writeReady();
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
                if (ready.isEmpty()) {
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

    private synchronized List<Chunk> readyChunks() {
        return ready.stream().flatMap(commit -> commit.batch.build().chunks().stream()).toList();
    }

    private @Nullable Failure writeReady() {
        synchronized (writing) {
            return write(takeReady());
        }
    }

    private synchronized List<Commit> takeReady() {
        List<Commit> taken = List.copyOf(ready);
        ready.clear();
        urgent = false;
        retrying = false;
        return taken;
    }

    /** Takes at least one commit, and stops the background writes, which could only be older. */
    private synchronized List<Commit> takeAll() {
        stop();
        stage(batch -> expected.forEach(batch::add));
        handOver(null);
        return takeReady();
    }

    private @Nullable Failure write(List<Commit> commits) {
        for (int i = 0; i < commits.size(); i++) {
            Commit commit = commits.get(i);
            long start = System.nanoTime();
            writer = Thread.currentThread();
            try {
                partial.write(commit.batch.build(), batch -> write(batch, commit.entities));
                commit.slots.forEach(slot -> slot.make(store));
                written = commit.handover;
            } catch (Throwable cause) {
                putBack(commits.subList(i, commits.size()), cause);
                return new Failure(commits.getLast().handover, cause);
            } finally {
                writer = null;
                phases.storing.addSince(start);
            }
        }
        return null;
    }

    private void write(SaveBatch batch, @Nullable EntityCapture entities) {
        if (entities != null) {
            RuntimeException lacking = archive.commit(batch, entities);
            omission.compareAndSet(null, lacking);
        } else if (!batch.isEmpty()) {
            store.write(batch);
        }
    }

    private synchronized void putBack(List<Commit> unwritten, Throwable cause) {
        List<Commit> newer = List.copyOf(ready);
        ready.clear();
        for (Commit commit : unwritten) {
            commit.slots.forEach(slot -> slot.fail(cause));
            commit.slots.clear();
            append(commit);
        }
        newer.forEach(this::append);
        dueNanos = System.nanoTime() + RETRY_NANOS;
        retrying = true;
        notifyAll();
    }
}
