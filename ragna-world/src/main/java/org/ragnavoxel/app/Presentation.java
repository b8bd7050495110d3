package org.ragnavoxel.app;

import java.lang.reflect.Constructor;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.audio.Audio;
import org.ragnavoxel.audio.internal.Mixer;
import org.ragnavoxel.core.jobs.JobSystem;
import org.ragnavoxel.ecs.Scheduler;
import org.ragnavoxel.ecs.World;
import org.ragnavoxel.objects.VoxelObjects;
import org.ragnavoxel.objects.internal.ObjectDrawing;
import org.ragnavoxel.overlay.Overlay;
import org.ragnavoxel.render.Camera;
import org.ragnavoxel.render.Display;
import org.ragnavoxel.render.RenderStats;
import org.ragnavoxel.render.internal.RenderBackend;
import org.ragnavoxel.streaming.ChunkStreamer;

/** What a started application shows and plays besides its terrain. */
final class Presentation implements AutoCloseable {
    final Overlay overlay;
    final Audio audio;
    final ObjectDrawing objects;
    private final World world;
    private final RenderBackend backend;
    private final Camera camera;
    private final Mixer mixer;
    private @Nullable StatisticsPanel statistics;
    private long frameStart;
    private double frameMs;

    Presentation(RenderBackend backend, World world, Camera camera, ApplicationSettings settings) {
        this.backend = backend;
        this.world = world;
        this.camera = camera;
        objects = new ObjectDrawing(world, backend, backend.actors(), JobSystem.global());
        overlay = hidden(Overlay.class, RenderBackend.class, backend);
        mixer = settings.headless() ? Mixer.silent() : Mixer.onDefaultDevice(JobSystem.global());
        audio = hidden(Audio.class, Mixer.class, mixer);
        backend.window().setFullScreen(settings.fullScreen());
        world.setResource(VoxelObjects.class, objects);
        world.setResource(Overlay.class, overlay);
        world.setResource(Audio.class, audio);
        world.setResource(Display.class, backend.window());
    }

    void showStatistics(boolean shown, Scheduler fixedSystems, Scheduler frameSystems) {
        if (shown != (statistics != null)) {
            statistics = shown ? new StatisticsPanel(fixedSystems, frameSystems) : null;
        }
    }

    void beginFrame() {
        frameStart = System.nanoTime();
        objects.beginFrame();
    }

    /** Draws a frame of some length, which lies a share of a fixed step past the last one. */
    void draw(double seconds, double interpolation) {
        objects.draw(camera, interpolation);
        if (statistics != null) {
            RenderStats stats = backend.stats();
            statistics.note(seconds, Math.max(frameMs - stats.waitMs(), 0));
            statistics.draw(
                    overlay, stats, objects, world.tryResource(ChunkStreamer.class).orElse(null));
        }
        backend.drawFrame(camera);
    }

    /** Ends a frame, drawn or not. */
    void endFrame(double seconds) {
        backend.overlay().clear();
        objects.endFrame(seconds);
        mixer.update(camera, seconds);
        frameMs = (System.nanoTime() - frameStart) * 1e-6;
    }

    @Override
    public void close() {
        objects.close();
        mixer.close();
    }

    /** Calls the constructor of a public type from another package, where games cannot see it. */
    private static <T, A> T hidden(Class<T> type, Class<A> parameter, A argument) {
        try {
            Constructor<T> constructor = type.getDeclaredConstructor(parameter);
            constructor.setAccessible(true);
            return constructor.newInstance(argument);
        } catch (ReflectiveOperationException e) {
            throw new LinkageError(type + " has lost its constructor", e);
        }
    }
}
