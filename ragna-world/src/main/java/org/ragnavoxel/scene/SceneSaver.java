package org.ragnavoxel.scene;

import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.LongSupplier;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.cells.internal.ChunkIndex;
import org.ragnavoxel.ecs.World;
import org.ragnavoxel.events.internal.Listeners;
import org.ragnavoxel.saving.internal.SaveAtExit;
import org.ragnavoxel.saving.internal.SceneEntities;
import org.ragnavoxel.voxel.chunks.Chunk;
import org.ragnavoxel.voxel.chunks.ChunkStore;
import org.ragnavoxel.voxel.chunks.StoreClaim;
import org.ragnavoxel.voxel.chunks.WorldMeta;
import org.ragnavoxel.world.internal.WorldCore;

/** Decides when a scene is saved and with what: at the game's word, and in its autosaves. */
final class SceneSaver {
    private static final long AUTOSAVE_NANOS = TimeUnit.SECONDS.toNanos(2);

    /** How much longer an autosave waits for what follows from the edits, such as a tree's fall. */
    private static final long LONGEST_HOLD_NANOS = 500_000_000;

    final SceneEntities entities = new SceneEntities();
    final Listeners<Consumer<? super RuntimeException>> failureListeners = new Listeners<>();

    private final WorldCore core;
    private final SceneStorage storage;
    private final LongSupplier nanoTime;
    private @Nullable Autosave autosave;
    private @Nullable ChunkStore loadedFrom;
    private long loadedVersion;

    SceneSaver(WorldCore core, WorldMeta world, LongSupplier nanoTime) {
        this.core = core;
        this.nanoTime = nanoTime;
        storage = new SceneStorage(world);
    }

    void load(ChunkStore store) {
        core.changed.load(storage.read(store));
        entities.read(store);
        loadedFrom = store;
        loadedVersion = core.changed.version();
    }

    void save(ChunkStore store, Map<String, byte[]> data) {
        storage.write(finishAndCopy(data), store);
    }

    /** Saves on a thread of its own, which then works out the result. */
    <T extends @Nullable Object> CompletableFuture<T> saveLater(
            ChunkStore store, Map<String, byte[]> data, Supplier<T> result) {
        return storage.writeLater(finishAndCopy(data), store, result);
    }

    void autosaveTo(ChunkStore store) {
        try (var _ = core.guard.enterToEdit()) {
            if (autosave != null) {
                throw new IllegalStateException("The scene already autosaves to a store");
            }
            requireNoReplica();
            autosave = new Autosave(Objects.requireNonNull(store, "store"));
            entities.markStored();
            core.guard.confine();
        }
    }

    CompletableFuture<@Nullable Void> autosaveNow() {
        Autosave now = active();
        if (now == null) {
            throw new IllegalStateException("The scene autosaves to no store");
        }
        core.publish();
        return storage.<@Nullable Void>writeLater(announceAndCopy(Map.of()), now.store, () -> null);
    }

    /** A scene that has since become a replica leaves its store as it is. */
    boolean autosaves() {
        return active() != null;
    }

    /** Ends an update: reports a failure of the last autosave, and starts the next if it is due. */
    void update() {
        Autosave now = active();
        if (now != null && now.atExit != null && !core.guard.isClosed()) {
            if (now.atExit.isAsking()) {
                now.atExit.saveOnOwner(this::announceEnd, this::flush);
            } else {
                now.startIfDue();
            }
        }
    }

    void flush() {
        Autosave now = active();
        if (now == null) {
            storage.awaitAll();
        } else {
            now.write(finishAndCopy(Map.of()));
        }
    }

    void announceEnd() {
        entities.announceEnd(autosaves());
    }

    /** Makes the last save, once the voxels have closed. */
    void close() {
        Autosave now = active();
        try {
            if (now != null) {
                now.write(copy(Map.of()));
            }
        } finally {
            storage.awaitAll();
            if (autosave != null) {
                autosave.close();
            }
        }
    }

    private @Nullable Autosave active() {
        return core.isReplica() ? null : autosave;
    }

    private void requireNoReplica() {
        if (core.isReplica()) {
            throw new IllegalStateException(
                    "A replica has only a part of its world, and saves none");
        }
    }

    private SceneStorage.Version finishAndCopy(Map<String, byte[]> data) {
        requireNoReplica();
        core.publish();
        if (core.hasFollowUps()) {
            core.flushFollowUps();
        }
        return announceAndCopy(data);
    }

    private SceneStorage.Version announceAndCopy(Map<String, byte[]> data) {
        if (autosave != null) {
            // This save may store entities that are gone again by the next look.
            autosave.savedVersion = -1;
        }
        entities.announceSave();
        core.publish();
        return copy(data);
    }

    private SceneStorage.Version copy(Map<String, byte[]> data) {
        return new SceneStorage.Version(core.changed.index(), List.of(), entities.capture(), data);
    }

    /** Keeps one store up to date. One that ends with the process is written only when asked. */
    private final class Autosave implements SaveAtExit.Target {
        final @Nullable SaveAtExit atExit;

        private final ChunkStore store;
        private final StoreClaim claim;
        private CompletableFuture<?> running = CompletableFuture.completedFuture(null);
        private long lastLookNanos = nanoTime.getAsLong();
        private long savedVersion = -1;
        private boolean hadEntities;

        // What the exit's thread has copied. Without a copy, the store keeps its own entities.
        private ChunkIndex lastChunks = ChunkIndex.EMPTY;
        private SceneEntities.Writer lastEntities = (_, _, _) -> {};
        private boolean prepared;

        Autosave(ChunkStore store) {
            this.store = store;
            boolean asLoaded = store.equals(loadedFrom) && loadedVersion == core.changed.version();
            claim = storage.claim(store, asLoaded ? core.changed.index() : null);
            atExit = store.isDurable() ? new SaveAtExit(core, this) : null;
        }

        void startIfDue() {
            if (!storage.isIdle()) {
                return;
            }
            if (running.isCompletedExceptionally()) {
                reportFailure();
                return;
            }
            long overdue = nanoTime.getAsLong() - lastLookNanos - AUTOSAVE_NANOS;
            if (overdue < 0 || (overdue < LONGEST_HOLD_NANOS && core.hasFollowUps())) {
                return;
            }
            lastLookNanos = nanoTime.getAsLong();
            boolean anyEntities = entities.anyLiving();
            if (anyEntities || hadEntities || savedVersion != core.changed.version()) {
                SceneStorage.Version version = announceAndCopy(Map.of());
                savedVersion = core.changed.version();
                hadEntities = entities.anyLiving();
                running = storage.writeLater(version, store, () -> true);
            }
        }

        /** Writes on this thread, which also makes up for an autosave that has failed. */
        void write(SceneStorage.Version version) {
            storage.write(version, store);
            running = CompletableFuture.completedFuture(null);
        }

        void close() {
            claim.close();
            if (atExit != null) {
                atExit.done();
                atExit.close();
            }
        }

        private void reportFailure() {
            Throwable failure = running.exceptionNow();
            running = CompletableFuture.completedFuture(null);
            savedVersion = -1;
            lastLookNanos = nanoTime.getAsLong();
            RuntimeException thrown =
                    failure instanceof RuntimeException exception
                            ? exception
                            : new CompletionException(failure);
            if (failureListeners.isEmpty()) {
                throw thrown;
            }
            failureListeners.tell(listener -> listener.accept(thrown));
        }

        @Override
        public @Nullable World ecs() {
            return entities.world();
        }

        @Override
        public boolean keepsEntities() {
            return true;
        }

        @Override
        public @Nullable Thread writer() {
            return storage.writer();
        }

        @Override
        public void announceEnd() {
            SceneSaver.this.announceEnd();
        }

        @Override
        public void copyEntities() {
            lastEntities = entities.capture();
        }

        @Override
        public boolean write(boolean pendingToo, BooleanSupplier prepare) {
            Supplier<Collection<Chunk>> unpublished =
                    core.unfinished(
                            pendingToo,
                            () -> {
                                prepared = prepare.getAsBoolean();
                                lastChunks = core.changed.index();
                            });
            if (prepared && autosaves()) {
                storage.write(
                        new SceneStorage.Version(
                                lastChunks, unpublished.get(), lastEntities, Map.of()),
                        store);
            }
            return prepared;
        }
    }
}
