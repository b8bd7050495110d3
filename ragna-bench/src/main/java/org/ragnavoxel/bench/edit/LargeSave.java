package org.ragnavoxel.bench.edit;

import java.util.HashSet;
import java.util.Optional;
import java.util.Set;
import org.ragnavoxel.voxel.ChunkCoord;
import org.ragnavoxel.voxel.Region;
import org.ragnavoxel.voxel.VolumeBuilder;
import org.ragnavoxel.voxel.VoxelVolume;
import org.ragnavoxel.voxel.chunks.ChunkStore;
import org.ragnavoxel.voxel.chunks.SaveBatch;
import org.ragnavoxel.voxel.chunks.WorldMeta;

/**
 * A save with many chunks of rock away from the edits. It counts as durable, so a streamer saves to
 * it as it goes, but it packs what is written into memory, so that no disk is timed.
 */
final class LargeSave implements ChunkStore {
    /** The scene that has room for 100,000 of them. */
    static final int CHUNKS_ACROSS = 400;

    private final ChunkStore written = ChunkStore.inMemory();
    private final Set<ChunkCoord> far = new HashSet<>();

    LargeSave(int chunks) {
        for (int i = 0; i < chunks; i++) {
            far.add(new ChunkCoord(i % CHUNKS_ACROSS, 0, 100 + i / CHUNKS_ACROSS));
        }
    }

    @Override
    public void bind(WorldMeta world) {
        written.bind(world);
    }

    @Override
    public Optional<WorldMeta> readMeta() {
        return written.readMeta();
    }

    @Override
    public Set<ChunkCoord> chunks() {
        Set<ChunkCoord> all = new HashSet<>(far);
        all.addAll(written.chunks());
        return all;
    }

    @Override
    public VoxelVolume read(ChunkCoord coord, int level) {
        return far.contains(coord)
                ? new VolumeBuilder(Ground.INSTANCE.palette(), Region.ofChunk(coord, level))
                        .fill(1)
                        .build()
                : written.read(coord, level);
    }

    @Override
    public Optional<byte[]> readData(String name) {
        return written.readData(name);
    }

    @Override
    public void write(SaveBatch batch) {
        written.write(batch);
    }
}
