package org.ragnavoxel.streaming;

import java.util.ArrayDeque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.ecs.Subscription;
import org.ragnavoxel.events.internal.Listeners;
import org.ragnavoxel.voxel.ChunkCoord;
import org.ragnavoxel.voxel.chunks.Chunk;
import org.ragnavoxel.voxel.chunks.ChunkStore;
import org.ragnavoxel.voxel.chunks.SaveBatch;
import org.ragnavoxel.world.ChangeSet;
import org.ragnavoxel.world.internal.WorldCore;

/**
 * A streamer's saving. Edits reach a durable store by themselves: in the background within {@link
 * StreamingConfig#saveSeconds}, when the streamer closes, and when the JVM exits. All that changes
 * between two updates goes into one commit, the game's data included.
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
    private boolean requested;
    private boolean closed;

    Saver(ChunkStore store, SaveQueue queue, WorldCore world) {
        this.store = store;
        this.queue = queue;
        this.world = world;
        world.futures.addFinisher(this::finishRequests);
        durable = store.isDurable();
        if (durable) {
            world.addRecorder(this::changed);
            queue.start();
        }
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
        world.publish();
        var future = world.futures.<@Nullable Void>pending();
        world.afterPending(
                () -> {
                    requests.add(new Request(queue.stage(_ -> {}), future));
                    requested = true;
                });
        return future;
    }

    /**
     * Finishes pending stamps and waits until every change is durable, or throws and keeps them.
     */
    public void flush() {
        requireOpen();
        world.flushEdits();
        writeAll();
    }

    /**
     * Keeps a copy of some bytes under a name, such as the player's place or an inventory. They are
     * never durable before the edits that were made before them. It is cheap enough for each frame.
     */
    public void putData(String name, byte[] bytes) {
        requireOpen();
        change(name, SaveBatch.builder().putData(name, bytes).build(), bytes.clone());
    }

    /** Forgets the data under a name. */
    public void deleteData(String name) {
        requireOpen();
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

    /** Writes what has been committed so far, and calls no code of the game's. */
    void writeNow() {
        queue.flush();
    }

    /** Returns whether the store has a held chunk's newest version. */
    boolean isSaved(ChunkCoord coord) {
        return durable && lastChanged.getOrDefault(coord, 0L) <= queue.written();
    }

    /** Cuts the wait short, for a chunk that is held for no other reason. */
    void hurry() {
        queue.hurry();
    }

    /** Hands the frame's changes over, and tells the game what has become of earlier ones. */
    void endUpdate() {
        queue.handOver();
        if (requested && durable) {
            queue.writeSoon();
        } else if (requested) {
            queue.flush();
        }
        requested = false;
        SaveQueue.Failure failure = queue.takeFailure();
        completeWritten();
        if (failure != null) {
            RuntimeException cause = SaveQueue.unchecked(failure.cause());
            boolean taken = failUpTo(failure.handover(), cause);
            if (failureListeners.isEmpty() && !taken) {
                throw cause;
            }
            failureListeners.tell(listener -> listener.accept(cause));
        }
    }

    /** Writes what is left, with the chunks that are still held. It can be tried again. */
    void close(List<Chunk> held) {
        if (!closed && !durable) {
            queue.stage(batch -> batch.putAll(held));
        }
        closed = true;
        try {
            writeAll();
        } finally {
            queue.stop();
        }
    }

    private void change(String name, SaveBatch change, byte @Nullable [] bytes) {
        data.put(name, Optional.ofNullable(bytes));
        world.publish();
        queue.expect(change);
        world.afterPending(queue::stageExpected);
    }

    private boolean finishRequests() {
        boolean any = !requests.isEmpty();
        if (any) {
            writeAll();
        }
        return any;
    }

    private void writeAll() {
        try {
            queue.flush();
        } catch (RuntimeException failure) {
            completeWritten();
            failUpTo(Long.MAX_VALUE, failure);
            throw failure;
        }
        completeWritten();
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
