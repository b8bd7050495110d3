package org.ragnavoxel.app;

import org.ragnavoxel.ecs.Stage;
import org.ragnavoxel.engine.FrameTime;
import org.ragnavoxel.engine.Phase;
import org.ragnavoxel.engine.Plugin;
import org.ragnavoxel.engine.PluginContext;
import org.ragnavoxel.objects.internal.EmitterList;
import org.ragnavoxel.particles.Particles;
import org.ragnavoxel.render.Camera;
import org.ragnavoxel.work.ThreadGuard;

/** Runs the entities that have a {@code ParticleEmitter}, and provides {@link Particles}. */
public final class ParticlesPlugin implements Plugin {
    /** Makes the plugin. */
    public ParticlesPlugin() {}

    @Override
    public void install(PluginContext context) {
        FrameTime time = context.require(FrameTime.class);
        var emitters =
                new EmitterList(
                        context.world(),
                        WindowPlugin.backendOf(context).particles(),
                        context.require(Camera.class),
                        context.require(ThreadGuard.class));
        context.provide(Particles.class, emitters);
        context.addSystem(
                Phase.INPUT, Stage.FIRST, "age", (_, _) -> emitters.advance(time.worldSeconds()));
        context.addSystem(Phase.EXTRACTION, "emit", (_, _) -> emitters.emit());
    }
}
