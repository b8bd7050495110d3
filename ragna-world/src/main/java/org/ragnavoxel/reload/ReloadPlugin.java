package org.ragnavoxel.reload;

import org.ragnavoxel.ecs.Stage;
import org.ragnavoxel.engine.Phase;
import org.ragnavoxel.engine.Plugin;
import org.ragnavoxel.engine.PluginContext;
import org.ragnavoxel.work.ThreadGuard;

/** Provides the {@link AssetReloader}, which does nothing until it is given a file. */
public final class ReloadPlugin implements Plugin {
    /** Makes the plugin. */
    public ReloadPlugin() {}

    @Override
    public void install(PluginContext context) {
        var reloader = new AssetReloader(context.world(), context.require(ThreadGuard.class));
        context.provide(AssetReloader.class, reloader);
        context.addSystem(
                Phase.INPUT, Stage.LAST, "reload", (_, seconds) -> reloader.update(seconds));
    }
}
