package org.ragnavoxel.streaming;

import java.io.UncheckedIOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.voxel.ChunkCoord;
import org.ragnavoxel.voxel.Units;
import org.ragnavoxel.voxel.chunks.Chunk;
import org.ragnavoxel.voxel.chunks.ChunkStore;
import org.ragnavoxel.voxel.chunks.SaveBatch;
import org.ragnavoxel.work.internal.ChunkTask;
import org.ragnavoxel.work.internal.Cost;
import org.ragnavoxel.work.internal.FrameClock;
import org.ragnavoxel.work.internal.Viewpoints;
import org.ragnavoxel.work.internal.WorkQueue;
import org.ragnavoxel.world.internal.MemoryAccount;
import org.ragnavoxel.world.internal.WorldCore;

/**
 * Lets go of changed chunks that no focus is near, a few at a time, once the store has them. The
 * saver writes them to a durable store, and this class to any other.
 */
final class Evictor implements MemoryAccount.User {
    private static final int CHUNKS_A_WRITE = 4;
    private static final int CHUNKS_A_REVIEW = 128;
    private static final double RETRY_SECONDS = 5;

    private final WorldCore core;
    private final ChunkStore store;
    private final Saver saver;
    private final ChunkRings rings;
    private final ChunkEntities entities;
    private final WorkQueue queue;
    private final Viewpoints foci;
    private final FrameClock clock;
    private final Cost cost = new Cost();
    private final Queue<ChunkCoord> unreviewed = new ArrayDeque<>();

    /** When to try again, for the chunks that the source could not finish. */
    private final Map<ChunkCoord, Double> unfinished = new HashMap<>();

    private @Nullable Write writing;
    private double retryAt = Double.NEGATIVE_INFINITY;

    Evictor(
            WorldCore core,
            ChunkStore store,
            Saver saver,
            ChunkRings rings,
            ChunkEntities entities,
            WorkQueue queue,
            Viewpoints foci,
            FrameClock clock) {
        this.core = core;
        this.store = store;
        this.saver = saver;
        this.rings = rings;
        this.entities = entities;
        this.queue = queue;
        this.foci = foci;
        this.clock = clock;
    }

    boolean isWriting() {
        return writing != null;
    }

    void review() {
        if (writing == null && !core.isReplica() && clock.nowSeconds() >= retryAt) {
            unfinished.values().removeIf(until -> until <= clock.nowSeconds());
            List<Chunk> far = findFar();
            if (!far.isEmpty()) {
                writing = new Write(far);
                queue.add(writing);
            }
        }
    }

    /** The chunks are counted where they are held. */
    @Override
    public long bytes() {
        return 0;
    }

    /**
     * Stores every far chunk now. If the store fails, they stay, and its next write reports that.
     */
    @Override
    public void release() {
        List<Chunk> far = core.changed.held(this::isFar, Integer.MAX_VALUE);
        if (far.isEmpty() || clock.nowSeconds() < retryAt) {
            return;
        }
        callOff();
        try {
            if (saver.isDurable()) {
                saver.writeNow();
                letGo(far.stream().filter(chunk -> saver.isSaved(chunk.coord())).toList());
            } else {
                letGo(write(far));
            }
            putOffUnfinished(far);
        } catch (UncheckedIOException _) {
            retryAt = clock.nowSeconds() + RETRY_SECONDS;
        }
    }

    /** Makes sure that the chunks which it has taken so far are not written over newer ones. */
    void callOff() {
        if (writing != null) {
            writing.callOff();
        }
    }

    /** Tells the store that a closing streamer is done with the chunks that it still holds. */
    void closed() {
        core.changed.held(_ -> true, Integer.MAX_VALUE).forEach(it -> store.evicted(it.coord()));
    }

    void releaseIfSaved(ChunkCoord coord) {
        Chunk held = core.changed.held(coord);
        if (held != null && saver.isSaved(coord)) {
            letGo(List.of(held));
        }
    }

    /** With many chunks held, as on a server, each update looks at the next few. */
    private List<Chunk> findFar() {
        if (core.changed.heldCount() <= CHUNKS_A_REVIEW) {
            unreviewed.clear();
            return core.changed.held(this::mayGo, CHUNKS_A_WRITE);
        }
        if (unreviewed.isEmpty()) {
            core.changed
                    .held(_ -> true, Integer.MAX_VALUE)
                    .forEach(chunk -> unreviewed.add(chunk.coord()));
        }
        List<Chunk> far = new ArrayList<>();
        for (int i = 0;
                i < CHUNKS_A_REVIEW && far.size() < CHUNKS_A_WRITE && !unreviewed.isEmpty();
                i++) {
            Chunk chunk = core.changed.held(unreviewed.remove());
            if (chunk != null && mayGo(chunk.coord())) {
                far.add(chunk);
            }
        }
        return far;
    }

    private boolean isFar(ChunkCoord coord) {
        return !core.isReplica() && !rings.isInFirstRing(coord) && !unfinished.containsKey(coord);
    }

    private void putOffUnfinished(List<Chunk> chunks) {
        for (Chunk chunk : chunks) {
            if (!PartialChunks.isComplete(chunk)) {
                unfinished.put(chunk.coord(), clock.nowSeconds() + RETRY_SECONDS);
            }
        }
    }

    private boolean mayGo(ChunkCoord coord) {
        if (!isFar(coord) || core.hasPendingEdits(coord)) {
            return false;
        }
        if (saver.isDurable() && !saver.isSaved(coord)) {
            saver.hurry();
            return false;
        }
        return true;
    }

    /** Returns those that it has written, which are all that the source could finish. */
    private List<Chunk> write(List<Chunk> chunks) {
        PartialChunks.generate(chunks);
        List<Chunk> complete = chunks.stream().filter(PartialChunks::isComplete).toList();
        if (!complete.isEmpty()) {
            long start = System.nanoTime();
            store.write(SaveBatch.builder().putAll(complete).build());
            core.phases.storing.addSince(start);
        }
        return complete;
    }

    private void letGo(List<Chunk> written) {
        for (Chunk chunk : core.changed.release(written)) {
            entities.setChanged(chunk.coord(), null);
            saver.forget(chunk.coord());
            store.evicted(chunk.coord());
            rings.adopt(chunk);
        }
        core.lookup.forget();
    }

    private final class Write extends ChunkTask {
        private final List<Chunk> chunks;
        private List<Chunk> stored = List.of();
        private boolean calledOff;

        /**
         * It goes with the loads, so that a long flight cannot put it off until memory runs out.
         */
        Write(List<Chunk> chunks) {
            super(Need.DATA, cost, foci, chunks.getFirst().coord());
            this.chunks = chunks;
        }

        /** Makes sure that it writes nothing after this, over a newer version. */
        synchronized void callOff() {
            calledOff = true;
            queue.cancel(this);
            writing = null;
        }

        @Override
        protected double order() {
            return 0;
        }

        @Override
        protected synchronized void work() {
            if (!calledOff) {
                stored = saver.isDurable() ? chunks : write(chunks);
            }
            // The rings will want the coarse levels on the main thread.
            stored.forEach(chunk -> chunk.atLevel(Units.BLOCK_LEVEL));
        }

        @Override
        protected boolean takeIn() {
            writing = null;
            letGo(stored);
            putOffUnfinished(chunks);
            return true;
        }

        /** By then other chunks may be far, or these newer. */
        @Override
        protected boolean retryAfterFailure() {
            writing = null;
            retryAt = clock.nowSeconds() + RETRY_SECONDS;
            return false;
        }
    }
}
