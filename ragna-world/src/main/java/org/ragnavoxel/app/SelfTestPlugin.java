package org.ragnavoxel.app;

import java.nio.file.Path;
import org.ragnavoxel.ecs.Stage;
import org.ragnavoxel.engine.Engine;
import org.ragnavoxel.engine.Phase;
import org.ragnavoxel.engine.Plugin;
import org.ragnavoxel.engine.PluginContext;
import org.ragnavoxel.render.Renderer;

/** Carries out the properties {@code ragna.frames} and {@code ragna.screenshot}, for one run. */
final class SelfTestPlugin implements Plugin {
    private final LaunchProperties launch;
    private long framesDrawn;

    SelfTestPlugin(LaunchProperties launch) {
        this.launch = launch;
    }

    @Override
    public void install(PluginContext context) {
        Engine engine = context.engine();
        Renderer renderer = context.require(Renderer.class);
        if (launch.frames() > 0) {
            context.addSystem(
                    Phase.EXTRACTION, Stage.FIRST, "settle", (_, _) -> engine.awaitSettled());
        }
        context.addSystem(
                Phase.DRAWING,
                Stage.LAST,
                "count",
                (_, _) -> {
                    if (!WindowPacer.isMinimised(renderer) && ++framesDrawn == launch.frames()) {
                        engine.requestStop();
                    }
                });
    }

    void writeScreenshot(Renderer renderer) {
        Path file = launch.screenshot();
        if (file != null && framesDrawn > 0) {
            renderer.screenshot(file);
        }
    }
}
