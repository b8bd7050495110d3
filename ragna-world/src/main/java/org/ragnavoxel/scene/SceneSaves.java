package org.ragnavoxel.scene;

import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.joml.Vector3ic;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.cells.internal.ChunkIndex;
import org.ragnavoxel.core.jobs.JobSystem;
import org.ragnavoxel.voxel.ChunkCoord;
import org.ragnavoxel.voxel.chunks.Chunk;
import org.ragnavoxel.voxel.chunks.ChunkStore;
import org.ragnavoxel.voxel.chunks.SaveBatch;
import org.ragnavoxel.voxel.chunks.WorldMeta;

/** Writes versions of a scene to stores, in the order asked for, and reads them back. */
final class SceneSaves {
    private final WorldMeta world;
    private CompletableFuture<?> last = CompletableFuture.completedFuture(null);

    SceneSaves(WorldMeta world) {
        this.world = world;
    }

    /** Returns what a store knows of its scene, which has a size. */
    static WorldMeta sceneIn(ChunkStore store) {
        return store.readMeta()
                .filter(meta -> meta.sizeChunks().isPresent())
                .orElseThrow(() -> new IllegalArgumentException("The store holds no scene"));
    }

    List<Chunk> read(ChunkStore store) {
        store.bind(world);
        Vector3ic size = world.sizeChunks().orElseThrow();
        List<ChunkCoord> coords = List.copyOf(store.chunks());
        for (ChunkCoord at : coords) {
            if (Math.min(at.x(), Math.min(at.y(), at.z())) < 0
                    || at.x() >= size.x()
                    || at.y() >= size.y()
                    || at.z() >= size.z()) {
                throw new IllegalArgumentException("The store holds " + at + ", outside its scene");
            }
        }
        var chunks = new Chunk[coords.size()];
        JobSystem.global()
                .parallelFor(
                        chunks.length, 1, i -> chunks[i] = Chunk.of(store.read(coords.get(i), 0)));
        return List.of(chunks);
    }

    void write(ChunkIndex version, ChunkStore store, Map<String, byte[]> data) {
        awaitAll();
        write(version, store, batchOf(data));
    }

    CompletableFuture<@Nullable Void> writeLater(
            ChunkIndex version, ChunkStore store, Map<String, byte[]> data) {
        SaveBatch.Builder batch = batchOf(data);
        // The thread is no daemon, so a program that ends meanwhile still finishes the save.
        var written =
                last.thenRunAsync(
                        () -> write(version, store, batch),
                        Thread.ofPlatform().name("ragna-scene-saver").daemon(false)::start);
        last = written.handle((_, _) -> true);
        return written.<@Nullable Void>thenApply(_ -> null);
    }

    void awaitAll() {
        last.join();
    }

    private void write(ChunkIndex version, ChunkStore store, SaveBatch.Builder batch) {
        if (store.readMeta().filter(held -> held.sizeChunks().isEmpty()).isPresent()) {
            throw new IllegalArgumentException(
                    "The store holds an endless world, which saving a scene there would destroy");
        }
        try (var _ = store.claim("a scene")) {
            store.chunks().forEach(batch::delete);
            version.all().forEach(chunk -> batch.put(chunk.atLevel(0)));
            store.write(batch.meta(world).build());
        }
    }

    private static SaveBatch.Builder batchOf(Map<String, byte[]> data) {
        var batch = SaveBatch.builder();
        data.forEach(batch::putData);
        return batch;
    }
}
