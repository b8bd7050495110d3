package org.ragnavoxel.app;

import java.nio.file.Path;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.audio.Audio;
import org.ragnavoxel.ecs.Scheduler;
import org.ragnavoxel.ecs.World;
import org.ragnavoxel.input.Input;
import org.ragnavoxel.objects.VoxelObjects;
import org.ragnavoxel.overlay.Overlay;
import org.ragnavoxel.physics.Physics;
import org.ragnavoxel.render.Camera;
import org.ragnavoxel.render.Display;
import org.ragnavoxel.render.Renderer;
import org.ragnavoxel.render.internal.BackendProvider;
import org.ragnavoxel.streaming.ChunkStreamer;
import org.ragnavoxel.streaming.StreamingConfig;
import org.ragnavoxel.terrain.TerrainSource;
import org.ragnavoxel.voxel.chunks.ChunkStore;

/**
 * A game: a window or an off-screen picture, an ECS world, input, a camera and the loop that drives
 * them. Override the hooks that you need, and call {@link #run}. A host with a loop of its own
 * calls {@link #start}, then {@link #frame()} until that returns false, and then {@link #close}.
 *
 * <p>A frame goes in this order:
 *
 * <ol>
 *   <li>Input is gathered.
 *   <li>For each fixed step that is due: {@link #onFixedStep}, {@link #fixedSystems}, {@link
 *       #physics}.
 *   <li>The fly camera moves, if there is one; {@link #onUpdate}; {@link #frameSystems}.
 *   <li>The floating origin and the streamer follow the camera.
 *   <li>The picture is drawn.
 * </ol>
 *
 * <p>Whatever a hook, a system or a streaming worker throws closes the application, and then
 * reaches the caller unchanged. An application runs once. It belongs to the thread that starts it,
 * which on macOS must be the main thread; only {@link #requestStop} is for any thread.
 *
 * <p>Three system properties let any game test itself. {@code ragna.headless=true} draws off
 * screen. {@code ragna.frames=N} stops after N frames, each one fixed step long and drawn with the
 * terrain settled. {@code ragna.screenshot=FILE} writes the last frame as a PNG.
 */
public abstract class Application implements AutoCloseable {
    private final ApplicationSettings settings;
    private final LaunchProperties launch;
    private final BackendProvider provider;
    private final FrameTimer timer;
    private final FixedSteps fixedSteps;
    private final Scheduler fixedSystems = new Scheduler();
    private final Scheduler frameSystems = new Scheduler();

    private volatile boolean stopRequested;
    private volatile @Nullable Thread owner;
    private @Nullable Engine engine;
    private @Nullable ExitGuard exitGuard;
    private @Nullable FlyCamera flyCamera;
    private boolean inCallback;
    private boolean paused;
    private boolean started;
    private boolean closed;
    private long framesDrawn;

    /** Makes an application with the default settings. Nothing opens until it starts. */
    protected Application() {
        this(ApplicationSettings.defaults());
    }

    /** Makes an application. Nothing opens until it starts. */
    protected Application(ApplicationSettings settings) {
        this(
                settings,
                LaunchProperties.of(System.getProperties()),
                new InstalledBackend(),
                new FrameTimer());
    }

    Application(
            ApplicationSettings settings,
            LaunchProperties launch,
            BackendProvider provider,
            FrameTimer timer) {
        this.settings = launch.applyTo(Objects.requireNonNull(settings, "settings"));
        this.launch = launch;
        this.provider = provider;
        this.timer = timer;
        fixedSteps = new FixedSteps(settings.fixedStepSeconds(), settings.maxCatchUpSteps());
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
        start();
        boolean running = !stopRequested;
        while (running) {
            running = frame();
        }
        close();
    }

    /**
     * Opens the renderer and the world, and calls {@link #onStart}.
     *
     * @throws org.ragnavoxel.render.GraphicsException if the driver or the display falls short
     */
    public final void start() {
        if (owner != null || closed) {
            throw new IllegalStateException("An application starts only once; make a new one");
        }
        owner = Thread.currentThread();
        inCallback = true;
        try {
            exitGuard = new ExitGuard(Thread.currentThread(), this::requestStop);
            engine = Engine.open(provider, settings);
            onStart();
            started = true;
            timer.reset();
        } catch (Throwable failure) {
            closeAfter(failure);
            throw failure;
        } finally {
            inCallback = false;
        }
    }

    /**
     * Runs and draws one frame, as long as the wall clock says but at most a quarter of a second.
     * While the window is minimised it pauses to keep to 60 frames a second.
     *
     * @return false once the application should be closed
     */
    public final boolean frame() {
        if (engineBetweenFrames().minimised()) {
            timer.idle();
        }
        return frame(launch.frames() > 0 ? settings.fixedStepSeconds() : timer.lap());
    }

    /**
     * Runs and draws one frame of a given length.
     *
     * @return false once the application should be closed
     */
    public final boolean frame(double seconds) {
        return advance(seconds, true);
    }

    /**
     * Runs one frame of a given length without drawing it. Terrain still streams in.
     *
     * @return false once the application should be closed
     */
    public final boolean step(double seconds) {
        return advance(seconds, false);
    }

    /** Makes the frame under way, or else the next, the last. Any thread may call it. */
    public final void requestStop() {
        stopRequested = true;
    }

    /**
     * Calls {@link #onStop}, then closes the streamer, the world and the renderer. Closing twice is
     * harmless. A hook calls {@link #requestStop} instead.
     */
    @Override
    public final void close() {
        if (!closed) {
            if (owner != null) {
                engineBetweenFrames();
            }
            shutDown(launch.screenshot());
        }
    }

    /** Returns the settings in force, the system properties included. */
    public final ApplicationSettings settings() {
        return settings;
    }

    /** Returns the ECS world, whose resources are the renderer, input, camera and streamer. */
    public final World world() {
        return engine().world;
    }

    /** Returns the renderer. */
    public final Renderer renderer() {
        return engine().backend;
    }

    /** Returns what draws text, rectangles, images and debug lines over the picture. */
    public final Overlay overlay() {
        return engine().presentation.overlay;
    }

    /** Returns control over how entities with a {@code VoxelObject} are drawn. */
    public final VoxelObjects objects() {
        return engine().presentation.objects;
    }

    /** Shows or hides a panel of frame times, the time of each pass and system, and counts. */
    public final void showStatistics(boolean shown) {
        engineOnItsThread().presentation.showStatistics(shown, fixedSystems, frameSystems);
    }

    /** Returns what plays sounds. */
    public final Audio audio() {
        return engine().presentation.audio;
    }

    /** Returns the switches for vsync and full screen, and the monitor's scale. */
    public final Display display() {
        return engine().backend.window();
    }

    /**
     * Returns the physics, which the first call starts. The application steps and closes it, and
     * attaches its streamer; a scene is attached by the game.
     */
    public final Physics physics() {
        return engineOnItsThread().physics();
    }

    /** Returns the keyboard and the mouse. */
    public final Input input() {
        return engine().input;
    }

    /** Returns the camera that frames are drawn from, and that terrain streams around. */
    public final Camera camera() {
        return engine().camera;
    }

    /** Returns the systems that run in every fixed step. They may be added before the start. */
    public final Scheduler fixedSystems() {
        return fixedSystems;
    }

    /** Returns the systems that run once a frame. They may be added before the start. */
    public final Scheduler frameSystems() {
        return frameSystems;
    }

    /**
     * Returns how far this frame lies past the last fixed step, in steps from 0 to below 1. Draw a
     * body that far from its previous position to its latest, and it moves smoothly.
     */
    public final double interpolation() {
        return fixedSteps.remainder();
    }

    /**
     * Stops or restarts the world's time, from the next frame on. While it is paused there are no
     * fixed steps and so no physics, and animations, clouds and water stand still. Frames, with
     * their hook and systems, streaming and sounds go on. No step sees a press from a pause.
     */
    public final void setPaused(boolean paused) {
        engineOnItsThread();
        this.paused = paused;
    }

    /** Returns whether the world's time is stopped. */
    public final boolean isPaused() {
        return paused;
    }

    /** Captures the mouse and lets the player fly the camera. Later calls return the same one. */
    public final FlyCamera useFlyCamera() {
        if (flyCamera == null) {
            flyCamera = new FlyCamera(camera(), input());
            input().setMouseCaptured(true);
        }
        return flyCamera;
    }

    /** Streams terrain with the configuration that suits the renderer's quality. */
    public final ChunkStreamer stream(TerrainSource source) {
        return stream(source, StreamingConfig.forQuality(renderer().quality()));
    }

    /**
     * Streams terrain around the camera from now on. The application updates the streamer in every
     * frame and closes it.
     *
     * @throws IllegalStateException if the application already streams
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
     * the streamer, or at once if it throws because it was saved with another seed or generator.
     */
    public final ChunkStreamer stream(
            TerrainSource source, StreamingConfig config, ChunkStore store) {
        return engineOnItsThread().stream(source, config, store);
    }

    /**
     * Blocks until all the terrain that the camera wants, and every object, is ready to draw. It
     * draws nothing, calls no hook, and its time does not count towards the next frame. A hook may
     * call it.
     *
     * @return false if a stop was requested or the window was closed first
     */
    public final boolean awaitSettled() {
        Engine engine = engineOnItsThread();
        boolean nested = inCallback;
        inCallback = true;
        try {
            while (!stopRequested) {
                if (engine.streamTowardsSettled()) {
                    engine.presentation.objects.awaitModels();
                    return true;
                }
                pollWindow(engine);
            }
            return false;
        } catch (Throwable failure) {
            if (!nested) {
                closeAfter(failure);
            }
            throw failure;
        } finally {
            inCallback = nested;
            timer.reset();
        }
    }

    /** Tells a listener whenever the origin moves, which it does to a camera 512 m away from it. */
    public final void addOriginListener(OriginListener listener) {
        engine().originListeners.add(Objects.requireNonNull(listener, "listener"));
    }

    /** Stops telling a listener. One that was never added is ignored. */
    public final void removeOriginListener(OriginListener listener) {
        engine().originListeners.remove(listener);
    }

    private boolean advance(double seconds, boolean draw) {
        Engine engine = engineBetweenFrames();
        if (!(seconds >= 0 && Double.isFinite(seconds))) {
            throw new IllegalArgumentException(
                    "A frame's seconds must be finite and at least 0, not " + seconds);
        }
        inCallback = true;
        try {
            pollWindow(engine);
            engine.presentation.beginFrame();
            simulate(engine, seconds);
            engine.followCamera();
            if (draw) {
                draw(engine, seconds);
            } else {
                engine.backend.submitUploads();
            }
            engine.presentation.endFrame(seconds);
            return !stopRequested;
        } catch (Throwable failure) {
            closeAfter(failure);
            throw failure;
        } finally {
            inCallback = false;
        }
    }

    private void pollWindow(Engine engine) {
        if (engine.pollWindow()) {
            requestStop();
        }
    }

    private void simulate(Engine engine, double seconds) {
        double worldSeconds = paused ? 0 : seconds;
        engine.passTime(worldSeconds);
        engine.input.beginFrame();
        if (paused) {
            engine.input.skipSteps();
        }
        float stepSeconds = (float) settings.fixedStepSeconds();
        for (int due = fixedSteps.advance(worldSeconds); due > 0; due--) {
            if (due == 1) {
                engine.presentation.objects.beforeStep();
            }
            engine.input.beginStep();
            onFixedStep(stepSeconds);
            fixedSystems.run(engine.world, stepSeconds);
            engine.stepPhysics(stepSeconds);
            engine.input.endStep();
            if (due == 1) {
                engine.presentation.objects.afterStep(stepSeconds);
            }
        }
        if (flyCamera != null) {
            flyCamera.update(seconds);
        }
        onUpdate((float) seconds);
        frameSystems.run(engine.world, (float) seconds);
        engine.presentation.objects.animate(worldSeconds);
    }

    private void draw(Engine engine, double seconds) {
        if (launch.frames() > 0) {
            awaitSettled();
        }
        engine.presentation.draw(seconds, interpolation());
        if (!engine.minimised() && ++framesDrawn == launch.frames()) {
            requestStop();
        }
    }

    @SuppressWarnings("ReferenceEquality") // A throwable cannot suppress itself.
    private void closeAfter(Throwable failure) {
        try {
            shutDown(null);
        } catch (Throwable another) {
            if (another != failure) {
                failure.addSuppressed(another);
            }
        }
    }

    private void shutDown(@Nullable Path screenshot) {
        closed = true;
        inCallback = true;
        try (var _ = exitGuard;
                var _ = engine) {
            if (started) {
                onStop();
            }
            if (screenshot != null && framesDrawn > 0) {
                renderer().screenshot(screenshot);
            }
        } finally {
            engine = null;
        }
    }

    private Engine engine() {
        if (engine == null) {
            throw new IllegalStateException(
                    closed
                            ? "The application is closed"
                            : "The application has not started: call start() first, or do this in"
                                    + " onStart()");
        }
        return engine;
    }

    private Engine engineOnItsThread() {
        Thread thread = owner;
        if (thread != null && !thread.equals(Thread.currentThread())) {
            throw new IllegalStateException(
                    "The application belongs to the thread '%s'; others may only call requestStop()"
                            .formatted(thread.getName()));
        }
        return engine();
    }

    private Engine engineBetweenFrames() {
        Engine engine = engineOnItsThread();
        if (inCallback) {
            throw new IllegalStateException(
                    "A hook or a system cannot run a frame or close the application; to end it,"
                            + " call requestStop()");
        }
        return engine;
    }
}
