package org.ragnavoxel.app;

import java.util.Optional;
import org.ragnavoxel.ecs.World;
import org.ragnavoxel.engine.ActiveTerrain;
import org.ragnavoxel.engine.Phase;
import org.ragnavoxel.engine.Plugin;
import org.ragnavoxel.engine.PluginContext;
import org.ragnavoxel.engine.TerrainListener;
import org.ragnavoxel.render.Camera;
import org.ragnavoxel.render.internal.Immersion;
import org.ragnavoxel.render.internal.RenderBackend;
import org.ragnavoxel.scene.VoxelScene;
import org.ragnavoxel.streaming.ChunkStreamer;
import org.ragnavoxel.voxel.query.VoxelReader;
import org.ragnavoxel.work.BackgroundWork;

/** Keeps the scene or the streamer drawn around the camera. */
final class TerrainPlugin implements Plugin {
    @Override
    public void install(PluginContext context) {
        ActiveTerrain terrain = context.require(ActiveTerrain.class);
        var follower =
                new Follower(
                        context.world(),
                        terrain,
                        WindowPlugin.backendOf(context),
                        context.require(Camera.class));
        terrain.subscribe(follower);
        context.addSystem(Phase.STREAMING, "update", (_, _) -> follower.update());
        context.addWork(follower);
    }

    private static final class Follower implements TerrainListener, BackgroundWork {
        private final World world;
        private final ActiveTerrain terrain;
        private final RenderBackend backend;
        private final Camera camera;
        private boolean sceneSettled;

        Follower(World world, ActiveTerrain terrain, RenderBackend backend, Camera camera) {
            this.world = world;
            this.terrain = terrain;
            this.backend = backend;
            this.camera = camera;
        }

        @Override
        public void opened(VoxelReader opened) {
            scene().ifPresent(scene -> scene.attach(backend, camera));
        }

        @Override
        public void update() {
            // A callback in the update may put other terrain in its place.
            Optional<VoxelReader> updated;
            do {
                updated = terrain.current();
                sceneSettled = scene().map(scene -> scene.sync() == 0).orElse(true);
                streamer().ifPresent(streamer -> streamer.update(world, backend, camera));
            } while (!terrain.current().equals(updated));
            streamer()
                    .ifPresent(streamer -> Immersion.report(streamer, camera, backend.sections()));
        }

        @Override
        public boolean isSettled() {
            return streamer().map(ChunkStreamer::settled).orElse(sceneSettled);
        }

        @Override
        public void awaitProgress() {
            streamer().ifPresent(ChunkStreamer::awaitWork);
            scene().ifPresent(VoxelScene::syncAll);
        }

        private Optional<ChunkStreamer> streamer() {
            return world.tryResource(ChunkStreamer.class);
        }

        private Optional<VoxelScene> scene() {
            return world.tryResource(VoxelScene.class);
        }
    }
}
