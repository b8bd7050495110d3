package org.ragnavoxel.streaming;

import java.util.HashMap;
import java.util.Map;
import org.ragnavoxel.ecs.Entity;
import org.ragnavoxel.ecs.World;
import org.ragnavoxel.render.Camera;
import org.ragnavoxel.terrain.TerrainSource;
import org.ragnavoxel.voxel.ChunkCoord;
import org.ragnavoxel.voxel.VoxelVolume;
import org.ragnavoxel.voxel.chunks.ChunkStore;
import org.ragnavoxel.work.internal.ManualWorkers;

/** A streamer with small rings whose jobs run only when the test lets them. */
final class Rig implements AutoCloseable {
    final World world = new World();
    final RecordingRenderer renderer = new RecordingRenderer();
    final Camera camera = new Camera();
    final ManualWorkers workers = new ManualWorkers();
    final ChunkStreamer streamer;

    private long nanos;

    Rig(TerrainSource source) {
        this(source, small(), ChunkStore.inMemory());
    }

    Rig(TerrainSource source, StreamingConfig.Builder config, ChunkStore store) {
        streamer = new ChunkStreamer(source, config.build(), store, workers, () -> nanos);
        standAt(8, 8);
    }

    static StreamingConfig.Builder small() {
        return StreamingConfig.builder()
                .rings(4, 20, 40, 80)
                .voxelHeightMetres(1)
                .viewDistanceMetres(500)
                .budgetMs(1000);
    }

    void standAt(double x, double z) {
        camera.setPosition(x, Hills.heightAt(x, z) + 1, z);
    }

    void pass(double seconds) {
        nanos += (long) (seconds * 1e9);
    }

    void update() {
        pass(1.0 / 60);
        streamer.update(world, renderer.backend, camera);
    }

    void settle() {
        for (update(); !streamer.settled(); update()) {
            workers.runAll();
        }
    }

    Map<ChunkCoord, VoxelVolume> chunks() {
        Map<ChunkCoord, VoxelVolume> chunks = new HashMap<>();
        for (Entity entity : world.query(ChunkCoord.class).entities()) {
            chunks.put(
                    world.get(entity, ChunkCoord.class),
                    world.get(entity, ChunkVoxelsRef.class).voxels());
        }
        return chunks;
    }

    @Override
    public void close() {
        streamer.close();
        world.close();
    }
}
