package org.ragnavoxel.streaming;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import org.ragnavoxel.voxel.ChunkCoord;
import org.ragnavoxel.voxel.VoxelVolume;
import org.ragnavoxel.voxel.chunks.ChunkStore;
import org.ragnavoxel.voxel.chunks.RecordKey;
import org.ragnavoxel.voxel.chunks.SaveBatch;
import org.ragnavoxel.voxel.chunks.SaveSlots;
import org.ragnavoxel.voxel.chunks.WorldMeta;

/** A store that records its writes, and fails them when full or, as files do, when interrupted. */
public final class FakeDisk implements ChunkStore {
    public final List<SaveBatch> batches = new CopyOnWriteArrayList<>();
    public volatile boolean full;
    public volatile boolean closed;
    public volatile boolean keepsRecords = true;
    volatile Thread lastWriter;
    volatile Runnable afterWrite = () -> {};

    private final ChunkStore kept = ChunkStore.inMemory();
    private final boolean durable;

    public FakeDisk(boolean durable) {
        this.durable = durable;
    }

    @Override
    public boolean isDurable() {
        return durable;
    }

    @Override
    public void bind(WorldMeta world) {
        kept.bind(world);
    }

    @Override
    public Optional<WorldMeta> readMeta() {
        return kept.readMeta();
    }

    @Override
    public Set<ChunkCoord> chunks() {
        return kept.chunks();
    }

    @Override
    public VoxelVolume read(ChunkCoord coord, int level) {
        return kept.read(coord, level);
    }

    @Override
    public Optional<byte[]> readData(String name) {
        return kept.readData(name);
    }

    @Override
    public boolean keepsRecords() {
        return keepsRecords;
    }

    @Override
    public Set<RecordKey> recordKeys() {
        return kept.recordKeys();
    }

    @Override
    public Optional<byte[]> readRecord(String kind, ChunkCoord coord) {
        return kept.readRecord(kind, coord);
    }

    @Override
    public SaveSlots slots() {
        return kept.slots();
    }

    @Override
    public void write(SaveBatch batch) {
        if (full || Thread.currentThread().isInterrupted()) {
            throw new UncheckedIOException(new IOException("no space left"));
        }
        lastWriter = Thread.currentThread();
        batches.add(batch);
        kept.write(batch);
        afterWrite.run();
    }

    @Override
    public void close() {
        closed = true;
    }
}
