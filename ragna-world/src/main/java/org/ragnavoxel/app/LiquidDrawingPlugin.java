package org.ragnavoxel.app;

import java.util.List;
import org.ragnavoxel.ecs.Stage;
import org.ragnavoxel.engine.FrameTime;
import org.ragnavoxel.engine.Phase;
import org.ragnavoxel.engine.Plugin;
import org.ragnavoxel.engine.PluginContext;
import org.ragnavoxel.liquid.LiquidPlugin;
import org.ragnavoxel.liquid.internal.FlowSource;
import org.ragnavoxel.liquid.internal.MovingLiquids;
import org.ragnavoxel.liquidview.internal.HullView;
import org.ragnavoxel.liquidview.internal.LiquidView;
import org.ragnavoxel.liquidview.internal.Spray;
import org.ragnavoxel.particles.Particles;
import org.ragnavoxel.render.Camera;

/**
 * Draws the liquids that a {@link LiquidPlugin} moves, with their foam and spray, and keeps all
 * liquids out of the hulls that float in them.
 */
public final class LiquidDrawingPlugin implements Plugin {
    /** Makes the plugin. */
    public LiquidDrawingPlugin() {}

    @Override
    public List<Class<? extends Plugin>> after() {
        return List.of(LiquidPlugin.class, ParticlesPlugin.class, ObjectsPlugin.class);
    }

    @Override
    public void install(PluginContext context) {
        Camera camera = context.require(Camera.class);
        context.world()
                .tryResource(MovingLiquids.class)
                .ifPresent(moving -> drawMoving(moving, camera, context));
        var hulls = new HullView(context.world(), WindowPlugin.backendOf(context));
        context.addSystem(Phase.EXTRACTION, "hulls", (_, _) -> hulls.show(camera.position()));
    }

    private static void drawMoving(MovingLiquids moving, Camera camera, PluginContext context) {
        FrameTime time = context.require(FrameTime.class);
        var view = new LiquidView(moving, WindowPlugin.backendOf(context));
        var spray = new Spray(Particles.of(context.world()));
        context.addWork(view);
        context.addSystem(
                Phase.INPUT,
                Stage.LAST,
                "mesh",
                (_, _) -> {
                    if (time.isDrawn()) {
                        view.advance();
                    }
                });
        context.addSystem(
                Phase.UPDATE,
                "spray",
                (_, _) -> {
                    FlowSource source = moving.source;
                    if (source != null && !source.frame().tiles.isEmpty() && !time.isPaused()) {
                        spray.emit(
                                source.frame().tiles,
                                source.terrain().palette(),
                                camera.position(),
                                time.seconds());
                    }
                });
        context.addSystem(
                Phase.EXTRACTION,
                "show",
                (_, _) -> {
                    view.show();
                    view.reportImmersion(camera.position());
                });
    }
}
