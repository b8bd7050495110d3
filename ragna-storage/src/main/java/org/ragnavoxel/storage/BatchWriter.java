package org.ragnavoxel.storage;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.storage.internal.codec.Blob;
import org.ragnavoxel.storage.internal.codec.ChunkEncoder;
import org.ragnavoxel.storage.internal.codec.Delta;
import org.ragnavoxel.storage.internal.codec.DeltaEncoder;
import org.ragnavoxel.storage.internal.codec.FormatException;
import org.ragnavoxel.storage.internal.codec.Levels;
import org.ragnavoxel.storage.internal.codec.Payload;
import org.ragnavoxel.storage.internal.codec.StoredValue;
import org.ragnavoxel.storage.internal.codec.ValueKey;
import org.ragnavoxel.voxel.ChunkCoord;
import org.ragnavoxel.voxel.chunks.Chunk;
import org.ragnavoxel.voxel.chunks.SaveBatch;
import org.ragnavoxel.voxel.chunks.WorldMeta;

/** Commits a game's batches, writing of each only what differs from the save. Thread-safe. */
final class BatchWriter {
    /** Should consolidation fall behind, a chunk with this many deltas is written whole. */
    private static final int LONGEST_CHAIN = 4 * ChunkEntry.MAX_DELTAS;

    /** A value of at least this size is compared with the stored one before it is written. */
    private static final int COMPARED_BYTES = 1 << 10;

    private final Commits commits;
    private final Admission admission;
    private final Baselines baselines;
    private final ChunkEncoder encoder = new ChunkEncoder();

    BatchWriter(Commits commits, Admission admission, Baselines baselines) {
        this.commits = commits;
        this.admission = admission;
        this.baselines = baselines;
    }

    /** Commits a batch and a world, in a transaction that is locked. */
    void write(Transaction transaction, SaveBatch batch, @Nullable WorldMeta world, int writers) {
        Index index = commits.index();
        Map<ChunkCoord, Levels> encoded = new ConcurrentHashMap<>();
        Map<ChunkCoord, Set<String>> materials = new ConcurrentHashMap<>();
        List<Supplier<Transaction.@Nullable Item>> tasks = new ArrayList<>();
        for (Chunk chunk : batch.chunks()) {
            ChunkEntry entry = index.chunk(chunk.coord());
            if (entry == null || !baselines.isStored(chunk, entry)) {
                tasks.add(
                        () -> {
                            Levels levels = Levels.of(chunk);
                            encoded.put(chunk.coord(), levels);
                            Blob blob = encode(chunk.coord(), levels, entry);
                            if (blob == null) {
                                return null;
                            }
                            Set<String> held = materialsOf(blob);
                            materials.put(chunk.coord(), held);
                            return transaction.chunkItem(chunk.coord(), blob, held);
                        });
            }
        }
        long timestamp = commits.nextTimestamp();
        Map<ValueKey, ByteBuffer> values = new HashMap<>();
        batch.data().forEach((name, bytes) -> values.put(ValueKey.ofData(name), bytes));
        batch.records()
                .forEach((key, bytes) -> values.put(new ValueKey(key.kind(), key.coord()), bytes));
        values.forEach(
                (key, bytes) -> tasks.add(() -> valueItem(transaction, key, timestamp, bytes)));
        FragmentWriter.writeAll(transaction, tasks, writers);
        addDeletions(batch, index, transaction.change);
        if (world != null) {
            Set<ChunkCoord> leaving = new HashSet<>(batch.deletedChunks());
            leaving.addAll(materials.keySet());
            Set<String> needed = new HashSet<>(index.materialsWithout(leaving));
            materials.values().forEach(needed::addAll);
            admission.requireMaterials(needed, world.palette());
            transaction.change.world = world.equals(index.world()) ? null : world;
        }
        transaction.commit();
        for (Chunk chunk : batch.chunks()) {
            Levels levels = encoded.get(chunk.coord());
            if (levels != null) {
                ChunkEntry entry = Objects.requireNonNull(index.chunk(chunk.coord()));
                baselines.noteCells(chunk.coord(), chunk.voxels(), entry);
                baselines.noteLevels(chunk.coord(), levels, entry);
            }
        }
        batch.deletedChunks().forEach(baselines::forget);
    }

    /** Drops what it has kept to write a chunk's next version. Any thread may call it. */
    void forget(ChunkCoord coord) {
        baselines.forgetLevels(coord);
        encoder.forget(coord);
    }

    void clear() {
        encoder.clear();
    }

    /** Returns a delta or the whole chunk, or null if nothing has changed. */
    private @Nullable Blob encode(ChunkCoord coord, Levels levels, @Nullable ChunkEntry entry) {
        if (entry != null && entry.chain().size() < LONGEST_CHAIN) {
            Levels before = stored(coord, entry, levels);
            if (before != null && before.isComparableTo(levels)) {
                var changes = new DeltaEncoder(before, levels);
                if (changes.isEmpty()) {
                    return null;
                }
                Blob delta =
                        changes.isLarge()
                                ? null
                                : changes.encode(entry.chain().getLast().crc(), entry.materials());
                if (delta != null && !entry.isOutweighedBy(delta.length())) {
                    return delta;
                }
            }
        }
        return encoder.encode(levels);
    }

    /** Returns null if the stored chunk is damaged or needs another palette, and so is replaced. */
    private @Nullable Levels stored(ChunkCoord coord, ChunkEntry entry, Levels next) {
        Levels known = baselines.levels(coord, entry);
        if (known != null && known.palette().equals(next.palette())) {
            return known;
        }
        try {
            return commits.read(reader -> reader.chunk(coord, entry)).levels(next.palette());
        } catch (SaveException | FormatException _) {
            return null;
        }
    }

    private static Set<String> materialsOf(Blob blob) {
        try {
            return Set.copyOf(
                    blob.kind() == Blob.Kind.DELTA
                            ? new Delta(blob).materials()
                            : Payload.of(blob).materials());
        } catch (FormatException e) {
            throw new IllegalStateException("A chunk was encoded wrongly", e);
        }
    }

    private Transaction.@Nullable Item valueItem(
            Transaction transaction, ValueKey key, long timestamp, ByteBuffer buffer) {
        byte[] bytes = new byte[buffer.remaining()];
        buffer.get(bytes);
        Blob blob = StoredValue.encode(key, timestamp, bytes);
        Extent old = commits.index().value(key);
        boolean mayBeSame =
                old != null && old.length() == blob.length() && blob.length() >= COMPARED_BYTES;
        return old != null && mayBeSame && isStored(blob, old)
                ? null
                : transaction.valueItem(key, blob);
    }

    private boolean isStored(Blob value, Extent old) {
        try {
            return StoredValue.isSameContent(value, commits.read(reader -> reader.blob(old)));
        } catch (SaveException _) {
            return false;
        }
    }

    private static void addDeletions(SaveBatch batch, Index index, Change change) {
        for (ChunkCoord coord : batch.deletedChunks()) {
            if (index.chunk(coord) != null) {
                change.chunks.put(coord, Change.ChunkChange.DELETION);
            }
        }
        Stream.concat(
                        batch.deletedData().stream().map(ValueKey::ofData),
                        batch.deletedRecords().stream()
                                .map(key -> new ValueKey(key.kind(), key.coord())))
                .filter(key -> index.value(key) != null)
                .forEach(change.deletedValues::add);
    }
}
