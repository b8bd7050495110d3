package org.ragnavoxel.app;

import java.util.Objects;
import org.joml.Vector3d;
import org.ragnavoxel.audio.Audio;
import org.ragnavoxel.ecs.Scheduler;
import org.ragnavoxel.ecs.Subscription;
import org.ragnavoxel.ecs.World;
import org.ragnavoxel.engine.ActiveTerrain;
import org.ragnavoxel.engine.Engine;
import org.ragnavoxel.input.Input;
import org.ragnavoxel.objects.VoxelObjects;
import org.ragnavoxel.overlay.Overlay;
import org.ragnavoxel.physics.Physics;
import org.ragnavoxel.render.Camera;
import org.ragnavoxel.render.Display;
import org.ragnavoxel.render.Renderer;
import org.ragnavoxel.render.internal.BackendProvider;
import org.ragnavoxel.scene.VoxelScene;
import org.ragnavoxel.streaming.ChunkStreamer;
import org.ragnavoxel.streaming.StreamingConfig;
import org.ragnavoxel.terrain.TerrainSource;
import org.ragnavoxel.voxel.chunks.ChunkStore;
import org.ragnavoxel.work.ThreadGuard;

/**
 * A game: a window or an off-screen picture, an ECS world, input, a camera and the loop that drives
 * them. Override the hooks that you need, and call {@link #run}. A host with a loop of its own
 * calls {@link #start}, then {@link #frame()} until that returns false, and then {@link #close}.
 *
 * <p>It is an {@link Engine} with a window and the default plugins, which its {@linkplain
 * ApplicationSettings.Builder#plugins settings} may add to, replace or leave out. A method that
 * returns the service of a plugin throws if that is left out. A frame goes in this order:
 *
 * <ol>
 *   <li>Input is gathered.
 *   <li>For each fixed step that is due: {@link #onFixedStep}, {@link #fixedSystems}, {@link
 *       #physics}.
 *   <li>The fly camera moves, if there is one; {@link #onUpdate}; {@link #frameSystems}.
 *   <li>The floating origin and the terrain follow the camera.
 *   <li>The picture is drawn.
 * </ol>
 *
 * <p>Whatever a hook, a system or a streaming worker throws closes the application, and then
 * reaches the caller unchanged. An application runs once. It belongs to the thread that starts it,
 * which on macOS must be the main thread, and a call from another throws. Systems on workers may
 * get its input, camera and clocks. Any thread may call {@link #requestStop}, {@link #settings},
 * {@link #world}, {@link #audio}, {@link #scene} and {@link #streamer}.
 *
 * <p>System properties let any game test itself. {@code ragna.headless=true} draws off screen.
 * {@code ragna.frames=N} stops after N frames, each one fixed step long and drawn with the terrain
 * settled. {@code ragna.screenshot=FILE} writes the last frame as a PNG. {@code ragna.size=WxH}
 * overrides the size. {@code ragna.record=FILE} saves the run's input, and {@code
 * ragna.replay=FILE} plays that and stops.
 */
public class Application implements AutoCloseable {
    private static final String WHAT = "The application";

    private final ApplicationSettings settings;
    private final Engine engine;

    /** Makes an application with the default settings. Nothing opens until it starts. */
    public Application() {
        this(ApplicationSettings.defaults());
    }

    /** Makes an application. Nothing opens until it starts. */
    public Application(ApplicationSettings settings) {
        this(
                settings,
                LaunchProperties.of(System.getProperties()),
                new InstalledBackend(),
                new FrameTimer());
    }

    @SuppressWarnings("this-escape") // The engine calls no hook before the start.
    Application(
            ApplicationSettings settings,
            LaunchProperties launch,
            BackendProvider provider,
            FrameTimer timer) {
        this.settings = launch.applyTo(Objects.requireNonNull(settings, "settings"));
        engine = WindowedEngine.of(this, this.settings, launch, provider, timer);
    }

    /** Called once, when the renderer and the world are ready and before the first frame. */
    protected void onStart() {}

    /** Called for each fixed step, with its length: in one frame, not at all or several times. */
    protected void onFixedStep(float seconds) {}

    /** Called once a frame, with the time since the last. */
    protected void onUpdate(float seconds) {}

    /** Called once before anything closes, after a failure too, provided that onStart returned. */
    protected void onStop() {}

    /** Starts, runs frames until the window is closed or a stop is requested, and closes. */
    public final void run() {
        engine.run();
    }

    /**
     * Opens the renderer and the world, and calls {@link #onStart}.
     *
     * @throws org.ragnavoxel.render.GraphicsException if the driver or the display falls short
     */
    public final void start() {
        engine.start();
    }

    /**
     * Runs and draws one frame, as long as the wall clock says but at most a quarter of a second.
     * While the window is minimised it pauses to keep to 60 frames a second.
     *
     * @return false once the application should be closed
     */
    public final boolean frame() {
        return engine.frame();
    }

    /**
     * Runs and draws one frame of a given length.
     *
     * @return false once the application should be closed
     */
    public final boolean frame(double seconds) {
        return engine.frame(seconds);
    }

    /**
     * Runs one frame of a given length without drawing it. Terrain still streams in.
     *
     * @return false once the application should be closed
     */
    public final boolean step(double seconds) {
        return engine.step(seconds);
    }

    /** Makes the frame under way, or else the next, the last. Any thread may call it. */
    public final void requestStop() {
        engine.requestStop();
    }

    /**
     * Calls {@link #onStop}, then closes the terrain, the plugins, the renderer and the world.
     * Closing twice is harmless. A hook calls {@link #requestStop} instead.
     */
    @Override
    public final void close() {
        engine.close();
    }

    /** Returns the settings in force, the system properties included. */
    public final ApplicationSettings settings() {
        return settings;
    }

    /** Returns the ECS world. Among its resources are the renderer, the input and the camera. */
    public final World world() {
        return engine.world();
    }

    /** Returns the renderer. */
    public final Renderer renderer() {
        return resource(Renderer.class);
    }

    /** Returns what draws text, rectangles, images and debug lines over the picture. */
    public final Overlay overlay() {
        return resource(Overlay.class);
    }

    /** Returns control over how entities with a {@code VoxelObject} are drawn. */
    public final VoxelObjects objects() {
        return resource(VoxelObjects.class);
    }

    /** Shows or hides a panel of frame times, the time of each pass and system, and counts. */
    public final void showStatistics(boolean shown) {
        ownResource(FrameStatistics.class).setShown(shown);
    }

    /** Returns what plays sounds. */
    public final Audio audio() {
        return engine.resource(Audio.class);
    }

    /** Returns the switches for vsync and full screen, and the monitor's scale. */
    public final Display display() {
        return resource(Display.class);
    }

    /**
     * Returns the physics, which starts with the first call or the first body. The application
     * steps and closes it, and attaches it to whichever streamer or scene it draws.
     */
    public final Physics physics() {
        return ownResource(Physics.class);
    }

    /** Returns the keyboard and the mouse. */
    public final Input input() {
        return resource(Input.class);
    }

    /** Returns the camera that frames are drawn from, and that terrain streams around. */
    public final Camera camera() {
        return resource(Camera.class);
    }

    /**
     * Returns the unit vector from the camera through the mouse pointer, as a new vector, for a ray
     * that picks. While the mouse is captured it goes through the middle of the picture.
     */
    public final Vector3d pointerDirection() {
        Input input = input();
        return input.isMouseCaptured()
                ? new Vector3d(camera().forward())
                : resource(GuardedDisplay.class)
                        .directionThrough(camera(), input.mouseX(), input.mouseY());
    }

    /** Returns the systems that run in every fixed step. They may be added before the start. */
    public final Scheduler fixedSystems() {
        return engine.fixedSystems();
    }

    /** Returns the systems that run once a frame. They may be added before the start. */
    public final Scheduler frameSystems() {
        return engine.frameSystems();
    }

    /**
     * Returns how far this frame lies past the last fixed step, in steps from 0 to below 1. Draw a
     * body that far from its previous position to its latest, and it moves smoothly.
     */
    public final double interpolation() {
        return engine.time().interpolation();
    }

    /**
     * Stops or restarts the world's time, from the next frame on. While it is paused there are no
     * fixed steps and so no physics, and animations, clouds and water stand still. Frames, with
     * their hook and systems, streaming and sounds go on. No step sees a press from a pause.
     */
    public final void setPaused(boolean paused) {
        engine.setPaused(paused);
    }

    /** Returns whether the world's time is stopped. */
    public final boolean isPaused() {
        return engine.isPaused();
    }

    /** Captures the mouse and lets the player fly the camera. Later calls return the same one. */
    public final FlyCamera useFlyCamera() {
        return ownResource(FlyCamera.class);
    }

    /** Streams terrain with the configuration that suits the renderer's quality. */
    public final ChunkStreamer stream(TerrainSource source) {
        return stream(source, StreamingConfig.forQuality(renderer().quality()));
    }

    /**
     * Streams terrain around the camera from now on, in place of any earlier streamer or scene,
     * which it closes. The application updates the streamer in every frame and closes it.
     */
    public final ChunkStreamer stream(TerrainSource source, StreamingConfig config) {
        return stream(source, config, ChunkStore.inMemory());
    }

    /** Streams terrain that is saved, with the configuration that suits the renderer's quality. */
    public final ChunkStreamer stream(TerrainSource source, ChunkStore store) {
        return stream(source, StreamingConfig.forQuality(renderer().quality()), store);
    }

    /**
     * Streams terrain whose changes are saved to a store. The application closes the store after
     * the streamer, or at once if this throws, as it does for a save of another seed or generator.
     * The store in use may be given again, to go on with another configuration.
     */
    public final ChunkStreamer stream(
            TerrainSource source, StreamingConfig config, ChunkStore store) {
        ActiveTerrain terrain = ownResource(ActiveTerrain.class);
        return terrain.open(store, opened -> new ChunkStreamer(source, config, opened));
    }

    /**
     * Returns the streamer that {@code stream} made.
     *
     * @throws IllegalStateException if there is none
     */
    public final ChunkStreamer streamer() {
        return terrain(ChunkStreamer.class, "streams no terrain: call stream first");
    }

    /**
     * Draws a scene from now on, in place of any earlier streamer or scene, which it closes. The
     * application syncs the scene in every frame and closes it. It comes into view over some
     * frames, unless {@link #awaitSettled} follows once the camera is in place.
     */
    public final void show(VoxelScene scene) {
        ActiveTerrain terrain = ownResource(ActiveTerrain.class);
        Objects.requireNonNull(scene, "scene");
        if (terrain.current().filter(scene::equals).isEmpty() && scene.view().isPresent()) {
            throw new IllegalStateException("The scene is already attached to a renderer");
        }
        terrain.set(scene);
    }

    /**
     * Returns the scene that {@link #show} was given.
     *
     * @throws IllegalStateException if there is none
     */
    public final VoxelScene scene() {
        return terrain(VoxelScene.class, "shows no scene: call show first");
    }

    /**
     * Closes the scene, or the streamer and its store, if there is one, and leaves an empty sky.
     * That frees a save to be opened again. The game's own entities stay, and bodies fall unless it
     * is paused.
     *
     * <p>Like {@code show} and {@code stream}, it is called outside any query or observer. If it is
     * not, or if the last edits cannot be saved, it throws and the terrain stays as it is.
     */
    public final void closeTerrain() {
        engine.terrain().clear();
    }

    private <T> T terrain(Class<T> type, String otherwise) {
        return engine.terrain()
                .current()
                .filter(type::isInstance)
                .map(type::cast)
                .orElseThrow(() -> new IllegalStateException("The application " + otherwise));
    }

    /**
     * Blocks until all the terrain that the camera wants, and every object, is ready to draw. It
     * draws nothing, calls no hook, and its time does not count towards the next frame. A hook may
     * call it.
     *
     * @return false if a stop was requested or the window was closed first
     * @throws IllegalStateException past the settings' time limit, or on an interrupt
     */
    public final boolean awaitSettled() {
        return engine.awaitSettled();
    }

    /** Tells a listener whenever the origin moves, which it does to a camera 512 m away from it. */
    public final Subscription onOriginMoved(OriginListener listener) {
        return resource(FloatingOrigin.class).onMoved(listener);
    }

    /** Returns a resource to the application's thread, or to a system that it waits for. */
    private <T> T resource(Class<T> type) {
        engine.resource(ThreadGuard.class).requireOwnerOrSystem(WHAT);
        return engine.resource(type);
    }

    /** Returns a resource to the application's thread alone. */
    private <T> T ownResource(Class<T> type) {
        engine.resource(ThreadGuard.class).requireOwner(WHAT);
        return engine.resource(type);
    }
}
