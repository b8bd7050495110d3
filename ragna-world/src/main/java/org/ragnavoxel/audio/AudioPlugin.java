package org.ragnavoxel.audio;

import org.ragnavoxel.audio.internal.Mixer;
import org.ragnavoxel.core.jobs.JobSystem;
import org.ragnavoxel.ecs.data.ComponentRegistry;
import org.ragnavoxel.engine.ActiveTerrain;
import org.ragnavoxel.engine.FrameTime;
import org.ragnavoxel.engine.Phase;
import org.ragnavoxel.engine.Plugin;
import org.ragnavoxel.engine.PluginContext;
import org.ragnavoxel.render.Camera;
import org.ragnavoxel.render.internal.BackendProvider;

/** Provides an application's {@link Audio}, with its listener at the camera. */
public final class AudioPlugin implements Plugin {
    /** Makes the plugin. */
    public AudioPlugin() {}

    @Override
    public void install(PluginContext context) {
        ComponentRegistry.of(context.world()).assets().declare(Sound.class);
        Camera camera = context.require(Camera.class);
        FrameTime time = context.require(FrameTime.class);
        ActiveTerrain terrain = context.require(ActiveTerrain.class);
        Mixer mixer =
                context.require(BackendProvider.Request.class).headless()
                        ? Mixer.silent()
                        : Mixer.onDefaultDevice(JobSystem.global());
        context.onClose(mixer::close);
        context.provide(Audio.class, new Audio(mixer));
        context.addSystem(
                Phase.END_OF_FRAME,
                "mix",
                (_, _) -> mixer.update(camera, terrain.current().orElse(null), time.seconds()));
    }
}
