package org.ragnavoxel.app;

import org.ragnavoxel.ecs.Stage;
import org.ragnavoxel.engine.Phase;
import org.ragnavoxel.engine.Plugin;
import org.ragnavoxel.engine.PluginContext;
import org.ragnavoxel.render.Camera;
import org.ragnavoxel.render.Renderer;
import org.ragnavoxel.work.BackgroundWork;
import org.ragnavoxel.work.ThreadGuard;

/** Provides the {@link FloatingOrigin}, and moves it before the terrain follows the camera. */
public final class FloatingOriginPlugin implements Plugin {
    /** Makes the plugin. */
    public FloatingOriginPlugin() {}

    @Override
    public void install(PluginContext context) {
        var origin =
                new FloatingOrigin(
                        context.world(),
                        context.require(Renderer.class),
                        context.require(Camera.class),
                        context.require(ThreadGuard.class));
        context.provide(FloatingOrigin.class, origin);
        context.addSystem(Phase.STREAMING, Stage.FIRST, "follow", (_, _) -> origin.followCamera());
        context.addWork(BackgroundWork.of(origin::followCamera, () -> true, () -> {}));
    }
}
