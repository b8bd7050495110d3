package org.ragnavoxel.voxel.chunks;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.zip.DataFormatException;
import java.util.zip.Deflater;
import java.util.zip.Inflater;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.core.jobs.JobSystem;
import org.ragnavoxel.voxel.ChunkCoord;
import org.ragnavoxel.voxel.Palette;
import org.ragnavoxel.voxel.Region;
import org.ragnavoxel.voxel.Units;
import org.ragnavoxel.voxel.VolumeBuilder;
import org.ragnavoxel.voxel.VoxelVolume;
import org.ragnavoxel.voxel.internal.storage.BrickStream;

/** Deflates each level of a chunk by itself, so that a far ring unpacks next to nothing. */
final class MemoryChunkStore implements ChunkStore {
    private static final class Packed {
        final byte[] deflated;
        final int length;

        Packed(VoxelVolume cells) {
            ByteBuffer plain = BrickStream.write(cells.grid());
            length = plain.remaining();
            byte[] out = new byte[length + length / 100 + 64];
            try (var deflater = new Deflater(Deflater.BEST_SPEED)) {
                deflater.setInput(plain);
                deflater.finish();
                deflated = Arrays.copyOf(out, deflater.deflate(out));
            }
        }

        ByteBuffer inflate() {
            byte[] plain = new byte[length];
            try (var inflater = new Inflater()) {
                inflater.setInput(deflated);
                inflater.inflate(plain);
            } catch (DataFormatException e) {
                throw new IllegalStateException("A packed chunk was damaged in memory", e);
            }
            return ByteBuffer.wrap(plain);
        }
    }

    private record Entry(Palette palette, int finestLevel, List<Packed> levels) {
        long bytes() {
            return levels.stream().mapToLong(level -> level.deflated.length).sum();
        }
    }

    /** All that a store holds. Nothing in it is ever changed. */
    static final class Contents {
        private final Map<ChunkCoord, Entry> entries;
        private final Map<String, byte[]> data;
        private final Map<RecordKey, byte[]> records;
        private final @Nullable WorldMeta meta;

        private Contents(MemoryChunkStore store) {
            entries = new HashMap<>(store.entries);
            data = new HashMap<>(store.data);
            records = new HashMap<>(store.records);
            meta = store.meta;
        }
    }

    private final Map<ChunkCoord, Entry> entries = new ConcurrentHashMap<>();
    private final AtomicLong bytes = new AtomicLong();
    private final Map<String, byte[]> data = new ConcurrentHashMap<>();
    private final Map<RecordKey, byte[]> records = new ConcurrentHashMap<>();
    private final SaveSlots slots = new MemorySlots(this);
    private volatile @Nullable WorldMeta meta;

    @Override
    public synchronized void bind(WorldMeta world) {
        WorldMeta held = meta;
        if (held != null
                && !(entries.isEmpty() && records.isEmpty())
                && !(held.hasGeneratorOf(world)
                        && held.generator()
                                .map(Generator::seed)
                                .equals(world.generator().map(Generator::seed))
                        && held.hasTerrainOf(world)
                        && held.sizeChunks().equals(world.sizeChunks()))) {
            throw new IllegalArgumentException(
                    "The store holds chunks of %s, not of %s".formatted(held, world));
        }
        describe(world, Set.of());
    }

    private void describe(WorldMeta world, Set<ChunkCoord> leaving) {
        WorldMeta held = meta;
        if (held != null
                && !held.palette().equals(world.palette())
                && !leaving.containsAll(entries.keySet())) {
            throw new IllegalArgumentException("The store holds chunks of another palette");
        }
        meta = world;
    }

    @Override
    public Optional<WorldMeta> readMeta() {
        return Optional.ofNullable(meta);
    }

    @Override
    public Optional<byte[]> readData(String name) {
        return Optional.ofNullable(data.get(name)).map(byte[]::clone);
    }

    @Override
    public boolean keepsRecords() {
        return true;
    }

    @Override
    public synchronized Set<RecordKey> recordKeys() {
        return Collections.unmodifiableSet(new HashSet<>(records.keySet()));
    }

    @Override
    public synchronized Optional<byte[]> readRecord(String kind, ChunkCoord coord) {
        return Optional.ofNullable(records.get(new RecordKey(kind, coord))).map(byte[]::clone);
    }

    @Override
    public SaveSlots slots() {
        return slots;
    }

    synchronized Contents contents() {
        return new Contents(this);
    }

    synchronized void restore(Contents contents) {
        replace(entries, contents.entries);
        replace(data, contents.data);
        replace(records, contents.records);
        meta = contents.meta;
        bytes.set(
                entries.values().stream().mapToLong(Entry::bytes).sum()
                        + records.values().stream().mapToLong(record -> record.length).sum());
    }

    private static <K, V> void replace(Map<K, V> held, Map<K, V> wanted) {
        held.keySet().retainAll(wanted.keySet());
        held.putAll(wanted);
    }

    @Override
    public boolean isDurable() {
        return false;
    }

    @Override
    public Set<ChunkCoord> chunks() {
        return Collections.unmodifiableSet(entries.keySet());
    }

    @Override
    public VoxelVolume read(ChunkCoord coord, int level) {
        Entry entry = entries.get(coord);
        if (entry == null || level < 0 || level > Units.BLOCK_LEVEL) {
            throw new IllegalArgumentException(coord + " is not stored at level " + level);
        }
        if (level < entry.finestLevel) {
            return Chunk.of(read(coord, entry.finestLevel)).atLevel(level);
        }
        var out = new VolumeBuilder(entry.palette, Region.ofChunk(coord, level));
        BrickStream.read(entry.levels.get(level - entry.finestLevel).inflate(), out.grid());
        return out.build();
    }

    @Override
    public void write(SaveBatch batch) {
        var packed = new Entry[batch.chunks().size()];
        JobSystem.global()
                .parallelFor(packed.length, 1, i -> packed[i] = pack(batch.chunks().get(i)));
        apply(batch, List.of(packed));
    }

    private synchronized void apply(SaveBatch batch, List<Entry> packed) {
        Set<ChunkCoord> leaving = new HashSet<>(batch.deletedChunks());
        batch.chunks().forEach(chunk -> leaving.add(chunk.coord()));
        batch.meta().ifPresent(world -> describe(world, leaving));
        for (int i = 0; i < packed.size(); i++) {
            bytes.addAndGet(packed.get(i).bytes());
            forget(entries.put(batch.chunks().get(i).coord(), packed.get(i)));
        }
        batch.deletedChunks().forEach(coord -> forget(entries.remove(coord)));
        batch.data().forEach((name, buffer) -> data.put(name, copyOf(buffer)));
        data.keySet().removeAll(batch.deletedData());
        batch.records()
                .forEach(
                        (key, buffer) -> {
                            bytes.addAndGet(buffer.remaining());
                            forget(records.put(key, copyOf(buffer)));
                        });
        batch.deletedRecords().forEach(key -> forget(records.remove(key)));
    }

    private static byte[] copyOf(ByteBuffer buffer) {
        byte[] copy = new byte[buffer.remaining()];
        buffer.get(copy);
        return copy;
    }

    private static Entry pack(Chunk chunk) {
        int finest = chunk.voxels().region().level();
        List<Packed> levels = new ArrayList<>();
        for (int level = finest; level <= Units.BLOCK_LEVEL; level++) {
            levels.add(new Packed(chunk.atLevel(level)));
        }
        return new Entry(chunk.voxels().palette(), finest, levels);
    }

    private void forget(@Nullable Entry earlier) {
        bytes.addAndGet(earlier == null ? 0 : -earlier.bytes());
    }

    private void forget(byte @Nullable [] record) {
        bytes.addAndGet(record == null ? 0 : -record.length);
    }

    @Override
    public long memoryBytes() {
        return bytes.get();
    }
}
