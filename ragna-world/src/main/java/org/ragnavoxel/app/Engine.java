package org.ragnavoxel.app;

import org.joml.Vector3dc;
import org.joml.Vector3ic;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.cells.internal.LiveCells;
import org.ragnavoxel.ecs.Query1;
import org.ragnavoxel.ecs.World;
import org.ragnavoxel.events.internal.Listeners;
import org.ragnavoxel.input.Input;
import org.ragnavoxel.input.internal.InputState;
import org.ragnavoxel.physics.CharacterController;
import org.ragnavoxel.physics.Physics;
import org.ragnavoxel.physics.RigidBody;
import org.ragnavoxel.render.Camera;
import org.ragnavoxel.render.Renderer;
import org.ragnavoxel.render.internal.BackendProvider;
import org.ragnavoxel.render.internal.RenderBackend;
import org.ragnavoxel.scene.VoxelScene;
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
    final Listeners<OriginListener> originListeners = new Listeners<>();
    private final Query1<RigidBody> bodies;
    private final Query1<CharacterController> characters;
    private @Nullable Terrain terrain;
    private double clockSeconds;
    private @Nullable Physics physics;

    private Engine(RenderBackend backend, ApplicationSettings settings) {
        this.backend = backend;
        input = new InputState(backend.window()::setMouseCaptured);
        world = new World();
        bodies = world.query(RigidBody.class);
        characters = world.query(CharacterController.class);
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
                                settings.quality().orElse(null),
                                settings.adaptive(),
                                settings.gpuMemoryLimitBytes()));
        try {
            return new Engine(backend, settings);
        } catch (Throwable failure) {
            try (backend) {
                throw failure;
            }
        }
    }

    ChunkStreamer stream(TerrainSource source, StreamingConfig config, ChunkStore store) {
        if (terrain instanceof Terrain.Streamed old && old.store.equals(store)) {
            // The next streamer has to find the last one's edits in the store.
            prepareToClose();
            old.keepStore();
            dropTerrain();
        }
        ChunkStreamer streamer = null;
        try {
            streamer = new ChunkStreamer(source, config, store);
            closeTerrain();
        } catch (Throwable failure) {
            try (store;
                    var _ = streamer) {
                throw failure;
            }
        }
        adopt(new Terrain.Streamed(streamer, store, world));
        return streamer;
    }

    void show(VoxelScene scene) {
        if (terrain instanceof Terrain.Bounded shown && shown.scene.equals(scene)) {
            return;
        }
        if (LiveCells.of(scene).isDrawn()) {
            throw new IllegalStateException("The scene is already attached to a renderer");
        }
        closeTerrain();
        scene.attach(backend, camera);
        adopt(new Terrain.Bounded(scene, world));
    }

    private void adopt(Terrain next) {
        terrain = next;
        if (physics != null) {
            next.carry(physics);
        }
    }

    void closeTerrain() {
        prepareToClose();
        dropTerrain();
    }

    /** Does whatever may fail while the terrain is still whole, and the game can go on with it. */
    private void prepareToClose() {
        if (terrain != null && world.isIterating()) {
            throw new IllegalStateException(
                    "Cannot close or replace the terrain during an iteration, an observer or a system with declared Access. Do it afterwards, or through commands().custom.");
        }
        if (terrain instanceof Terrain.Streamed old && old.store.isDurable()) {
            if (physics != null) {
                physics.flushDebris();
            }
            old.streamer.saver().flush();
        }
    }

    private void dropTerrain() {
        try (var _ = terrain) {
            terrain = null;
        }
    }

    Physics physics() {
        if (physics == null) {
            physics = new Physics(world);
            if (terrain != null) {
                terrain.carry(physics);
            }
        }
        return physics;
    }

    void stepPhysics(double seconds) {
        if (physics == null
                && (bodies.count() > 0 || characters.count() > 0)
                && world.tryResource(Physics.class).isEmpty()) {
            physics();
        }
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
        if (terrain != null) {
            // A callback in the update may put other terrain in its place.
            Terrain updated;
            do {
                updated = terrain;
                updated.update(backend, camera);
            } while (terrain != null && !terrain.equals(updated));
            updatePhysics();
        }
    }

    /**
     * Streams once, and waits for a job unless that settled the terrain. Returns whether it did.
     */
    boolean streamTowardsSettled() {
        followCamera();
        if (terrain != null && !terrain.settled()) {
            backend.submitUploads();
            terrain.awaitWork();
            return false;
        }
        if (physics != null && !physics.settled()) {
            presentation.objects.awaitModels();
            physics.awaitWork();
            return false;
        }
        if (physics != null) {
            // The step under way ends too, which makes the next one the same on any machine.
            physics.awaitSettled();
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
        if (terrain != null) {
            terrain.applyOrigin(backend);
        }
        originListeners.tell(listener -> listener.originMoved(dx, dy, dz));
    }

    /** Closes the terrain, the physics, the world and the back end in turn, whichever throws. */
    @Override
    public void close() {
        try (backend;
                world;
                presentation;
                var _ = physics) {
            dropTerrain();
        }
    }
}
