package org.ragnavoxel.app;

import org.ragnavoxel.ecs.World;
import org.ragnavoxel.physics.Physics;
import org.ragnavoxel.render.Camera;
import org.ragnavoxel.render.internal.Immersion;
import org.ragnavoxel.render.internal.RenderBackend;
import org.ragnavoxel.scene.VoxelScene;
import org.ragnavoxel.streaming.ChunkStreamer;
import org.ragnavoxel.voxel.chunks.ChunkStore;

/** The voxel world that an application draws and owns. It is a resource until it closes. */
sealed interface Terrain extends AutoCloseable {
    void carry(Physics physics);

    /** Does a frame's share of following the camera and the edits. */
    void update(RenderBackend backend, Camera camera);

    void applyOrigin(RenderBackend backend);

    /** Returns whether the last update left nothing to do. */
    boolean settled();

    /** Waits until the next update can get further. */
    void awaitWork();

    @Override
    void close();

    final class Streamed implements Terrain {
        final ChunkStreamer streamer;
        final ChunkStore store;
        private final World world;
        private boolean ownsStore = true;
        private boolean closed;

        Streamed(ChunkStreamer streamer, ChunkStore store, World world) {
            this.streamer = streamer;
            this.store = store;
            this.world = world;
            world.setResource(ChunkStreamer.class, streamer);
        }

        /** Leaves the store open, for another streamer. */
        void keepStore() {
            ownsStore = false;
        }

        @Override
        public void carry(Physics physics) {
            physics.attach(streamer);
        }

        @Override
        public void update(RenderBackend backend, Camera camera) {
            streamer.update(world, backend, camera);
            // The callback of a stamp or a save may have closed it.
            if (!closed) {
                Immersion.report(streamer, camera, backend.sections());
            }
        }

        @Override
        public void applyOrigin(RenderBackend backend) {
            streamer.applyOrigin(world, backend);
        }

        @Override
        public boolean settled() {
            return streamer.settled();
        }

        @Override
        public void awaitWork() {
            streamer.awaitWork();
        }

        @Override
        public void close() {
            closed = true;
            try (var _ = ownsStore ? store : null) {
                streamer.close();
            } finally {
                world.removeResource(ChunkStreamer.class);
            }
        }
    }

    final class Bounded implements Terrain {
        final VoxelScene scene;
        private final World world;
        private boolean settled;

        Bounded(VoxelScene scene, World world) {
            this.scene = scene;
            this.world = world;
            world.setResource(VoxelScene.class, scene);
        }

        @Override
        public void carry(Physics physics) {
            physics.attach(scene);
        }

        @Override
        public void update(RenderBackend backend, Camera camera) {
            settled = scene.sync() == 0;
        }

        @Override
        public void applyOrigin(RenderBackend backend) {}

        @Override
        public boolean settled() {
            return settled;
        }

        @Override
        public void awaitWork() {
            scene.syncAll();
        }

        @Override
        public void close() {
            try (scene) {
                world.removeResource(VoxelScene.class);
            }
        }
    }
}
