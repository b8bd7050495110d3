package org.ragnavoxel.streaming;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.ecs.Subscription;
import org.ragnavoxel.saving.internal.EntityCapture;
import org.ragnavoxel.saving.internal.SaveAtExit;
import org.ragnavoxel.voxel.ChunkCoord;
import org.ragnavoxel.voxel.chunks.Chunk;
import org.ragnavoxel.voxel.chunks.ChunkStore;
import org.ragnavoxel.voxel.chunks.SaveBatch;
import org.ragnavoxel.voxel.chunks.SaveSlot;
import org.ragnavoxel.world.ChangeSet;
import org.ragnavoxel.world.ChunkChange;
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
    /** How long a commit is put off for what follows from its edits, such as a tree's fall. */
    private static final long LONGEST_HOLD_NANOS = 500_000_000;

    final KeptEntities entities;

    private final ChunkStore store;
    private final boolean durable;
    private final SaveQueue queue;
    private final WorldCore world;
    private final Map<ChunkCoord, Long> lastChanged = new HashMap<>();
    private final Map<String, Optional<byte[]>> data = new HashMap<>();
    private final SaveRequests requests;
    private final Runnable stopEviction;
    private final @Nullable SaveAtExit atExit;

    /** When the entities were last copied, or found not to need it. */
    private long lastLookNanos;

    /** Since when the next commit has been put off, if it has. */
    private OptionalLong heldSinceNanos = OptionalLong.empty();

    private long lastRepairNanos = System.nanoTime();
    private boolean hurried;
    private boolean slotStaged;
    private boolean requested;
    private boolean followUpsWanted;
    private boolean closed;

    /** The last argument keeps the evictor from writing what it has taken so far. */
    Saver(ChunkStore store, SaveQueue queue, WorldCore world, Runnable stopEviction) {
        this.store = store;
        this.queue = queue;
        this.world = world;
        requests = new SaveRequests(queue);
        entities = new KeptEntities(store, queue.archive, this::handOver);
        world.futures.addFinisher(this::finishRequests);
        durable = store.isDurable();
        if (durable) {
            world.addRecorder(this::changed);
            queue.start();
        }
        atExit = durable ? new SaveAtExit(world, new LastWrite(world, queue, entities)) : null;
        lastLookNanos = System.nanoTime() - queue.delayNanos();
        this.stopEviction = stopEviction;
    }

    /**
     * Saves every change so far, pending stamps and blasts included. It does not wait for the disk.
     *
     * @return a future that completes in an update once all that is durable, or fails with what the
     *     store threw. Joining it on the streamer's thread {@linkplain #flush flushes}, as does
     *     joining one that is derived from it. A future that merely waits for it, as that of {@code
     *     allOf} does, must not be joined there.
     */
    public CompletableFuture<@Nullable Void> save() {
        requireOpen();
        return request(null, true);
    }

    /**
     * Does what {@link #save} does, but never holds an update up. Like any commit in the
     * background, it keeps the damage that workers have not finished within half a second, to be
     * finished after loading. A blast that has changed no voxel by then is left to the next commit.
     */
    public CompletableFuture<@Nullable Void> autosave() {
        requireOpen();
        return request(null, false);
    }

    /**
     * Does what {@link #save} does, and keeps that commit as a {@linkplain ChunkStore#slots slot}.
     *
     * @param thumbnail makes the slot's picture, or no bytes, on the thread that writes
     * @throws UnsupportedOperationException if a game's own store has no slots
     */
    public CompletableFuture<SaveSlot> saveSlot(String name, Supplier<byte[]> thumbnail) {
        requireOpen();
        if (world.isReplica()) {
            throw new IllegalStateException(
                    "A replica has only a part of its world, and saves none");
        }
        var _ = store.slots();
        var slot = new SlotRequest(name, thumbnail);
        return request(slot, true).thenApply(_ -> slot.result());
    }

    /**
     * Finishes pending stamps and blasts and waits until every change is durable, or throws and
     * keeps them.
     */
    public void flush() {
        requireOpen();
        world.flushFollowUps();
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
        return requests.onFailure(listener);
    }

    boolean owns(ChunkStore other) {
        return store.equals(other);
    }

    /** Returns whether the store {@linkplain ChunkStore#isDurable outlives the process}. */
    public boolean isDurable() {
        return durable;
    }

    /** A store that is not durable gets its chunks as they are evicted instead. */
    private void changed(ChangeSet changes) {
        stage(changes.chunks().stream().map(ChunkChange::after).toList());
    }

    private void stage(List<Chunk> chunks) {
        long handover = queue.stage(batch -> batch.putAll(chunks));
        chunks.forEach(chunk -> lastChanged.put(chunk.coord(), handover));
    }

    /** Writes the chunks again that the source could not finish for their last write. */
    private void repair() {
        lastRepairNanos = System.nanoTime();
        Set<ChunkCoord> coords = queue.partial.approximated();
        if (durable && !coords.isEmpty()) {
            stage(world.changed.held(coords::contains, Integer.MAX_VALUE));
        }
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
        return durable
                && lastChanged.getOrDefault(coord, 0L) <= queue.written()
                && !queue.partial.approximated().contains(coord);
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
            atExit.saveOnOwner(this::announceEnd, this::flush);
        }
        if (System.nanoTime() - lastRepairNanos > SaveQueue.RETRY_NANOS) {
            repair();
        }
        commitIfDue();
        requests.report();
    }

    /** Tells the game that its entities are about to be saved for the last time. */
    void announceEnd() {
        try {
            entities.announceEnd();
        } finally {
            if (!world.guard.isClosed()) {
                world.publish();
            }
        }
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

    private CompletableFuture<@Nullable Void> request(
            @Nullable SlotRequest slot, boolean withFollowUps) {
        world.publish();
        var future = world.futures.<@Nullable Void>pending();
        world.afterPending(
                () -> {
                    requests.add(future);
                    requested = true;
                    followUpsWanted |= withFollowUps;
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
        if (isHeld()) {
            return;
        }
        if (followUpsWanted && world.hasFollowUps()) {
            world.flushFollowUps();
        }
        // What follows from the edits may be a first entity, as displaced liquid is.
        boolean unfinished = queue.hasStaged() && world.hasFollowUps() && !entities.matter();
        boolean due =
                requested
                        || (entities.isAttached()
                                && (unfinished || (queue.isIdle() && isCaptureDue())));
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
        } else if (queue.hasStaged() && !entities.matter()) {
            handOver();
        }
    }

    /** A slot is of one moment, so it has the work done at once instead. */
    private boolean isHeld() {
        if (slotStaged || !queue.hasStaged() || !world.hasFollowUps()) {
            heldSinceNanos = OptionalLong.empty();
            return false;
        }
        if (heldSinceNanos.isEmpty()) {
            heldSinceNanos = OptionalLong.of(System.nanoTime());
        }
        return System.nanoTime() - heldSinceNanos.getAsLong() < LONGEST_HOLD_NANOS;
    }

    private boolean isCaptureDue() {
        if (entities.wantCommit() || (hurried && queue.hasStaged())) {
            return true;
        }
        if (!durable || System.nanoTime() - lastLookNanos < queue.delayNanos()) {
            return false;
        }
        // Finding that there are none takes a query for each registered class.
        lastLookNanos = System.nanoTime();
        return entities.matter();
    }

    /** Returns whether entities went with it. */
    private boolean handOver() {
        if (slotStaged && !durable) {
            stopEviction.run();
            queue.stage(batch -> batch.putAll(world.changed.held(_ -> true, Integer.MAX_VALUE)));
        }
        slotStaged = false;
        requested = false;
        followUpsWanted = false;
        heldSinceNanos = OptionalLong.empty();
        EntityCapture capture = entities.capture();
        queue.handOver(capture);
        if (capture != null) {
            lastLookNanos = System.nanoTime();
        }
        return capture != null;
    }

    private void announceSave() {
        if (entities.isAttached()) {
            entities.announceSave();
            if (!world.guard.isClosed()) {
                world.publish();
            }
        }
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
                entities.release();
            } finally {
                writeAll();
            }
        }
    }

    private boolean finishRequests() {
        boolean any = !requests.isEmpty();
        if (any) {
            world.flushFollowUps();
            announceSave();
            writeAll();
        }
        return any;
    }

    private void writeAll() {
        try {
            repair();
            handOver();
            queue.flush();
        } catch (RuntimeException failure) {
            requests.failAll(failure);
            throw failure;
        }
        requests.report();
    }

    private void requireOpen() {
        world.guard.requireOwner();
        if (closed) {
            throw new IllegalStateException("The streamer is closed");
        }
    }
}
