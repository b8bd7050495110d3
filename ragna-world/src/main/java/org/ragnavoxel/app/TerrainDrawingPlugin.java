package org.ragnavoxel.app;

import org.ragnavoxel.ecs.World;
import org.ragnavoxel.engine.ActiveTerrain;
import org.ragnavoxel.engine.Plugin;
import org.ragnavoxel.engine.PluginContext;
import org.ragnavoxel.render.Camera;
import org.ragnavoxel.render.Renderer;
import org.ragnavoxel.scene.VoxelScene;
import org.ragnavoxel.streaming.ChunkStreamer;

/** Attaches each scene or streamer to the renderer and the camera, so that its updates draw it. */
public final class TerrainDrawingPlugin implements Plugin {
    /** Makes the plugin. */
    public TerrainDrawingPlugin() {}

    @Override
    public void install(PluginContext context) {
        World world = context.world();
        Renderer renderer = context.require(Renderer.class);
        Camera camera = context.require(Camera.class);
        context.require(ActiveTerrain.class)
                .subscribe(
                        terrain -> {
                            world.tryResource(VoxelScene.class)
                                    .filter(terrain::equals)
                                    .ifPresent(scene -> scene.attach(renderer, camera));
                            world.tryResource(ChunkStreamer.class)
                                    .filter(terrain::equals)
                                    .ifPresent(streamer -> streamer.attach(renderer, camera));
                        });
    }
}
