package org.ragnavoxel.saving.internal;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.ecs.data.EntityData;
import org.ragnavoxel.voxel.ChunkCoord;
import org.ragnavoxel.voxel.chunks.ChunkStore;
import org.ragnavoxel.voxel.chunks.RecordKey;
import org.ragnavoxel.voxel.chunks.SaveBatch;

/**
 * A streamer's entities in its store. Each stored tree belongs either to the store, or to the world
 * from the moment that it is checked out. A commit writes the first kind back as they are and takes
 * the second from a capture, so no tree is lost or doubled wherever it has moved.
 *
 * <p>Checking out and committing take turns, on threads that may wait for a disk.
 */
public final class EntityArchive {
    /** About how many entities come into the world at once. */
    private static final int ENTITIES_AN_ARRIVAL = 128;

    private final ChunkStore store;

    /** The places whose records hold something of the world's. Any other is all the store's. */
    private final Map<RecordKey, Place> inUse = new HashMap<>();

    /** The places that have a record, by {@link #columnOf}. */
    private final Map<ChunkCoord, Set<RecordKey>> columns = new ConcurrentHashMap<>();

    private final boolean hadGlobals;
    private volatile long committed;

    private static final class Place {
        final List<List<EntityData>> resting;
        final List<Arrival> arrivals = new ArrayList<>();
        EntityRecords.Stored stored;

        Place(EntityRecords.Content content) {
            resting = new ArrayList<>(content.trees());
            stored = content.stored();
        }
    }

    public EntityArchive(ChunkStore store) {
        this.store = store;
        Set<RecordKey> keys = store.recordKeys();
        keys.forEach(key -> list(key, true));
        hadGlobals = keys.contains(EntityRecords.GLOBAL);
    }

    /** A bucket of stowed entities counts as a column too, which its Y tells from the world's. */
    static ChunkCoord columnOf(RecordKey place) {
        return new ChunkCoord(
                place.coord().x(), EntityRecords.isStowed(place) ? 1 : 0, place.coord().z());
    }

    /**
     * Writes a batch together with a capture's changes. If that throws, nothing has changed.
     *
     * @return why a component was left out, if one was
     */
    public synchronized @Nullable RuntimeException commit(SaveBatch voxels, EntityCapture capture) {
        List<RuntimeException> failures = new ArrayList<>();
        Map<RecordKey, List<List<EntityData>>> owned =
                EntityRecords.sort(
                        capture.living.states(failures::add), capture.saved, failures::add);
        Set<RecordKey> lived = Set.copyOf(owned.keySet());
        Map<Departure, List<EntityData>> departed = new HashMap<>();
        for (Departure departure : capture.departures) {
            if (!departure.isStored()) {
                List<EntityData> tree =
                        EntityRecords.toData(departure.tree, capture.saved, failures::add);
                departed.put(departure, tree);
                owned.computeIfAbsent(departure.place, _ -> new ArrayList<>()).add(tree);
            }
        }
        owned.keySet().forEach(this::use);
        capture.deleted.values().forEach(this::use);

        SaveBatch.Builder batch = SaveBatch.builder().add(voxels);
        var blobs = new BlobRecords(batch);
        Map<Place, EntityRecords.Stored> written = new HashMap<>();
        inUse.forEach(
                (key, place) -> {
                    List<List<EntityData>> trees =
                            new ArrayList<>(owned.getOrDefault(key, List.of()));
                    trees.addAll(place.resting);
                    place.arrivals.stream()
                            .filter(arrival -> arrival.firstCapture > capture.number)
                            .forEach(arrival -> trees.addAll(arrival.trees));
                    trees.removeIf(tree -> isDeleted(tree, capture));
                    written.put(place, EntityRecords.write(batch, blobs, key, trees, place.stored));
                });
        blobs.finish(store);
        write(batch.build(), written);

        written.forEach((place, stored) -> place.stored = stored);
        inUse.forEach((key, place) -> list(key, place.stored.exists()));
        Set<RecordKey> stillOwned = new HashSet<>(lived);
        departed.forEach(
                (departure, tree) -> {
                    if (departure.settle(Departure.Fate.STORED)) {
                        use(departure.place).resting.add(tree);
                    } else {
                        stillOwned.add(departure.place);
                    }
                });
        for (Place place : inUse.values()) {
            place.arrivals.removeIf(arrival -> arrival.firstCapture <= capture.number);
            place.resting.removeIf(tree -> isDeleted(tree, capture));
        }
        inUse.entrySet()
                .removeIf(
                        entry ->
                                entry.getValue().arrivals.isEmpty()
                                        && !stillOwned.contains(entry.getKey()));
        committed = capture.number;
        return failures.isEmpty() ? null : failures.getFirst();
    }

    /** Returns the number of the last capture that was committed. */
    long committed() {
        return committed;
    }

    boolean isDurable() {
        return store.isDurable();
    }

    boolean hadGlobals() {
        return hadGlobals;
    }

    /** Returns a column's places that have a record. It waits for nothing. */
    List<RecordKey> placesIn(ChunkCoord column) {
        return List.copyOf(columns.getOrDefault(column, Set.of()));
    }

    /** Gives the world those trees of a place that are the store's. */
    synchronized List<Arrival> checkOut(RecordKey key) {
        Place place = use(key);
        List<Arrival> parts = split(key, place.resting);
        place.resting.clear();
        place.arrivals.addAll(parts);
        return parts;
    }

    /** A write can throw after it has taken effect, so the next one then assumes neither state. */
    private void write(SaveBatch batch, Map<Place, EntityRecords.Stored> written) {
        try {
            if (!batch.isEmpty()) {
                store.write(batch);
            }
        } catch (RuntimeException | Error failure) {
            written.forEach((place, stored) -> place.stored = place.stored.orMaybe(stored));
            throw failure;
        }
    }

    private static boolean isDeleted(List<EntityData> tree, EntityCapture capture) {
        return capture.deleted.containsKey(tree.getFirst().id());
    }

    private static List<Arrival> split(RecordKey key, List<List<EntityData>> trees) {
        List<Arrival> parts = new ArrayList<>();
        for (int from = 0, to = 0; from < trees.size(); from = to) {
            for (int size = 0; to < trees.size() && size < ENTITIES_AN_ARRIVAL; to++) {
                size += trees.get(to).size();
            }
            parts.add(new Arrival(key, List.copyOf(trees.subList(from, to))));
        }
        return parts;
    }

    private Place use(RecordKey key) {
        return inUse.computeIfAbsent(key, _ -> new Place(EntityRecords.read(store, key)));
    }

    private void list(RecordKey key, boolean stored) {
        if (EntityRecords.isInChunk(key) || EntityRecords.isStowed(key)) {
            columns.compute(
                    columnOf(key),
                    (_, known) -> {
                        Set<RecordKey> keys = new HashSet<>(known == null ? Set.of() : known);
                        var _ = stored ? keys.add(key) : keys.remove(key);
                        return keys.isEmpty() ? null : keys;
                    });
        }
    }
}
