package org.ragnavoxel.saving.internal;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.ecs.Subscription;
import org.ragnavoxel.ecs.World;
import org.ragnavoxel.ecs.data.EntityData;
import org.ragnavoxel.voxel.ChunkCoord;
import org.ragnavoxel.voxel.chunks.ChunkStore;
import org.ragnavoxel.voxel.chunks.RecordKey;
import org.ragnavoxel.voxel.chunks.SaveBatch;

/** The entities of a scene, which are all loaded together and written with each of its saves. */
public final class SceneEntities {
    /** Those that were read, until there is an ECS world to put them in. */
    private final Map<RecordKey, List<List<EntityData>>> waiting = new LinkedHashMap<>();

    private volatile @Nullable SavedWorld saved;

    private @Nullable Subscription worldClosing;

    /** The entities as they were when their world closed. */
    private @Nullable LivingEntities last;

    /** Whether the scene has come from a store or gone to one. */
    private boolean stored;

    /** Adds a scene's entities to a commit, on any thread. */
    public interface Writer {
        /**
         * Makes the store hold these entities and no others.
         *
         * @param onFailure hears of each component that cannot be stored, which is left out
         */
        void addTo(SaveBatch.Builder batch, ChunkStore store, Consumer<RuntimeException> onFailure);
    }

    public void read(ChunkStore store) {
        stored = true;
        store.recordKeys().stream()
                .filter(EntityRecords::isPlace)
                .forEach(place -> waiting.put(place, EntityRecords.read(store, place).trees()));
    }

    /** Returns whether the world's entities are this scene's. The first world that is free is. */
    public boolean attach(World world) {
        if (saved == null && SavedWorld.of(world).attach(new Keeper())) {
            SavedWorld own = SavedWorld.of(world);
            saved = own;
            worldClosing = world.onClose(() -> last = own.copyLiving());
            own.replaceEarlyGlobals();
        }
        return saved != null && saved.world.equals(world);
    }

    /** Notes that the entities will be saved, so that they leave with the scene. */
    public void markStored() {
        stored = true;
    }

    /** Returns the ECS world whose entities these are, while it is open. */
    public @Nullable World world() {
        SavedWorld own = saved;
        return own == null || own.world.isClosed() ? null : own.world;
    }

    /** Returns whether any living entity is saved. */
    public boolean anyLiving() {
        return saved != null && !saved.world.isClosed() && saved.trees.any();
    }

    /** Creates the entities that were read. */
    public void update() {
        if (saved != null && !waiting.isEmpty() && !saved.world.isClosed()) {
            saved.spawn(waiting.values().stream().flatMap(List::stream).toList(), waiting::clear);
        }
    }

    /** Lets the game bring its components up to date. */
    public void announceSave() {
        if (saved != null && !saved.world.isClosed()) {
            saved.announceSave();
        }
    }

    /** Copies the entities as they are now. */
    public Writer capture() {
        stored = true;
        SavedWorld source = saved;
        LivingEntities living =
                source == null || source.world.isClosed() ? last : source.copyLiving();
        Map<RecordKey, List<List<EntityData>>> unspawned = Map.copyOf(waiting);
        return (batch, store, onFailure) -> {
            Map<RecordKey, List<List<EntityData>>> places =
                    source == null || living == null
                            ? new HashMap<>()
                            : EntityRecords.sort(living.states(onFailure), source, onFailure);
            unspawned.forEach(
                    (place, trees) ->
                            places.computeIfAbsent(place, _ -> new ArrayList<>()).addAll(trees));
            if (!store.keepsRecords()) {
                return;
            }
            Map<RecordKey, EntityRecords.Stored> before = EntityRecords.survey(store);
            before.keySet().forEach(place -> places.putIfAbsent(place, List.of()));
            var blobs = new BlobRecords(batch);
            places.forEach(
                    (place, trees) ->
                            EntityRecords.write(
                                    batch,
                                    blobs,
                                    place,
                                    trees,
                                    before.getOrDefault(place, EntityRecords.Stored.NOTHING)));
            blobs.finish(store);
        };
    }

    /** Tells the game that all is about to be unloaded, if it is, and of any last save. */
    public void announceEnd(boolean withSave) {
        if (saved != null && stored && !saved.world.isClosed()) {
            saved.announceEnd(withSave);
        }
    }

    /** The entities of a scene that has never met a store could not come back, so they stay. */
    public void close() {
        if (worldClosing != null) {
            worldClosing.close();
        }
        if (saved != null) {
            saved.detach();
            if (stored && !saved.world.isClosed()) {
                saved.unloadAll();
            }
        }
    }

    private final class Keeper implements SavedWorld.Keeper {
        @Override
        public List<EntityData> waitingGlobals(List<String> names) {
            return waiting.entrySet().stream()
                    .filter(place -> !EntityRecords.isInChunk(place.getKey()))
                    .flatMap(place -> place.getValue().stream())
                    .flatMap(List::stream)
                    .toList();
        }

        @Override
        public void loadGlobals(List<String> names) {
            update();
        }

        @Override
        public boolean hasLoaded(ChunkCoord column) {
            return hasLoadedAll();
        }

        @Override
        public boolean hasLoadedAll() {
            return stored && waiting.isEmpty();
        }
    }
}
