package org.ragnavoxel.streaming;

import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import org.ragnavoxel.core.jobs.JobSystem;
import org.ragnavoxel.terrain.TerrainException;
import org.ragnavoxel.voxel.ChunkCoord;
import org.ragnavoxel.voxel.VoxelVolume;
import org.ragnavoxel.voxel.chunks.Chunk;
import org.ragnavoxel.voxel.chunks.SaveBatch;

/**
 * Keeps a failing terrain source from costing edits. An edited chunk may have voxels that nothing
 * has generated yet. If they cannot be, the store gets coarse cells in their place until they can.
 * Any thread may call it.
 */
final class PartialChunks {
    private static final Duration PATIENCE = Duration.ofSeconds(3);

    /** A streamer that is short of memory keeps about this many new chunks until their write. */
    private static final int MOST_KEPT = 32;

    private final Set<ChunkCoord> approximated = ConcurrentHashMap.newKeySet();
    private final Consumer<RuntimeException> failures;
    private final BooleanSupplier tight;
    private volatile boolean mayHang;
    private volatile boolean hung;

    /** Takes what tells whether generated voxels are being let go, and the store reads them all. */
    PartialChunks(Consumer<RuntimeException> failures, BooleanSupplier tight) {
        this.tight = tight;
        this.failures = failures;
    }

    /** Voxels that were let go to save memory count, until the source fails to make them again. */
    static boolean isComplete(Chunk chunk) {
        return chunk.voxels().grid().isProven();
    }

    /** Generates what it can of some chunks. Whoever needs the rest meets the failure again. */
    static void generate(List<Chunk> chunks) {
        generate(chunks, Integer.MAX_VALUE);
    }

    /** Generates ahead of a write in the background, unless that would be done twice. */
    void prepare(List<Chunk> chunks) {
        if (!areTooManyToKeep(chunks)) {
            generateSparingly(chunks);
        }
    }

    private boolean areTooManyToKeep(List<Chunk> chunks) {
        return !mayHang
                && tight.getAsBoolean()
                && chunks.stream().filter(chunk -> !isComplete(chunk)).count() > MOST_KEPT;
    }

    /**
     * Generates on a third of the workers. They put a loop before every job, and a server's commit
     * of hundreds of chunks would hold up the players' ground for seconds.
     */
    private static void generateSparingly(List<Chunk> chunks) {
        generate(chunks, 1 + Math.ceilDiv(JobSystem.global().workers(), 3));
    }

    private static void generate(List<Chunk> chunks, int mostThreads) {
        List<Chunk> partial = chunks.stream().filter(chunk -> !isComplete(chunk)).toList();
        if (!partial.isEmpty()) {
            JobSystem.global()
                    .parallelFor(
                            partial.size(),
                            Math.ceilDiv(partial.size(), mostThreads),
                            i -> partial.get(i).voxels().grid().complete(_ -> {}));
        }
    }

    /** Notes that the source has ended the program, so that a call of it may never return. */
    void distrustSource() {
        mayHang = true;
    }

    /** Returns the chunks whose last write had coarse cells in it. */
    Set<ChunkCoord> approximated() {
        return approximated;
    }

    /** Returns a batch that a store can read without the source. */
    private SaveBatch completed(SaveBatch batch) {
        var out = SaveBatch.builder().add(batch);
        for (Chunk chunk : batch.chunks()) {
            VoxelVolume voxels = chunk.voxels();
            if (!isReadable(chunk)) {
                run(() -> voxels.grid().complete(thrown -> failures.accept(wrap(thrown, voxels))));
            }
            if (isReadable(chunk)) {
                approximated.remove(chunk.coord());
            } else {
                approximated.add(chunk.coord());
                out.put(Chunk.of(voxels.with(voxels.grid().approximated())));
            }
        }
        return out.build();
    }

    private boolean isReadable(Chunk chunk) {
        return mayHang ? chunk.voxels().grid().isComplete() : isComplete(chunk);
    }

    /** Has a batch written, and once more if the source fails for voxels that were let go. */
    void write(SaveBatch batch, Consumer<SaveBatch> writer) {
        if (areTooManyToKeep(batch.chunks())) {
            try {
                // The store has each chunk generated as it gets to it.
                writer.accept(batch);
                batch.chunks().forEach(chunk -> approximated.remove(chunk.coord()));
                return;
            } catch (RuntimeException | Error _) {
                // If the store is to blame and not the source, it throws again below.
                generateSparingly(batch.chunks());
            }
        }
        try {
            writer.accept(completed(batch));
        } catch (TerrainException _) {
            // Any other chunk may have such voxels too.
            batch.chunks().forEach(chunk -> chunk.voxels().grid().complete(_ -> {}));
            writer.accept(completed(batch));
        }
    }

    private void run(Runnable generation) {
        if (!mayHang) {
            generation.run();
        } else if (!hung) {
            try {
                hung = !Thread.ofPlatform().daemon().start(generation).join(PATIENCE);
            } catch (InterruptedException _) {
                hung = true; // Nothing else would save, so the write goes on.
            }
        }
    }

    private static RuntimeException wrap(Throwable thrown, VoxelVolume voxels) {
        return thrown instanceof TerrainException named
                ? named
                : new TerrainException("generate", voxels.region(), thrown);
    }
}
