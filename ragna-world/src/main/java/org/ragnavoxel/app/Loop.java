package org.ragnavoxel.app;

import java.nio.file.Path;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.ecs.Scheduler;
import org.ragnavoxel.render.internal.BackendProvider;

/** Takes an application from its start through its frames to its end, and calls its hooks. */
final class Loop {
    final ApplicationSettings settings;
    final Scheduler fixedSystems = new Scheduler();
    final Scheduler frameSystems = new Scheduler();

    private final Application game;
    private final LaunchProperties launch;
    private final BackendProvider provider;
    private final FrameTimer timer;
    private final FixedSteps fixedSteps;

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

    Loop(
            Application game,
            ApplicationSettings settings,
            LaunchProperties launch,
            BackendProvider provider,
            FrameTimer timer) {
        this.game = game;
        this.settings = launch.applyTo(Objects.requireNonNull(settings, "settings"));
        this.launch = launch;
        this.provider = provider;
        this.timer = timer;
        fixedSteps = new FixedSteps(settings.fixedStepSeconds(), settings.maxCatchUpSteps());
    }

    void run() {
        start();
        boolean running = !stopRequested;
        while (running) {
            running = frame();
        }
        close();
    }

    void start() {
        if (owner != null || closed) {
            throw new IllegalStateException("An application starts only once; make a new one");
        }
        owner = Thread.currentThread();
        inCallback = true;
        try {
            exitGuard = new ExitGuard(Thread.currentThread(), this::requestStop);
            engine = Engine.open(provider, settings);
            game.onStart();
            started = true;
            timer.reset();
        } catch (Throwable failure) {
            closeAfter(failure);
            throw failure;
        } finally {
            inCallback = false;
        }
    }

    boolean frame() {
        if (engineBetweenFrames().minimised()) {
            timer.idle();
        }
        return advance(launch.frames() > 0 ? settings.fixedStepSeconds() : timer.lap(), true);
    }

    void requestStop() {
        stopRequested = true;
    }

    void close() {
        if (!closed) {
            if (owner != null) {
                engineBetweenFrames();
            }
            shutDown(launch.screenshot());
        }
    }

    void setPaused(boolean paused) {
        engineOnItsThread();
        this.paused = paused;
    }

    boolean isPaused() {
        return paused;
    }

    double interpolation() {
        return fixedSteps.remainder();
    }

    FlyCamera useFlyCamera() {
        if (flyCamera == null) {
            flyCamera = new FlyCamera(engine().camera, engine().input);
            engine().input.setMouseCaptured(true);
        }
        return flyCamera;
    }

    boolean awaitSettled() {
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

    boolean advance(double seconds, boolean draw) {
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
            game.onFixedStep(stepSeconds);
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
        game.onUpdate((float) seconds);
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
                game.onStop();
            }
            if (screenshot != null && framesDrawn > 0) {
                engine().backend.screenshot(screenshot);
            }
        } finally {
            engine = null;
        }
    }

    Engine engine() {
        if (engine == null) {
            throw new IllegalStateException(
                    closed
                            ? "The application is closed"
                            : "The application has not started: call start() first, or do this in"
                                    + " onStart()");
        }
        return engine;
    }

    Engine engineOnItsThread() {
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
