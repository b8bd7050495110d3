package org.ragnavoxel.nav;

import org.ragnavoxel.ecs.Stage;
import org.ragnavoxel.engine.ActiveTerrain;
import org.ragnavoxel.engine.FrameTime;
import org.ragnavoxel.engine.Phase;
import org.ragnavoxel.engine.Plugin;
import org.ragnavoxel.engine.PluginContext;
import org.ragnavoxel.work.BackgroundWork;

/**
 * Provides an engine's {@link Navigation}, attaches it to each terrain, and steers the agents after
 * the game's fixed systems. Walkers also need the {@link org.ragnavoxel.physics.PhysicsPlugin}.
 */
public final class NavigationPlugin implements Plugin {
    /** Makes the plugin. */
    public NavigationPlugin() {}

    @Override
    public void install(PluginContext context) {
        Navigation navigation = context.provide(Navigation.class, new Navigation(context.world()));
        context.require(ActiveTerrain.class).subscribe(navigation::attach);
        context.addSystem(
                Phase.FIXED_STEP,
                Stage.POST_UPDATE,
                "steer",
                (_, seconds) -> navigation.step(seconds));
        FrameTime time = context.require(FrameTime.class);
        context.addSystem(
                Phase.STREAMING,
                Stage.LAST,
                "build",
                (_, _) -> {
                    // Queries are answered also while no step is taken.
                    if (time.isPaused()) {
                        navigation.update();
                    } else {
                        navigation.keepWorkersBusy();
                    }
                });
        context.addWork(
                BackgroundWork.of(navigation::update, navigation::settled, navigation::awaitWork));
        context.onClose(navigation::close);
    }
}
