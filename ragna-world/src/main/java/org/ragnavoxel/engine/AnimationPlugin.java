package org.ragnavoxel.engine;

import org.ragnavoxel.animation.Animations;
import org.ragnavoxel.ecs.Stage;

/** Provides {@link Animations}, and poses the figures before the game's own fixed step. */
public final class AnimationPlugin implements Plugin {
    /** Makes the plugin. */
    public AnimationPlugin() {}

    @Override
    public void install(PluginContext context) {
        Animations animations = context.provide(Animations.class, new Animations(context.world()));
        context.addSystem(
                Phase.FIXED_STEP,
                Stage.PRE_UPDATE,
                "pose figures",
                (_, seconds) -> animations.step(seconds));
    }
}
