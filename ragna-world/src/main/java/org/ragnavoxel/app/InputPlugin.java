package org.ragnavoxel.app;

import org.ragnavoxel.ecs.Stage;
import org.ragnavoxel.engine.FrameTime;
import org.ragnavoxel.engine.Phase;
import org.ragnavoxel.engine.Plugin;
import org.ragnavoxel.engine.PluginContext;
import org.ragnavoxel.input.Input;
import org.ragnavoxel.input.InputMap;
import org.ragnavoxel.input.internal.InputState;
import org.ragnavoxel.render.internal.Window;
import org.ragnavoxel.work.ThreadGuard;

/**
 * Provides an application's {@link Input} and {@link InputMap}, and deals its events out to frames
 * and fixed steps. Events that a plugin sends in the stage {@code FIRST} of {@code INPUT} are seen
 * in that frame.
 */
public final class InputPlugin implements Plugin {
    /** Makes the plugin. */
    public InputPlugin() {}

    @Override
    public void install(PluginContext context) {
        Window window = WindowPlugin.backendOf(context).window();
        FrameTime time = context.require(FrameTime.class);
        var input = new InputState(window, context.require(ThreadGuard.class));
        context.provide(Input.class, input);
        context.provide(InputMap.class, input.map());
        context.onClose(input::close);
        context.addSystem(
                Phase.INPUT,
                Stage.PRE_UPDATE,
                "begin frame",
                (_, _) -> {
                    input.beginFrame(time.seconds());
                    if (time.isPaused()) {
                        input.skipSteps();
                    }
                });
        context.addSystem(Phase.FIXED_STEP, Stage.FIRST, "begin step", (_, _) -> input.beginStep());
        context.addSystem(Phase.PHYSICS, Stage.LAST, "end step", (_, _) -> input.endStep());
    }
}
