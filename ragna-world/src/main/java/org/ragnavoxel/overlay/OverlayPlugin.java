package org.ragnavoxel.overlay;

import org.ragnavoxel.ecs.Stage;
import org.ragnavoxel.engine.Phase;
import org.ragnavoxel.engine.Plugin;
import org.ragnavoxel.engine.PluginContext;
import org.ragnavoxel.render.Renderer;
import org.ragnavoxel.render.internal.RenderBackend;
import org.ragnavoxel.work.ThreadGuard;

/** Provides an application's {@link Overlay}, and clears it after each frame. */
public final class OverlayPlugin implements Plugin {
    /** Makes the plugin. */
    public OverlayPlugin() {}

    @Override
    public void install(PluginContext context) {
        // With no window, the error should name a type that games know.
        context.require(Renderer.class);
        RenderBackend backend = context.require(RenderBackend.class);
        var overlay = new Overlay(backend, context.require(ThreadGuard.class));
        context.provide(Overlay.class, overlay);
        context.addSystem(Phase.EXTRACTION, Stage.FIRST, "reset", (_, _) -> overlay.resetState());
        context.addSystem(Phase.END_OF_FRAME, Stage.FIRST, "clear", (_, _) -> overlay.clear());
    }
}
