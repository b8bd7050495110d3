package org.ragnavoxel.streaming;

import java.util.ArrayDeque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.ecs.Subscription;
import org.ragnavoxel.ecs.World;
import org.ragnavoxel.events.internal.Listeners;
import org.ragnavoxel.saving.internal.EntityCapture;
import org.ragnavoxel.saving.internal.StreamedEntities;
import org.ragnavoxel.voxel.ChunkCoord;
import org.ragnavoxel.voxel.chunks.Chunk;
import org.ragnavoxel.voxel.chunks.ChunkStore;
import org.ragnavoxel.voxel.chunks.SaveBatch;
import org.ragnavoxel.voxel.chunks.SaveSlot;
import org.ragnavoxel.work.internal.Viewpoints;
import org.ragnavoxel.world.ChangeSet;
import org.ragnavoxel.world.internal.WorldCore;

/**
 * A streamer's saving. Edits and {@linkplain org.ragnavoxel.ecs.data.ComponentRegistry registered}
 * entities reach a durable store by themselves: in the background within {@link
 * StreamingConfig#saveSeconds}, when the streamer closes, and when the JVM exits. A commit holds
 * the world as it was between two updates, the game's data included.
 *
 * <p>It belongs to the streamer's thread, and ends with the streamer.
 */
public final class Saver {
    private record Request(long handover, CompletableFuture<@Nullable Void> future) {}

    private final ChunkStore store;
    private final boolean durable;
    private final SaveQueue queue;
    private final WorldCore world;
    private final Map<ChunkCoord, Long> lastChanged = new HashMap<>();
    private final Map<String, Optional<byte[]>> data = new HashMap<>();
    private final ArrayDeque<Request> requests = new ArrayDeque<>();
    private final Listeners<Consumer<? super RuntimeException>> failureListeners =
            new Listeners<>();
    private final Runnable stopEviction;
    private final @Nullable SaveAtExit atExit;
    private volatile @Nullable StreamedEntities entities;
    private @Nullable Subscription ecsClosing;

    /** When the entities were last copied, or found not to need it. */
    private long lastLookNanos;

    private boolean hurried;
    private boolean slotStaged;
    private boolean requested;
    private boolean closed;

    /** The last argument keeps the evictor from writing what it has taken so far. */
    Saver(ChunkStore store, SaveQueue queue, WorldCore world, Runnable stopEviction) {
        this.store = store;
        this.queue = queue;
        this.world = world;
        world.futures.addFinisher(this::finishRequests);
        durable = store.isDurable();
        if (durable) {
            world.addRecorder(this::changed);
            queue.start();
        }
        atExit = durable ? new SaveAtExit(world, queue, () -> entities) : null;
        lastLookNanos = System.nanoTime() - queue.delayNanos();
        this.stopEviction = stopEviction;
    }

    /**
     * Saves every change so far, pending stamps included, without waiting.
     *
     * @return a future that completes in an update once all that is durable, or fails with what the
     *     store threw. Joining it on the streamer's thread {@linkplain #flush flushes}, as does
     *     joining one that is derived from it. A future that merely waits for it, as that of {@code
     *     allOf} does, must not be joined there.
     */
    public CompletableFuture<@Nullable Void> save() {
        requireOpen();
        return request(null);
    }

    /**
     * Does what {@link #save} does, and keeps that commit as a {@linkplain ChunkStore#slots slot}.
     *
     * @param thumbnail makes the slot's picture, or no bytes, on the thread that writes
     * @throws UnsupportedOperationException if a game's own store has no slots
     */
    public CompletableFuture<SaveSlot> saveSlot(String name, Supplier<byte[]> thumbnail) {
        requireOpen();
        var _ = store.slots();
        var slot = new SlotRequest(name, thumbnail);
        return request(slot).thenApply(_ -> slot.result());
    }

    /**
     * Finishes pending stamps and waits until every change is durable, or throws and keeps them.
     */
    public void flush() {
        requireOpen();
        world.flushEdits();
        announceSave();
        writeAll();
    }

    /**
     * Keeps a copy of some bytes under a name, such as the player's place or an inventory. They are
     * never durable before the edits that were made before them. It is cheap enough for each frame.
     */
    public void putData(String name, byte[] bytes) {
        change(name, SaveBatch.builder().putData(name, bytes).build(), bytes.clone());
    }

    /** Forgets the data under a name. */
    public void deleteData(String name) {
        change(name, SaveBatch.builder().deleteData(name).build(), null);
    }

    /** Returns a copy of the data under a name. The first call for a name waits for the store. */
    public Optional<byte[]> data(String name) {
        requireOpen();
        return data.computeIfAbsent(name, store::readData).map(byte[]::clone);
    }

    /**
     * Has a listener told, in an update, whenever a write in the background fails. Without one the
     * update throws, unless a future of {@link #save} takes the failure. The changes are kept
     * either way, and tried again every five seconds.
     */
    public Subscription onFailure(Consumer<? super RuntimeException> listener) {
        requireOpen();
        return failureListeners.add(listener);
    }

    /** Returns whether an ECS world's entities are saved here. It takes the first that is free. */
    boolean keepEntitiesOf(World ecs, Viewpoints foci, double radiusMetres) {
        if (ecsClosing == null && !closed && store.keepsRecords()) {
            entities = StreamedEntities.attach(ecs, queue.archive, foci, radiusMetres);
            ecsClosing = entities == null ? null : ecs.onClose(this::ecsCloses);
            withEntities(StreamedEntities::replaceEarlyGlobals);
        }
        return entities != null;
    }

    /** Loads and unloads entities. */
    void follow() {
        withEntities(StreamedEntities::update);
    }

    boolean isSettled() {
        StreamedEntities open = entities;
        return open == null || open.isSettled();
    }

    /** Waits a moment for entities, and returns whether the next update has any to take. */
    boolean awaitWork() {
        StreamedEntities open = entities;
        return open != null && open.awaitWork();
    }

    boolean owns(ChunkStore other) {
        return store.equals(other);
    }

    boolean isDurable() {
        return durable;
    }

    /** A store that is not durable gets its chunks as they are evicted instead. */
    private void changed(ChangeSet changes) {
        long handover =
                queue.stage(batch -> changes.chunks().forEach(chunk -> batch.put(chunk.after())));
        changes.chunks().forEach(chunk -> lastChanged.put(chunk.coord(), handover));
    }

    /** Notes that a chunk is held no longer. */
    void forget(ChunkCoord coord) {
        lastChanged.remove(coord);
    }

    /** Writes what has been committed so far, and calls no listener of the game's. */
    void writeNow() {
        handOver();
        queue.flush();
    }

    /** Returns whether the store has a held chunk's newest version. */
    boolean isSaved(ChunkCoord coord) {
        return durable && lastChanged.getOrDefault(coord, 0L) <= queue.written();
    }

    /** Cuts the wait short, for a chunk that is held for no other reason. */
    void hurry() {
        hurried = true;
        queue.hurry();
    }

    /** Hands the frame's changes over, and tells the game what has become of earlier ones. */
    void endUpdate() {
        if (closed) {
            return;
        }
        if (atExit != null && atExit.isAsking()) {
            announceEnd();
            flush();
            atExit.done();
        }
        commitIfDue();
        SaveQueue.Failure failure = queue.takeFailure();
        completeWritten();
        if (failure != null) {
            RuntimeException cause = SaveQueue.unchecked(failure.cause());
            report(cause, failUpTo(failure.handover(), cause));
        }
        reportOmission();
    }

    /** Tells the game that its entities are about to be saved for the last time. */
    void announceEnd() {
        withEntities(StreamedEntities::announceEnd);
        announceSave();
    }

    /** Writes what is left, with the chunks that are still held. It can be tried again. */
    void close(List<Chunk> held) {
        if (!closed && !durable) {
            queue.stage(batch -> batch.putAll(held));
        }
        closed = true;
        try {
            writeLast();
            if (atExit != null) {
                atExit.done();
            }
        } finally {
            queue.stop();
            if (atExit != null) {
                atExit.close();
            }
        }
    }

    private CompletableFuture<@Nullable Void> request(@Nullable SlotRequest slot) {
        world.publish();
        var future = world.futures.<@Nullable Void>pending();
        world.afterPending(
                () -> {
                    requests.add(new Request(queue.stage(_ -> {}), future));
                    requested = true;
                    if (slot != null) {
                        queue.stageSlot(slot);
                        slotStaged = true;
                    }
                });
        return future;
    }

    /**
     * Edits go to the queue in each update while there are no entities. With them, edits wait for
     * the next copy of the entities, which is too dear for each frame.
     */
    private void commitIfDue() {
        StreamedEntities open = entities;
        boolean due = requested || (open != null && queue.isIdle() && isCaptureDue(open));
        hurried = false;
        if (due) {
            announceSave();
            if (closed) {
                return;
            }
            boolean urgent = requested;
            boolean captured = handOver();
            if (urgent && !durable) {
                queue.flush();
            } else if (urgent || captured) {
                queue.start();
                queue.writeSoon();
            }
        } else if (queue.hasStaged() && (open == null || !open.matter())) {
            queue.handOver(null);
        }
    }

    private boolean isCaptureDue(StreamedEntities open) {
        if (open.wantCommit() || (hurried && queue.hasStaged())) {
            return true;
        }
        if (!durable || System.nanoTime() - lastLookNanos < queue.delayNanos()) {
            return false;
        }
        // Finding that there are none takes a query for each registered class.
        lastLookNanos = System.nanoTime();
        return open.matter();
    }

    /** Returns whether entities went with it. */
    private boolean handOver() {
        if (slotStaged && !durable) {
            stopEviction.run();
            queue.stage(batch -> batch.putAll(world.changed.held(_ -> true, Integer.MAX_VALUE)));
        }
        slotStaged = false;
        requested = false;
        StreamedEntities open = entities;
        EntityCapture capture = open == null ? null : open.capture();
        queue.handOver(capture);
        if (capture != null) {
            lastLookNanos = System.nanoTime();
        }
        return capture != null;
    }

    private void announceSave() {
        if (entities != null) {
            withEntities(StreamedEntities::announceSave);
            if (!world.guard.isClosed()) {
                world.publish();
            }
        }
    }

    /** The entities are about to be gone, so this is their last copy. */
    private void ecsCloses() {
        try {
            withEntities(StreamedEntities::announceEnd);
            withEntities(StreamedEntities::announceSave);
        } finally {
            try {
                handOver();
            } finally {
                releaseEntities();
            }
        }
    }

    private void releaseEntities() {
        StreamedEntities open = entities;
        entities = null;
        if (open != null) {
            Objects.requireNonNull(ecsClosing).close();
            open.close(durable);
        }
    }

    private void withEntities(Consumer<StreamedEntities> action) {
        StreamedEntities open = entities;
        if (open != null) {
            action.accept(open);
        }
    }

    private void reportOmission() {
        RuntimeException omission = queue.takeOmission();
        if (omission != null) {
            report(omission, false);
        }
    }

    private void report(RuntimeException cause, boolean taken) {
        if (failureListeners.isEmpty() && !taken) {
            throw cause;
        }
        failureListeners.tell(listener -> listener.accept(cause));
    }

    private void change(String name, SaveBatch change, byte @Nullable [] bytes) {
        if (atExit != null && atExit.isCurrentThread()) {
            queue.expect(change); // From a listener that hears of the last unload.
            return;
        }
        requireOpen();
        data.put(name, Optional.ofNullable(bytes));
        world.publish();
        queue.expect(change);
        world.afterPending(queue::stageExpected);
    }

    /** Entities that cannot be copied must not cost the edits. */
    private void writeLast() {
        try {
            handOver();
        } finally {
            try {
                releaseEntities();
            } finally {
                writeAll();
            }
        }
    }

    private boolean finishRequests() {
        boolean any = !requests.isEmpty();
        if (any) {
            announceSave();
            writeAll();
        }
        return any;
    }

    private void writeAll() {
        try {
            handOver();
            queue.flush();
        } catch (RuntimeException failure) {
            completeWritten();
            failUpTo(Long.MAX_VALUE, failure);
            throw failure;
        }
        completeWritten();
        reportOmission();
    }

    private void completeWritten() {
        while (!requests.isEmpty() && requests.getFirst().handover <= queue.written()) {
            requests.remove().future.complete(null);
        }
    }

    /** Returns whether any future took the failure. One that a callback asks for is left. */
    private boolean failUpTo(long handover, RuntimeException cause) {
        List<Request> failed = requests.stream().filter(one -> one.handover <= handover).toList();
        requests.removeAll(failed);
        failed.forEach(request -> request.future.completeExceptionally(cause));
        return !failed.isEmpty();
    }

    private void requireOpen() {
        world.guard.requireOwner();
        if (closed) {
            throw new IllegalStateException("The streamer is closed");
        }
    }
}
