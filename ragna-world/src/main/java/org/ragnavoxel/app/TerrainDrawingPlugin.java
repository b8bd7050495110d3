package org.ragnavoxel.app;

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

        Renderer renderer = context.require(Renderer.class);
        Camera camera = context.require(Camera.class);
        context.require(ActiveTerrain.class)
                .subscribe(
                        terrain -> {
                            if (terrain instanceof VoxelScene scene) {
                                scene.attach(renderer, camera);
                            } else if (terrain instanceof ChunkStreamer streamer) {
                                streamer.attach(renderer, camera);
                            }
                        });
    }
}
