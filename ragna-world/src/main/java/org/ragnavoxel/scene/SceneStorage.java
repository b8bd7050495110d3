package org.ragnavoxel.scene;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.WeakHashMap;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import org.joml.Vector3ic;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.cells.internal.ChunkHandle;
import org.ragnavoxel.cells.internal.ChunkIndex;
import org.ragnavoxel.core.jobs.JobSystem;
import org.ragnavoxel.saving.internal.ExitHook;
import org.ragnavoxel.saving.internal.SceneEntities;
import org.ragnavoxel.voxel.ChunkCoord;
import org.ragnavoxel.voxel.chunks.Chunk;
import org.ragnavoxel.voxel.chunks.ChunkStore;
import org.ragnavoxel.voxel.chunks.SaveBatch;
import org.ragnavoxel.voxel.chunks.StoreClaim;
import org.ragnavoxel.voxel.chunks.WorldMeta;

/** Writes versions of a scene to stores, in the order asked for, and reads them back. */
final class SceneStorage {
    private final WorldMeta world;

    /** The stores that hold some version of this scene. */
    private final Set<ChunkStore> known = Collections.newSetFromMap(new WeakHashMap<>());

    private volatile CompletableFuture<?> last = CompletableFuture.completedFuture(null);
    private volatile @Nullable Thread writer;
    private volatile @Nullable ChunkStore claimed;

    /** What the claimed store was last given, so that the next commit has only what differs. */
    private volatile @Nullable ChunkIndex stored;

    SceneStorage(WorldMeta world) {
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
        known.add(store);
        return List.of(chunks);
    }

    /**
     * Reserves a store for this scene's commits.
     *
     * @param held the version that the store is known to hold, if any
     */
    StoreClaim claim(ChunkStore store, @Nullable ChunkIndex held) {
        awaitAll();
        if (!known.contains(store) && store.readMeta().isPresent()) {
            throw new IllegalStateException(
                    "The store holds a world that this scene would replace. Make the scene with VoxelScene.loadOrCreate, or call save first to replace a scene on purpose.");
        }
        StoreClaim claim = store.claim("a scene");
        claimed = store;
        stored = held;
        return claim;
    }

    /** Returns the thread that is in a write, if one is. */
    @Nullable Thread writer() {
        return writer;
    }

    boolean isIdle() {
        return last.isDone();
    }

    void write(Version version, ChunkStore store) {
        awaitAll();
        known.add(store);
        commit(version, store);
    }

    /** Writes on a thread of its own, which then works out the result. */
    <T extends @Nullable Object> CompletableFuture<T> writeLater(
            Version version, ChunkStore store, Supplier<T> result) {
        Objects.requireNonNull(store, "store");
        known.add(store);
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

    private synchronized void commit(Version version, ChunkStore store) {
        if (store.readMeta().filter(held -> held.sizeChunks().isEmpty()).isPresent()) {
            throw new IllegalArgumentException(
                    "The store holds an endless world, which saving a scene there would destroy");
        }
        boolean own = store.equals(claimed);
        List<RuntimeException> omissions = new ArrayList<>();
        writer = Thread.currentThread();
        try (var _ = own ? null : store.claim("a scene")) {
            SaveBatch.Builder batch = version.batch;
            ChunkIndex before = own ? stored : null;
            if (before == null) {
                store.chunks().forEach(batch::delete);
                batch.meta(world);
            }
            addChanges(before == null ? ChunkIndex.EMPTY : before, version.chunks, batch);
            batch.putAll(version.unpublished);
            version.entities.addTo(batch, store, omissions::add);
            SaveBatch changes = batch.build();
            if (own) {
                // A write can throw after it has taken effect.
                stored = null;
            }
            if (!changes.isEmpty()) {
                store.write(changes);
            }
            if (own && version.unpublished.isEmpty()) {
                stored = version.chunks;
            }
        } finally {
            writer = null;
        }
        if (!omissions.isEmpty()) {
            throw omissions.getFirst();
        }
    }

    @SuppressWarnings("ReferenceEquality") // A chunk that has not changed is the same object.
    private static void addChanges(ChunkIndex before, ChunkIndex after, SaveBatch.Builder batch) {
        for (ChunkHandle chunk : before.all()) {
            if (after.get(chunk.coord()) == null) {
                batch.delete(chunk.coord());
            }
        }
        for (ChunkHandle chunk : after.all()) {
            if (before.get(chunk.coord()) != chunk) {
                batch.put(chunk.atLevel(0));
            }
        }
    }

    /** A scene at one moment, with its entities and a copy of the game's data. */
    static final class Version {
        private final ChunkIndex chunks;
        private final Collection<Chunk> unpublished;
        private final SceneEntities.Writer entities;
        private final SaveBatch.Builder batch = SaveBatch.builder();

        /** The second argument takes the place of chunks of the first. */
        Version(
                ChunkIndex chunks,
                Collection<Chunk> unpublished,
                SceneEntities.Writer entities,
                Map<String, byte[]> data) {
            this.chunks = chunks;
            this.unpublished = unpublished;
            this.entities = entities;
            data.forEach(batch::putData);
        }
    }
}
