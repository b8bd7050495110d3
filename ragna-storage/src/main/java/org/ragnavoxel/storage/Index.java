package org.ragnavoxel.storage;

import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.WeakHashMap;
import java.util.function.BiPredicate;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.storage.internal.codec.ValueKey;
import org.ragnavoxel.voxel.ChunkCoord;
import org.ragnavoxel.voxel.chunks.WorldMeta;

/**
 * A save as of its last commit: what it holds, and where. A file that it does not name is no part
 * of the save. A commit costs it only what changed. Thread-safe, and it never waits for a disk.
 */
final class Index {
    /**
     * A file of blobs, and how much of it is current.
     *
     * @param fragment null for a journal
     */
    record DataFile(long timestamp, @Nullable Fragment fragment, int liveBlobs, long liveBytes) {}

    private final Map<Long, DataFile> files = new HashMap<>();
    private final Map<ChunkCoord, ChunkEntry> chunks = new HashMap<>();
    private final Map<ValueKey, Extent> values = new HashMap<>();
    private final Map<String, Integer> chunksByMaterial = new HashMap<>();
    private final Map<Set<String>, WeakReference<Set<String>>> materialSets = new WeakHashMap<>();
    private final Set<ChunkCoord> overgrown = new HashSet<>();
    private @Nullable Set<ChunkCoord> places;
    private long timestamp;
    private @Nullable FileSum schema;
    private @Nullable WorldMeta world;
    private @Nullable FileSum metaFile;

    static Index of(Change checkpoint) {
        var index = new Index();
        index.apply(checkpoint);
        return index;
    }

    /** Returns whether every chunk that a change adds to is there. */
    synchronized boolean accepts(Change change) {
        return change.chunks.entrySet().stream()
                .allMatch(
                        one ->
                                one.getValue().action() != Change.Action.APPEND
                                        || chunks.containsKey(one.getKey()));
    }

    /** Makes a change, and returns the files in which nothing is current any more. */
    synchronized List<DataFile> apply(Change change) {
        timestamp = Math.max(timestamp, change.timestamp);
        schema = change.schema != null ? change.schema : schema;
        world = change.world != null ? change.world : world;
        metaFile = change.metaFile != null ? change.metaFile : metaFile;
        Set<Long> touched = new HashSet<>(change.fragments.keySet());
        change.fragments.forEach((at, fragment) -> files.put(at, new DataFile(at, fragment, 0, 0)));
        change.chunks.forEach((coord, chunk) -> apply(coord, chunk, touched));
        change.values.forEach(
                (key, extent) -> {
                    count(extent, 1, touched);
                    count(values.put(key, extent), -1, touched);
                });
        change.deletedValues.forEach(key -> count(values.remove(key), -1, touched));
        List<DataFile> emptied = new ArrayList<>();
        for (long at : touched) {
            DataFile file = Objects.requireNonNull(files.get(at));
            if (file.liveBlobs == 0) {
                emptied.add(file);
                files.remove(at);
            }
        }
        return emptied;
    }

    private void apply(ChunkCoord coord, Change.ChunkChange change, Set<Long> touched) {
        ChunkEntry old = chunks.remove(coord);
        List<Extent> chain = change.extents();
        chain.forEach(extent -> count(extent, 1, touched));
        if (old != null) {
            countMaterials(chunksByMaterial, old.materials(), -1);
            if (change.action() == Change.Action.APPEND) {
                chain = Stream.concat(old.chain().stream(), chain.stream()).toList();
            } else {
                old.chain().forEach(extent -> count(extent, -1, touched));
            }
        }
        overgrown.remove(coord);
        if (!chain.isEmpty()) {
            Object version =
                    old != null && change.action() == Change.Action.MOVE
                            ? old.version()
                            : new Object();
            var entry = new ChunkEntry(chain, shared(change.materials()), version);
            chunks.put(coord, entry);
            countMaterials(chunksByMaterial, entry.materials(), 1);
            if (entry.needsFolding()) {
                overgrown.add(coord);
            }
        }
        if ((old == null) != chain.isEmpty()) {
            places = null;
        }
    }

    private void count(@Nullable Extent extent, int sign, Set<Long> touched) {
        if (extent != null) {
            long at = extent.file();
            DataFile file = files.getOrDefault(at, new DataFile(at, null, 0, 0));
            files.put(
                    at,
                    new DataFile(
                            at,
                            file.fragment,
                            file.liveBlobs + sign,
                            file.liveBytes + (long) sign * extent.length()));
            touched.add(at);
        }
    }

    private static void countMaterials(Map<String, Integer> counts, Set<String> names, int sign) {
        for (String name : names) {
            counts.merge(name, sign, Integer::sum);
            counts.remove(name, 0);
        }
    }

    private Set<String> shared(Set<String> materials) {
        Set<String> known = materialSets.computeIfAbsent(materials, WeakReference::new).get();
        return known != null ? known : materials;
    }

    /** Returns the change that makes this index out of nothing. */
    synchronized Change checkpoint() {
        var change = new Change();
        change.timestamp = timestamp;
        change.schema = schema;
        change.world = world;
        change.metaFile = metaFile;
        change.fragments.putAll(fragments());
        chunks.forEach(
                (coord, entry) ->
                        change.chunks.put(
                                coord,
                                new Change.ChunkChange(
                                        Change.Action.PUT, entry.chain(), entry.materials())));
        change.values.putAll(values);
        return change;
    }

    /** Returns the names of the materials that chunks hold. */
    synchronized Set<String> materials() {
        return Set.copyOf(chunksByMaterial.keySet());
    }

    /** Returns those that the chunks outside a set hold. */
    synchronized Set<String> materialsWithout(Set<ChunkCoord> leaving) {
        Map<String, Integer> counts = new HashMap<>(chunksByMaterial);
        for (ChunkCoord coord : leaving) {
            ChunkEntry entry = chunks.get(coord);
            if (entry != null) {
                countMaterials(counts, entry.materials(), -1);
            }
        }
        return counts.keySet();
    }

    synchronized @Nullable ChunkEntry chunk(ChunkCoord coord) {
        return chunks.get(coord);
    }

    /** Returns a copy of the chunks that pass a test. */
    synchronized Map<ChunkCoord, ChunkEntry> chunks(Predicate<ChunkEntry> wanted) {
        return select(chunks, (_, entry) -> wanted.test(entry));
    }

    synchronized Set<ChunkCoord> places() {
        if (places == null) {
            places = Collections.unmodifiableSet(new HashSet<>(chunks.keySet()));
        }
        return places;
    }

    /** Returns the chunks whose deltas should be folded in. */
    synchronized List<ChunkCoord> overgrown() {
        return List.copyOf(overgrown);
    }

    synchronized @Nullable Extent value(ValueKey key) {
        return values.get(key);
    }

    /** Returns a copy of the values that pass a test. */
    synchronized Map<ValueKey, Extent> values(BiPredicate<ValueKey, Extent> wanted) {
        return select(values, wanted);
    }

    synchronized @Nullable DataFile file(long at) {
        return files.get(at);
    }

    synchronized List<DataFile> files() {
        return List.copyOf(files.values());
    }

    synchronized Map<Long, Fragment> fragments() {
        Map<Long, Fragment> fragments = new TreeMap<>();
        for (DataFile file : files.values()) {
            if (file.fragment != null) {
                fragments.put(file.timestamp, file.fragment);
            }
        }
        return fragments;
    }

    synchronized long timestamp() {
        return timestamp;
    }

    /** Returns null until a commit has made the array. */
    synchronized @Nullable FileSum schema() {
        return schema;
    }

    synchronized @Nullable WorldMeta world() {
        return world;
    }

    /** Returns the array's file of metadata, which holds the world once more. */
    synchronized @Nullable FileSum metaFile() {
        return metaFile;
    }

    private static <K, V> Map<K, V> select(Map<K, V> all, BiPredicate<K, V> wanted) {
        Map<K, V> some = new HashMap<>();
        all.forEach(
                (key, value) -> {
                    if (wanted.test(key, value)) {
                        some.put(key, value);
                    }
                });
        return some;
    }
}
