package org.ragnavoxel.ui;

import java.util.List;
import org.ragnavoxel.app.InputPlugin;
import org.ragnavoxel.ecs.Stage;
import org.ragnavoxel.engine.Phase;
import org.ragnavoxel.engine.Plugin;
import org.ragnavoxel.engine.PluginContext;
import org.ragnavoxel.input.Input;
import org.ragnavoxel.overlay.Overlay;
import org.ragnavoxel.overlay.OverlayPlugin;
import org.ragnavoxel.render.Display;
import org.ragnavoxel.work.ThreadGuard;

/**
 * Provides an application's {@link Ui}. That takes its input before the game does, and draws over
 * whatever the game puts into the overlay.
 */
public final class UiPlugin implements Plugin {
    /** Makes the plugin. */
    public UiPlugin() {}

    @Override
    public List<Class<? extends Plugin>> after() {
        return List.of(InputPlugin.class, OverlayPlugin.class);
    }

    @Override
    public void install(PluginContext context) {
        var ui =
                new Ui(
                        context.engine(),
                        context.require(Overlay.class),
                        context.require(Input.class),
                        context.require(Display.class),
                        context.require(ThreadGuard.class));
        context.onClose(ui::shutDown);
        context.provide(Ui.class, ui);
        context.addSystem(Phase.UPDATE, Stage.LAST, "update", (_, seconds) -> ui.update(seconds));
        context.addSystem(Phase.EXTRACTION, "draw", (_, _) -> ui.draw());
    }
}
