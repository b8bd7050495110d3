package org.ragnavoxel.bench.store;

import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;
import org.ragnavoxel.storage.WorldStore;
import org.ragnavoxel.voxel.ChunkCoord;
import org.ragnavoxel.voxel.VoxelVolume;
import org.ragnavoxel.voxel.chunks.Chunk;

/** One way to keep chunks in a folder. */
interface Side extends AutoCloseable {
    int THREADS = Math.min(64, Runtime.getRuntime().availableProcessors());

    /** Returns once the batch is durable. */
    void write(List<Chunk> batch);

    void readAll(Consumer<Chunk> receiver);

    VoxelVolume read(ChunkCoord coord, int level);

    @Override
    void close();

    static Side ours(Path folder) {
        WorldStore store = WorldStore.open(folder);
        return new Side() {
            @Override
            public void write(List<Chunk> batch) {
                store.writeChunks(batch, THREADS);
            }

            @Override
            public void readAll(Consumer<Chunk> receiver) {
                store.readAllChunks(receiver);
            }

            @Override
            public VoxelVolume read(ChunkCoord coord, int level) {
                return store.read(coord, level);
            }

            @Override
            public void close() {
                store.close();
            }
        };
    }
}
