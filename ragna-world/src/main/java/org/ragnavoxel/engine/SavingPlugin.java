package org.ragnavoxel.engine;

import org.ragnavoxel.ecs.World;
import org.ragnavoxel.saving.SavedEntities;
import org.ragnavoxel.work.ThreadGuard;

/**
 * Provides {@link SavedEntities} and {@link QuickSaves}, and gives each terrain the world's
 * entities as soon as it is opened.
 */
public final class SavingPlugin implements Plugin {
    /** Makes the plugin. */
    public SavingPlugin() {}

    @Override
    public void install(PluginContext context) {
        World world = context.world();
        ActiveTerrain terrain = context.require(ActiveTerrain.class);
        context.provide(SavedEntities.class, SavedEntities.of(world));
        context.provide(
                QuickSaves.class,
                new QuickSaves(world, terrain, context.require(ThreadGuard.class)));
        terrain.subscribe(opened -> opened.keepEntitiesOf(world));
    }
}
