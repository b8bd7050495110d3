package org.ragnavoxel.app;

import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.joml.Vector3dc;
import org.joml.Vector3ic;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.core.jobs.JobSystem;
import org.ragnavoxel.ecs.World;
import org.ragnavoxel.input.Input;
import org.ragnavoxel.input.internal.InputState;
import org.ragnavoxel.physics.Physics;
import org.ragnavoxel.render.Camera;
import org.ragnavoxel.render.Renderer;
import org.ragnavoxel.render.internal.BackendProvider;
import org.ragnavoxel.render.internal.Immersion;
import org.ragnavoxel.render.internal.RenderBackend;
import org.ragnavoxel.streaming.ChunkStreamer;
import org.ragnavoxel.streaming.StreamingConfig;
import org.ragnavoxel.terrain.TerrainSource;
import org.ragnavoxel.voxel.chunks.ChunkStore;

/** What a started application owns, and the work that makes it follow the camera. */
final class Engine implements AutoCloseable {
    private static final double REBASE_METRES = 512;
    private static final double LONGEST_PHYSICS_STEP = 0.1;

    final RenderBackend backend;
    final World world;
    final InputState input;
    final Presentation presentation;
    final Camera camera = new Camera();
    final List<OriginListener> originListeners = new CopyOnWriteArrayList<>();
    private @Nullable ChunkStreamer streamer;
    private @Nullable ChunkStore streamersStore;
    private double clockSeconds;
    private @Nullable Physics physics;

    private Engine(RenderBackend backend, ApplicationSettings settings) {
        this.backend = backend;
        input = new InputState(backend.window()::setMouseCaptured);
        world = new World();
        world.setResource(Renderer.class, backend);
        world.setResource(Input.class, input);
        world.setResource(Camera.class, camera);
        presentation = new Presentation(backend, world, camera, settings);
    }

    static Engine open(BackendProvider provider, ApplicationSettings settings) {
        RenderBackend backend =
                provider.open(
                        new BackendProvider.Request(
                                settings.title(),
                                settings.width(),
                                settings.height(),
                                settings.headless(),
                                settings.vsync(),
                                settings.validate(),
                                settings.quality().orElse(null)));
        try {
            return new Engine(backend, settings);
        } catch (Throwable failure) {
            try (backend) {
                throw failure;
            }
        }
    }

    ChunkStreamer stream(TerrainSource source, StreamingConfig config, ChunkStore store) {
        if (streamer != null) {
            throw new IllegalStateException("The application already streams a terrain source");
        }
        try {
            streamer = new ChunkStreamer(source, config, store, JobSystem.global());
        } catch (Throwable failure) {
            try (store) {
                throw failure;
            }
        }
        streamersStore = store;
        world.setResource(ChunkStreamer.class, streamer);
        if (physics != null) {
            physics.attach(streamer);
        }
        return streamer;
    }

    Physics physics() {
        if (physics == null) {
            physics = new Physics(world);
            if (streamer != null) {
                physics.attach(streamer);
            }
        }
        return physics;
    }

    void stepPhysics(double seconds) {
        if (physics != null) {
            int parts = (int) Math.ceil(seconds / LONGEST_PHYSICS_STEP);
            for (int part = 0; part < parts; part++) {
                physics.step(seconds / parts);
            }
        }
    }

    /** Gathers the window's events, and returns whether the player has asked to close it. */
    boolean pollWindow() {
        backend.window().pollEvents(input);
        return backend.window().closeRequested();
    }

    void passTime(double seconds) {
        clockSeconds += seconds;
        backend.setTime(clockSeconds);
    }

    boolean minimised() {
        return backend.width() == 0 || backend.height() == 0;
    }

    /** Brings the floating origin and the terrain to where the camera is now. */
    void followCamera() {
        Vector3dc at = camera.position();
        Vector3ic origin = backend.origin();
        if (at.distance(origin.x(), origin.y(), origin.z()) >= REBASE_METRES) {
            moveOrigin(
                    (int) Math.floor(at.x()) - origin.x(),
                    (int) Math.floor(at.y()) - origin.y(),
                    (int) Math.floor(at.z()) - origin.z());
        }
        // What has broken off leaves the terrain before it is meshed, and appears after.
        updatePhysics();
        if (streamer != null) {
            streamer.update(world, backend, camera);
            Immersion.report(streamer, camera, backend.sections());
            updatePhysics();
        }
    }

    /**
     * Streams once, and waits for a job unless that settled the terrain. Returns whether it did.
     */
    boolean streamTowardsSettled() {
        followCamera();
        if (streamer != null && !streamer.settled()) {
            backend.submitUploads();
            streamer.awaitWork();
            return false;
        }
        if (physics != null && !physics.settled()) {
            presentation.objects.awaitModels();
            physics.awaitWork();
            return false;
        }
        return true;
    }

    private void updatePhysics() {
        if (physics != null) {
            physics.update();
        }
    }

    private void moveOrigin(int dx, int dy, int dz) {
        Vector3ic origin = backend.origin();
        backend.setOrigin(origin.x() + dx, origin.y() + dy, origin.z() + dz);
        if (streamer != null) {
            streamer.applyOrigin(world, backend);
        }
        for (OriginListener listener : originListeners) {
            listener.originMoved(dx, dy, dz);
        }
    }

    /** Closes the streamer, its store, the world and the back end in turn, whichever throws. */
    @Override
    public void close() {
        try (backend;
                world;
                presentation;
                var _ = physics;
                var _ = streamersStore;
                var _ = streamer) {
            originListeners.clear();
        }
    }
}
