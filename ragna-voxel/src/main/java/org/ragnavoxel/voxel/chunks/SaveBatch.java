package org.ragnavoxel.voxel.chunks;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.voxel.ChunkCoord;

/** Changes that a store makes together or not at all. Immutable, and safe to share. */
public final class SaveBatch {
    /** The most characters in the name of a game's data. */
    public static final int MAX_NAME_LENGTH = 255;

    /** The most bytes under one name, or in one record. */
    public static final int MAX_DATA_BYTES = 64 << 20;

    private final List<Chunk> chunks;
    private final Set<ChunkCoord> deletedChunks;
    private final Map<String, byte[]> data;
    private final Set<String> deletedData;
    private final Map<RecordKey, byte[]> records;
    private final Set<RecordKey> deletedRecords;
    private final @Nullable WorldMeta meta;

    private SaveBatch(Builder builder) {
        chunks = List.copyOf(builder.chunks.values());
        deletedChunks = Collections.unmodifiableSet(new HashSet<>(builder.deletedChunks));
        data = Map.copyOf(builder.data);
        deletedData = Set.copyOf(builder.deletedData);
        records = new HashMap<>(builder.records);
        deletedRecords = Collections.unmodifiableSet(new HashSet<>(builder.deletedRecords));
        meta = builder.meta;
    }

    /** Starts an empty batch. */
    public static Builder builder() {
        return new Builder();
    }

    /** Returns the chunks to store, each at a place of its own. */
    public List<Chunk> chunks() {
        return chunks;
    }

    /** Returns the places of the chunks to forget. */
    public Set<ChunkCoord> deletedChunks() {
        return deletedChunks;
    }

    /** Returns the data to store, by name, in read-only buffers. */
    public Map<String, ByteBuffer> data() {
        return views(data);
    }

    /** Returns the names of the data to forget. */
    public Set<String> deletedData() {
        return deletedData;
    }

    /** Returns the records to store, in read-only buffers. */
    public Map<RecordKey, ByteBuffer> records() {
        return views(records);
    }

    /** Returns the records to forget. */
    public Set<RecordKey> deletedRecords() {
        return deletedRecords;
    }

    /** Returns the world's new description, if it changes. */
    public Optional<WorldMeta> meta() {
        return Optional.ofNullable(meta);
    }

    /** Returns whether the batch changes nothing. */
    public boolean isEmpty() {
        return chunks.isEmpty()
                && deletedChunks.isEmpty()
                && data.isEmpty()
                && deletedData.isEmpty()
                && records.isEmpty()
                && deletedRecords.isEmpty()
                && meta == null;
    }

    private static <K> Map<K, ByteBuffer> views(Map<K, byte[]> values) {
        Map<K, ByteBuffer> views = new HashMap<>();
        values.forEach((key, bytes) -> views.put(key, ByteBuffer.wrap(bytes).asReadOnlyBuffer()));
        return Collections.unmodifiableMap(views);
    }

    static void requireName(String what, String name) {
        if (name.isEmpty()
                || name.length() > MAX_NAME_LENGTH
                || !name.equals(new String(name.getBytes(UTF_8), UTF_8))) {
            throw new IllegalArgumentException(
                    "%s is 1 to %d whole Unicode characters, not '%s'"
                            .formatted(what, MAX_NAME_LENGTH, name));
        }
    }

    /**
     * Collects changes. Of two for the same chunk, record or name, the later counts. For one thread
     * at a time.
     */
    public static final class Builder {
        private final Map<ChunkCoord, Chunk> chunks = new LinkedHashMap<>();
        private final Set<ChunkCoord> deletedChunks = new HashSet<>();
        private final Map<String, byte[]> data = new HashMap<>();
        private final Set<String> deletedData = new HashSet<>();
        private final Map<RecordKey, byte[]> records = new HashMap<>();
        private final Set<RecordKey> deletedRecords = new HashSet<>();
        private @Nullable WorldMeta meta;

        private Builder() {}

        /** Stores a chunk in place of its earlier version. */
        public Builder put(Chunk chunk) {
            chunks.put(chunk.coord(), chunk);
            deletedChunks.remove(chunk.coord());
            return this;
        }

        /** Stores chunks in place of their earlier versions. */
        public Builder putAll(Collection<Chunk> all) {
            all.forEach(this::put);
            return this;
        }

        /** Forgets a chunk's voxels, if they are stored. Its records stay. */
        public Builder delete(ChunkCoord coord) {
            deletedChunks.add(Objects.requireNonNull(coord, "coord"));
            chunks.remove(coord);
            return this;
        }

        /** Stores a copy of some bytes under a name. */
        public Builder putData(String name, byte[] bytes) {
            requireName("The name of data", name);
            if (bytes.length > MAX_DATA_BYTES) {
                throw new IllegalArgumentException(
                        "The data '%s' has %d bytes, and one name holds at most 64 MiB"
                                .formatted(name, bytes.length));
            }
            data.put(name, bytes.clone());
            deletedData.remove(name);
            return this;
        }

        /** Forgets the data under a name, if there is any. */
        public Builder deleteData(String name) {
            requireName("The name of data", name);
            deletedData.add(name);
            data.remove(name);
            return this;
        }

        /**
         * Stores a copy of some bytes as a chunk's record of a kind. The chunk's voxels are not
         * touched, and need not be stored.
         */
        public Builder putRecord(String kind, ChunkCoord coord, byte[] bytes) {
            var key = new RecordKey(kind, coord);
            if (bytes.length > MAX_DATA_BYTES) {
                throw new IllegalArgumentException(
                        "The record '%s' of %s has %d bytes, and one holds at most 64 MiB"
                                .formatted(kind, coord, bytes.length));
            }
            records.put(key, bytes.clone());
            deletedRecords.remove(key);
            return this;
        }

        /** Forgets a chunk's record of a kind, if it has one. */
        public Builder deleteRecord(String kind, ChunkCoord coord) {
            var key = new RecordKey(kind, coord);
            deletedRecords.add(key);
            records.remove(key);
            return this;
        }

        /** Replaces the world's description, whichever seed or generator it had. */
        public Builder meta(WorldMeta world) {
            meta = Objects.requireNonNull(world, "world");
            return this;
        }

        /** Adds all the changes of a later batch. */
        public Builder add(SaveBatch later) {
            putAll(later.chunks);
            later.deletedChunks.forEach(this::delete);
            data.putAll(later.data);
            deletedData.removeAll(later.data.keySet());
            later.deletedData.forEach(this::deleteData);
            records.putAll(later.records);
            later.records.keySet().forEach(deletedRecords::remove);
            later.deletedRecords.forEach(key -> deleteRecord(key.kind(), key.coord()));
            later.meta().ifPresent(this::meta);
            return this;
        }

        /** Returns the batch. The builder stays usable. */
        public SaveBatch build() {
            return new SaveBatch(this);
        }
    }
}
