package org.ragnavoxel.scene;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import org.joml.Vector3ic;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.cells.internal.ChunkIndex;
import org.ragnavoxel.core.jobs.JobSystem;
import org.ragnavoxel.saving.internal.ExitHook;
import org.ragnavoxel.saving.internal.SceneEntities;
import org.ragnavoxel.voxel.ChunkCoord;
import org.ragnavoxel.voxel.chunks.Chunk;
import org.ragnavoxel.voxel.chunks.ChunkStore;
import org.ragnavoxel.voxel.chunks.SaveBatch;
import org.ragnavoxel.voxel.chunks.WorldMeta;

/** Writes versions of a scene to stores, in the order asked for, and reads them back. */
final class SceneSaves {
    private final WorldMeta world;
    private CompletableFuture<?> last = CompletableFuture.completedFuture(null);
    private volatile @Nullable Thread writer;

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

    void write(Version version, ChunkStore store) {
        awaitAll();
        commit(version, store);
    }

    /** Writes on a thread of its own, which then works out the result. */
    <T extends @Nullable Object> CompletableFuture<T> writeLater(
            Version version, ChunkStore store, Supplier<T> result) {
        Objects.requireNonNull(store, "store");
        // The thread is no daemon, so a program that returns meanwhile still finishes the save.
        CompletableFuture<T> written =
                last.<T>thenApplyAsync(
                        _ -> {
                            commit(version, store);
                            return result.get();
                        },
                        Thread.ofPlatform().name("ragna-scene-saver").daemon(false)::start);
        var atExit = new ExitHook(() -> writer, written::join);
        last = written.handle((_, _) -> true);
        var _ = last.thenRun(atExit::close);
        return written.copy();
    }

    void awaitAll() {
        last.join();
    }

    private void commit(Version version, ChunkStore store) {
        if (store.readMeta().filter(held -> held.sizeChunks().isEmpty()).isPresent()) {
            throw new IllegalArgumentException(
                    "The store holds an endless world, which saving a scene there would destroy");
        }
        List<RuntimeException> omissions = new ArrayList<>();
        writer = Thread.currentThread();
        try (var _ = store.claim("a scene")) {
            SaveBatch.Builder batch = version.batch;
            store.chunks().forEach(batch::delete);
            version.chunks.all().forEach(chunk -> batch.put(chunk.atLevel(0)));
            version.entities.addTo(batch, store, omissions::add);
            store.write(batch.meta(world).build());
        } finally {
            writer = null;
        }
        if (!omissions.isEmpty()) {
            throw omissions.getFirst();
        }
    }

    /** A scene at one moment, with its entities and a copy of the game's data. */
    static final class Version {
        private final ChunkIndex chunks;
        private final SceneEntities.Writer entities;
        private final SaveBatch.Builder batch = SaveBatch.builder();

        Version(ChunkIndex chunks, SceneEntities.Writer entities, Map<String, byte[]> data) {
            this.chunks = chunks;
            this.entities = entities;
            data.forEach(batch::putData);
        }
    }
}
