package org.ragnavoxel.vulkan.internal;

import org.ragnavoxel.ecs.World;
import org.ragnavoxel.render.Camera;
import org.ragnavoxel.render.internal.RenderBackend;
import org.ragnavoxel.streaming.ChunkStreamer;
import org.ragnavoxel.streaming.StreamingConfig;

/** Streams {@link Ridges} to a renderer, with small rings. */
final class Streamed implements AutoCloseable {
    final World world = new World();
    final ChunkStreamer streamer;
    private final RenderBackend renderer;
    private final Camera camera;

    private Streamed(
            RenderBackend renderer,
            Camera camera,
            int finestLevel,
            StreamingConfig.Builder config) {
        this.renderer = renderer;
        this.camera = camera;
        streamer = new ChunkStreamer(new Ridges(finestLevel), config.build());
    }

    Streamed(RenderBackend renderer, Camera camera, int finestLevel) {
        this(renderer, camera, finestLevel, smallRings());
    }

    Streamed(Stage stage, int finestLevel) {
        this(stage.renderer, stage.camera, finestLevel);
    }

    Streamed(Stage stage, int finestLevel, double cellPixels) {
        this(stage.renderer, stage.camera, finestLevel, smallRings().cellPixels(cellPixels));
    }

    static StreamingConfig.Builder smallRings() {
        return StreamingConfig.builder()
                .rings(4, 16, 32, 48)
                .voxelHeightMetres(2)
                .viewDistanceMetres(300);
    }

    /** Puts the camera some metres over the ground, without updating. */
    Camera hover(double x, double metres, double z) {
        return camera.setPosition(x, Ridges.heightAt(x, z) + metres, z);
    }

    void update() {
        streamer.update(world, renderer, camera);
    }

    void settle() {
        for (update(); !streamer.settled(); update()) {
            renderer.submitUploads();
            streamer.awaitWork();
        }
    }

    @Override
    public void close() {
        try (world) {
            streamer.close();
        }
    }
}
