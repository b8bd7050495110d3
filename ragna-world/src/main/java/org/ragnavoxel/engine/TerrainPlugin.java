package org.ragnavoxel.engine;

import org.ragnavoxel.ecs.World;
import org.ragnavoxel.work.BackgroundWork;
import org.ragnavoxel.world.VoxelWorld;

/**
 * Updates the {@linkplain ActiveTerrain scene or streamer} in the stage {@code UPDATE} of {@link
 * Phase#STREAMING}, and has {@code awaitSettled} wait for it. Every engine has it by default.
 */
public final class TerrainPlugin implements Plugin {
    /** Makes the plugin. */
    public TerrainPlugin() {}

    @Override
    public void install(PluginContext context) {
        var work = new TerrainWork(context.require(ActiveTerrain.class), context.world());
        context.addSystem(Phase.STREAMING, "update", (_, _) -> work.update());
        context.addWork(work);
    }

    private record TerrainWork(ActiveTerrain terrain, World world) implements BackgroundWork {
        @Override
        public void update() {
            // A callback in the update may put other terrain in its place.
            VoxelWorld updated = null;
            for (VoxelWorld next = terrain.current().orElse(null);
                    next != null && !next.equals(updated);
                    next = terrain.current().orElse(null)) {
                next.update(world);
                updated = next;
            }
        }

        @Override
        public boolean isSettled() {
            return terrain.current().map(VoxelWorld::settled).orElse(true);
        }

        @Override
        public void awaitProgress() {
            terrain.current().ifPresent(VoxelWorld::awaitWork);
        }
    }
}
