package org.ragnavoxel.saving.internal;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.ecs.Entity;
import org.ragnavoxel.ecs.EntityState;
import org.ragnavoxel.ecs.data.ByteString;
import org.ragnavoxel.ecs.data.EntityData;
import org.ragnavoxel.ecs.data.EntityDataException;
import org.ragnavoxel.ecs.data.EntityFormat;
import org.ragnavoxel.ecs.data.EntityId;
import org.ragnavoxel.objects.Transform;
import org.ragnavoxel.voxel.ChunkCoord;
import org.ragnavoxel.voxel.Units;
import org.ragnavoxel.voxel.chunks.ChunkStore;
import org.ragnavoxel.voxel.chunks.RecordKey;
import org.ragnavoxel.voxel.chunks.SaveBatch;

/**
 * How entities lie in a store. A chunk has one record with its trees, each a root followed by its
 * descendants, and one for each large blob in them: a piece that moves does not write its voxels
 * again.
 */
final class EntityRecords {
    static final String IN_CHUNK = "ragnavoxel:entities";
    static final RecordKey GLOBAL =
            new RecordKey("ragnavoxel:global-entities", new ChunkCoord(0, 0, 0));

    /**
     * The kind of the records of stowed entities, among which the hashes of their names spread
     * them.
     */
    static final String STOWED = "ragnavoxel:stowed-entities";

    private static final int STOWED_BUCKETS = 4096;

    /** The chunks that voxel coordinates reach. What lies beyond goes with the last. */
    private static final int CHUNK_LIMIT = 1 << (Integer.SIZE - 1 - Units.CHUNK_LEVEL);

    /** By id, so that a record does not change when the ECS moves its rows about. */
    private static final Comparator<List<EntityData>> ORDER =
            Comparator.<List<EntityData>>comparingLong(tree -> tree.getFirst().id().origin())
                    .thenComparingLong(tree -> tree.getFirst().id().serial());

    /**
     * What a store has at a place.
     *
     * @param digest that of its record, or empty if there is none
     * @param blobs the {@linkplain BlobRecords#nameOf names} of its blobs
     * @param doubtful those of the blobs that may or may not be there
     */
    record Stored(String digest, Set<String> blobs, Set<String> doubtful) {
        static final Stored NOTHING = new Stored("", Set.of());

        Stored(String digest, Set<String> blobs) {
            this(digest, blobs, Set.of());
        }

        boolean exists() {
            return !digest.isEmpty();
        }

        /** Returns what is known if the store has either this or another. */
        Stored orMaybe(Stored other) {
            Set<String> any = new HashSet<>(doubtful);
            any.addAll(blobs);
            any.addAll(other.blobs);
            return equals(other) ? this : new Stored("unknown", Set.of(), any);
        }
    }

    record Content(List<List<EntityData>> trees, Stored stored) {}

    private EntityRecords() {}

    static boolean isPlace(RecordKey key) {
        return isInChunk(key) || isStowed(key) || key.equals(GLOBAL);
    }

    static boolean isInChunk(RecordKey place) {
        return place.kind().equals(IN_CHUNK);
    }

    static boolean isStowed(RecordKey place) {
        return place.kind().equals(STOWED);
    }

    static RecordKey placeOfStowed(String name) {
        return new RecordKey(
                STOWED, new ChunkCoord(Math.floorMod(name.hashCode(), STOWED_BUCKETS), 0, 0));
    }

    static RecordKey placeAt(Transform at) {
        return new RecordKey(
                IN_CHUNK, new ChunkCoord(chunkAt(at.x()), chunkAt(at.y()), chunkAt(at.z())));
    }

    static int chunkAt(double metres) {
        return Math.clamp(
                (long) Math.floor(metres / Units.CHUNK_METRES), -CHUNK_LIMIT, CHUNK_LIMIT - 1);
    }

    /**
     * Turns entities into data, tree by tree and place by place.
     *
     * @param states each followed by its descendants
     * @param onFailure hears of each component that cannot be stored, which is left out
     */
    static Map<RecordKey, List<List<EntityData>>> sort(
            List<EntityState> states, SavedWorld saved, Consumer<RuntimeException> onFailure) {
        Map<RecordKey, List<List<EntityData>>> places = new HashMap<>();
        for (List<EntityState> tree : EntityTrees.of(states)) {
            places.computeIfAbsent(EntityTrees.placeOf(tree), _ -> new ArrayList<>())
                    .add(toData(tree, saved, onFailure));
        }
        return places;
    }

    static List<EntityData> toData(
            List<EntityState> tree, SavedWorld saved, Consumer<RuntimeException> onFailure) {
        return tree.stream().map(state -> toData(state, saved, onFailure)).toList();
    }

    static Content read(ChunkStore store, RecordKey place) {
        byte[] bytes = store.readRecord(place.kind(), place.coord()).orElse(null);
        if (bytes == null) {
            return new Content(List.of(), Stored.NOTHING);
        }
        Map<String, ByteString> blobs = new HashMap<>();
        List<List<EntityData>> trees = new ArrayList<>();
        try {
            for (EntityData entity :
                    EntityFormat.decode(
                            bytes,
                            digest ->
                                    blobs.computeIfAbsent(
                                            digest, _ -> readBlob(store, place, digest)))) {
                if (trees.isEmpty() || entity.parent() == null) {
                    trees.add(new ArrayList<>());
                }
                trees.getLast().add(entity);
            }
        } catch (EntityDataException damage) {
            throw new UncheckedIOException(
                    new IOException(
                            "The entities of %s cannot be read. %s"
                                    .formatted(place.coord(), damage.getMessage()),
                            damage));
        }
        Set<String> names =
                blobs.values().stream()
                        .map(blob -> BlobRecords.nameOf(place, blob))
                        .collect(Collectors.toUnmodifiableSet());
        return new Content(trees, new Stored(ByteString.of(bytes).digest(), names));
    }

    /** Returns what a store has at each place, without reading any blob. */
    static Map<RecordKey, Stored> survey(ChunkStore store) {
        Map<RecordKey, Set<String>> blobs = new HashMap<>();
        for (RecordKey key : store.recordKeys()) {
            String[] parts = key.kind().split("/", 2);
            if (List.of(IN_CHUNK, STOWED, GLOBAL.kind()).contains(parts[0])) {
                blobs.computeIfAbsent(new RecordKey(parts[0], key.coord()), _ -> new HashSet<>())
                        .addAll(List.of(parts).subList(1, parts.length));
            }
        }
        Map<RecordKey, Stored> all = new HashMap<>();
        blobs.forEach(
                (place, digests) -> {
                    Optional<byte[]> bytes = store.readRecord(place.kind(), place.coord());
                    all.put(
                            place,
                            new Stored(
                                    bytes.map(b -> ByteString.of(b).digest()).orElse(""), digests));
                });
        return all;
    }

    /** Adds to a batch what differs from what is stored, and returns what will be stored then. */
    static Stored write(
            SaveBatch.Builder batch,
            BlobRecords blobRecords,
            RecordKey place,
            List<List<EntityData>> trees,
            Stored before) {
        Set<String> blobs = new HashSet<>();
        String digest = "";
        if (!trees.isEmpty()) {
            byte[] bytes =
                    EntityFormat.encode(
                            distinct(trees),
                            blob -> {
                                String name = BlobRecords.nameOf(place, blob);
                                if (blobs.add(name) && !before.blobs.contains(name)) {
                                    blobRecords.put(place, blob);
                                }
                            });
            digest = ByteString.of(bytes).digest();
            if (!digest.equals(before.digest)) {
                batch.putRecord(place.kind(), place.coord(), bytes);
            }
        } else if (before.exists()) {
            batch.deleteRecord(place.kind(), place.coord());
        }
        Stream.concat(before.blobs.stream(), before.doubtful.stream())
                .filter(old -> !blobs.contains(old))
                .forEach(old -> blobRecords.delete(place, old));
        return new Stored(digest, blobs);
    }

    /**
     * A copy of a save can bring an entity that is alive already; the earlier in the list counts.
     */
    private static List<EntityData> distinct(List<List<EntityData>> trees) {
        Set<EntityId> seen = new HashSet<>();
        return trees.stream()
                .sorted(ORDER)
                .flatMap(List::stream)
                .filter(entity -> seen.add(entity.id()))
                .toList();
    }

    private static EntityData toData(
            EntityState state, SavedWorld saved, Consumer<RuntimeException> onFailure) {
        try {
            return saved.registry.toData(state, saved.ids::idOf);
        } catch (EntityDataException failure) {
            onFailure.accept(failure);
            List<Object> sound =
                    state.components().stream()
                            .filter(component -> canStore(component, saved))
                            .toList();
            return saved.registry.toData(
                    new EntityState(state.entity(), state.parent(), sound), saved.ids::idOf);
        }
    }

    private static boolean canStore(Object component, SavedWorld saved) {
        try {
            var _ =
                    saved.registry.toData(
                            new EntityState(new Entity(0, 0), null, List.of(component)),
                            saved.ids::idOf);
            return true;
        } catch (EntityDataException _) {
            return false;
        }
    }

    private static @Nullable ByteString readBlob(ChunkStore store, RecordKey place, String digest) {
        return digest.length() > 64
                ? null
                : BlobRecords.read(store, place, digest).map(ByteString::of).orElse(null);
    }
}
