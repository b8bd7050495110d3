package org.ragnavoxel.net.dedicated;

import java.util.List;
import org.ragnavoxel.ecs.Stage;
import org.ragnavoxel.engine.Phase;
import org.ragnavoxel.engine.Plugin;
import org.ragnavoxel.engine.PluginContext;
import org.ragnavoxel.net.NetServer;
import org.ragnavoxel.net.plugins.ServerPlugin;

/** Provides the resource {@link DedicatedServer}. The engine needs a {@link ServerPlugin} too. */
public final class DedicatedPlugin implements Plugin {
    /** Makes the plugin. */
    public DedicatedPlugin() {}

    @Override
    public void install(PluginContext context) {
        var server =
                context.provide(
                        DedicatedServer.class,
                        new DedicatedServer(context.engine(), context.require(NetServer.class)));
        context.addSystem(Phase.INPUT, Stage.FIRST, "begin tick", (_, _) -> server.timer.begin());
        context.addSystem(
                Phase.INPUT,
                Stage.LAST,
                "commands and autosave",
                (_, seconds) -> server.update(seconds));
        context.addSystem(Phase.END_OF_FRAME, Stage.LAST, "end tick", (_, _) -> server.timer.end());
        context.onClose(server::close);
    }

    @Override
    public List<Class<? extends Plugin>> after() {
        return List.of(ServerPlugin.class);
    }
}
