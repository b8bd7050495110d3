package org.ragnavoxel.app;

import org.ragnavoxel.ecs.Stage;
import org.ragnavoxel.engine.Phase;
import org.ragnavoxel.engine.Plugin;
import org.ragnavoxel.engine.PluginContext;
import org.ragnavoxel.render.Renderer;

/** Draws the panel that {@link Application#showStatistics} switches on. */
public final class StatisticsPlugin implements Plugin {
    /** Makes the plugin. */
    public StatisticsPlugin() {}

    @Override
    public void install(PluginContext context) {
        var statistics = new FrameStatistics(context.engine(), context.require(Renderer.class));
        context.provide(FrameStatistics.class, statistics);
        context.addSystem(Phase.INPUT, Stage.FIRST, "start", (_, _) -> statistics.beginFrame());
        context.addSystem(Phase.EXTRACTION, Stage.LAST, "draw", (_, _) -> statistics.draw());
        context.addSystem(Phase.END_OF_FRAME, Stage.LAST, "stop", (_, _) -> statistics.endFrame());
    }
}
