package org.ragnavoxel.app;

import org.ragnavoxel.audio.Audio;
import org.ragnavoxel.audio.internal.Mixer;
import org.ragnavoxel.core.jobs.JobSystem;
import org.ragnavoxel.ecs.World;
import org.ragnavoxel.overlay.Overlay;
import org.ragnavoxel.render.Camera;
import org.ragnavoxel.render.Display;
import org.ragnavoxel.render.internal.RenderBackend;

/** What a started application shows and plays besides its terrain. */
final class Presentation implements AutoCloseable {
    final Overlay overlay;
    final Audio audio;
    private final RenderBackend backend;
    private final Camera camera;
    private final Mixer mixer;

    Presentation(RenderBackend backend, World world, Camera camera, ApplicationSettings settings) {
        this.backend = backend;
        this.camera = camera;
        overlay = new Overlay(backend);
        mixer = settings.headless() ? Mixer.silent() : Mixer.onDefaultDevice(JobSystem.global());
        audio = new Audio(mixer);
        backend.window().setFullScreen(settings.fullScreen());
        world.setResource(Overlay.class, overlay);
        world.setResource(Audio.class, audio);
        world.setResource(Display.class, backend.window());
    }

    /** Ends a frame, drawn or not. */
    void endFrame(double seconds) {
        backend.overlay().clear();
        mixer.update(camera, seconds);
    }

    @Override
    public void close() {
        mixer.close();
    }
}
