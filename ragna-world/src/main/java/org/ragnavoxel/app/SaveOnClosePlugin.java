package org.ragnavoxel.app;

import org.ragnavoxel.ecs.World;
import org.ragnavoxel.engine.Plugin;
import org.ragnavoxel.engine.PluginContext;
import org.ragnavoxel.engine.TerrainListener;
import org.ragnavoxel.streaming.ChunkStreamer;
import org.ragnavoxel.voxel.query.VoxelReader;

/** Saves a streamer's last edits before it closes, while a failure can still leave it open. */
final class SaveOnClosePlugin implements Plugin {
    @Override
    public void install(PluginContext context) {
        World world = context.world();
        context.engine()
                .terrain()
                .subscribe(
                        new TerrainListener() {
                            @Override
                            public void opened(VoxelReader terrain) {}

                            @Override
                            public void saving(VoxelReader terrain) {
                                world.resource(ChunkStreamer.class).saver().flush();
                            }
                        });
    }
}
