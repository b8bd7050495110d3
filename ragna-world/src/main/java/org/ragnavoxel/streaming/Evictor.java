package org.ragnavoxel.streaming;

import java.util.List;
import java.util.function.Predicate;
import org.ragnavoxel.voxel.ChunkCoord;
import org.ragnavoxel.voxel.Units;
import org.ragnavoxel.voxel.chunks.Chunk;
import org.ragnavoxel.work.internal.Cost;
import org.ragnavoxel.work.internal.FrameClock;
import org.ragnavoxel.work.internal.Viewpoints;
import org.ragnavoxel.work.internal.WorkQueue;

/**
 * Lets go of changed chunks that no focus is near, a few at a time, once the store has them. The
 * saver writes them to a durable store, and this class to any other.
 */
final class Evictor {
    private static final int CHUNKS_A_WRITE = 4;
    private static final double RETRY_SECONDS = 5;

    private final ChangedChunks changed;
    private final Saver saver;
    private final ChunkRings rings;
    private final WorkQueue queue;
    private final Viewpoints foci;
    private final FrameClock clock;
    private final Predicate<ChunkCoord> isFar;
    private final Cost cost = new Cost();
    private boolean writing;
    private double retryAt = Double.NEGATIVE_INFINITY;

    Evictor(
            ChangedChunks changed,
            Saver saver,
            ChunkRings rings,
            WorkQueue queue,
            Viewpoints foci,
            FrameClock clock,
            Predicate<ChunkCoord> isFar) {
        this.changed = changed;
        this.saver = saver;
        this.rings = rings;
        this.queue = queue;
        this.foci = foci;
        this.clock = clock;
        this.isFar = isFar;
    }

    boolean isWriting() {
        return writing;
    }

    void review() {
        if (!writing && clock.nowSeconds() >= retryAt) {
            List<Chunk> far = changed.held(this::mayGo, CHUNKS_A_WRITE);
            if (!far.isEmpty()) {
                writing = true;
                queue.add(new Write(far));
            }
        }
    }

    private boolean mayGo(ChunkCoord coord) {
        if (!isFar.test(coord)) {
            return false;
        }
        if (saver.isDurable() && !saver.isSaved(coord)) {
            saver.hurry();
            return false;
        }
        return true;
    }

    private final class Write extends ChunkTask {
        private final List<Chunk> chunks;

        /**
         * It goes with the loads, so that a long flight cannot put it off until memory runs out.
         */
        Write(List<Chunk> chunks) {
            super(Need.DATA, cost, foci, chunks.getFirst().coord());
            this.chunks = chunks;
        }

        @Override
        protected double order() {
            return 0;
        }

        @Override
        protected void work() {
            if (!saver.isDurable()) {
                changed.write(chunks);
            }
            // The rings will want the coarse levels on the main thread.
            chunks.forEach(chunk -> chunk.atLevel(Units.BLOCK_LEVEL));
        }

        @Override
        protected boolean takeIn() {
            writing = false;
            changed.release(chunks).forEach(rings::adopt);
            return true;
        }

        @Override
        protected void failed() {
            writing = false;
            retryAt = clock.nowSeconds() + RETRY_SECONDS;
        }
    }
}
