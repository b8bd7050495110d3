package org.ragnavoxel.engine;

import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.ecs.Scheduler;
import org.ragnavoxel.ecs.World;
import org.ragnavoxel.work.BackgroundWork;
import org.ragnavoxel.work.PendingWork;
import org.ragnavoxel.work.ThreadGuard;

/**
 * An ECS world, a terrain, {@linkplain Plugin plugins} and the loop that runs them through the
 * {@linkplain Phase phases} of each frame. It needs no renderer, so a server is an engine; an
 * {@code Application} is one with a window. Override the hooks that you need, and call {@link
 * #run}. A host with a loop of its own calls {@link #start}, then {@link #frame()} until that
 * returns false, and then {@link #close}.
 *
 * <p>Whatever a hook, a system or a worker throws closes the engine, and then reaches the caller
 * unchanged. An engine runs once, and belongs to the thread that starts it. Systems on workers may
 * read its clocks and use its schedulers. Any thread may call {@link #requestStop}, {@link
 * #settings}, {@link #world}, {@link #terrain} and {@link #resource}.
 */
public class Engine implements AutoCloseable {
    private static final String WHAT = "The engine";

    private final EngineSettings settings;
    private final FramePacer pacer;
    private final FrameTime time;
    private final Scheduler fixedSystems = new Scheduler();
    private final Scheduler frameSystems = new Scheduler();
    private final CloseStack closeStack = new CloseStack();

    private volatile @Nullable ThreadGuard guard;
    private volatile @Nullable EngineParts parts;
    private volatile boolean stopRequested;
    private volatile boolean closed;
    private @Nullable Throwable failure;
    private boolean inCallback;
    private boolean paused;

    /** Makes an engine with the default settings. Nothing opens until it starts. */
    public Engine() {
        this(EngineSettings.defaults());
    }

    /** Makes an engine that runs one frame for each fixed step. Nothing opens until it starts. */
    public Engine(EngineSettings settings) {
        this(settings, new TickPacer(settings));
    }

    /** Makes an engine whose frames something else paces, such as a display. */
    @SuppressWarnings("this-escape") // The clocks only keep the check for later.
    public Engine(EngineSettings settings, FramePacer pacer) {
        this.settings = Objects.requireNonNull(settings, "settings");
        this.pacer = Objects.requireNonNull(pacer, "pacer");
        time = new FrameTime(settings, this::requireOwnerOrSystem);
    }

    /** Called once, when the plugins are installed and before the first frame. */
    protected void onStart() {}

    /** Called for each fixed step, with its length: in one frame, not at all or several times. */
    protected void onFixedStep(float seconds) {}

    /** Called once a frame, with the time since the last. */
    protected void onUpdate(float seconds) {}

    /** Called once before anything closes, after a failure too, provided that onStart returned. */
    protected void onStop() {}

    /** Starts, runs frames until a stop is requested or Ctrl-C is pressed, and closes. */
    public final void run() {
        start();
        boolean running = !stopRequested;
        while (running) {
            running = frame();
        }
        close();
    }

    /** Makes the world, installs the plugins, and calls {@link #onStart}. */
    public final void start() {
        requireOwner();
        if (guard != null || closed) {
            throw new IllegalStateException("An engine starts only once; make a new one");
        }
        inCallback = true;
        try {
            closeStack.push(new ExitGuard(Thread.currentThread(), this::requestStop)::close);
            closeStack.push(() -> parts = null);
            var made = new EngineParts(settings, closeStack);
            guard = made.guard;
            parts = made;
            made.install(this);
            onStart();
            closeStack.push(this::onStop);
            pacer.reset();
        } catch (Throwable thrown) {
            closeAfter(thrown);
            throw thrown;
        } finally {
            inCallback = false;
        }
    }

    /**
     * Waits until the next frame is due, and runs it. By default that is one frame for each fixed
     * step; after a late one the next follow at once, until the loop has caught up. It is never
     * further behind than the cap of the settings.
     *
     * @return false once the engine should be closed
     */
    public final boolean frame() {
        partsBetweenFrames();
        try {
            double seconds = pacer.awaitFrame();
            time.fixedSteps.skip(paused ? 0 : pacer.skippedSeconds());
            return advance(seconds, true, pacer.isRealTime());
        } catch (Throwable thrown) {
            if (!closed) {
                closeAfter(thrown);
            }
            throw thrown;
        }
    }

    /**
     * Runs one frame of a given length, at once.
     *
     * @return false once the engine should be closed
     */
    public final boolean frame(double seconds) {
        return advance(seconds, true, false);
    }

    /**
     * Runs one frame of a given length for a host that follows a clock of its own. Fixed steps that
     * would hold the frame up are left to later ones, so which frame takes a step depends on the
     * machine.
     *
     * @return false once the engine should be closed
     */
    public final boolean frameInRealTime(double seconds) {
        return advance(seconds, true, true);
    }

    /**
     * Runs one frame of a given length, without the phases {@code EXTRACTION} and {@code DRAWING}.
     *
     * @return false once the engine should be closed
     */
    public final boolean step(double seconds) {
        return advance(seconds, false, false);
    }

    /**
     * Runs one frame {@linkplain #frameInRealTime in real time} without drawing it.
     *
     * @return false once the engine should be closed
     */
    public final boolean stepInRealTime(double seconds) {
        return advance(seconds, false, true);
    }

    /**
     * Blocks until all the {@link BackgroundWork} of the plugins has settled: the terrain that is
     * wanted, its colliders and so on. It runs no phase, and its time does not count towards the
     * next frame. A hook, or a system that has the world to itself, may call it.
     *
     * @return false if a stop was requested first
     * @throws IllegalStateException past the settings' time limit, or on an interrupt
     */
    public final boolean awaitSettled() {
        requireOwner();
        PendingWork pending = parts().pending;
        boolean nested = inCallback;
        inCallback = true;
        try {
            return pending.awaitSettled(() -> stopRequested);
        } catch (Throwable thrown) {
            if (!nested) {
                closeAfter(thrown);
            }
            throw thrown;
        } finally {
            inCallback = nested;
            pacer.reset();
        }
    }

    /** Makes the frame under way, or else the next, the last. */
    public final void requestStop() {
        stopRequested = true;
    }

    /**
     * Calls {@link #onStop}, and then closes the terrain, the plugins in reverse order and the
     * world, whichever of them throws. Closing twice is harmless. A hook calls {@link #requestStop}
     * instead.
     */
    @Override
    public final void close() {
        if (!closed) {
            if (guard != null) {
                partsBetweenFrames();
            }
            closed = true;
            inCallback = true;
            closeStack.close();
        }
    }

    /** Returns what was thrown, if that is why the engine is closing or has closed. */
    public final Optional<Throwable> failure() {
        requireOwner();
        return Optional.ofNullable(failure);
    }

    /** Returns the settings. */
    public final EngineSettings settings() {
        return settings;
    }

    /** Returns the ECS world. */
    public final World world() {
        return parts().world;
    }

    /** Returns what holds the scene or the streamer. */
    public final ActiveTerrain terrain() {
        return parts().terrain;
    }

    /**
     * Returns what a plugin provides, or any other resource of the ECS world, such as the terrain.
     * One that it {@linkplain PluginContext#provideLazily provides lazily} is made by the first
     * call, which must be on the engine's thread.
     *
     * @throws IllegalStateException if there is none
     */
    public final <T> T resource(Class<T> type) {
        return parts().resources.get(type);
    }

    /** Returns the plugins in their order, with the time that each has last taken. */
    public final List<PluginInfo> plugins() {
        requireOwner();
        return parts().schedule.timings();
    }

    /**
     * Returns the phases in their order, with their systems and the time that each has last taken.
     */
    public final List<PhaseInfo> phases() {
        requireOwner();
        PhaseSchedule schedule = parts().schedule;
        Map<Phase, Scheduler> games =
                Map.of(Phase.FIXED_STEP, fixedSystems, Phase.UPDATE, frameSystems);
        return Arrays.stream(Phase.values())
                .map(phase -> schedule.describe(phase, games.get(phase)))
                .toList();
    }

    /** Returns the game's systems for every fixed step. They may be added before the start. */
    public final Scheduler fixedSystems() {
        requireOwnerOrSystem();
        return fixedSystems;
    }

    /** Returns the game's systems for every frame. They may be added before the start. */
    public final Scheduler frameSystems() {
        requireOwnerOrSystem();
        return frameSystems;
    }

    /** Returns the clocks of the frame. */
    public final FrameTime time() {
        requireOwnerOrSystem();
        return time;
    }

    /**
     * Stops or restarts the world's time, from the next frame on. While it is paused there are no
     * fixed steps and so no physics. The other phases go on.
     */
    public final void setPaused(boolean paused) {
        requireOwner();
        parts();
        this.paused = paused;
    }

    /** Returns whether the world's time is stopped. */
    public final boolean isPaused() {
        requireOwnerOrSystem();
        return paused;
    }

    private boolean advance(double seconds, boolean drawn, boolean realTime) {
        EngineParts open = partsBetweenFrames();
        if (!(seconds >= 0 && Double.isFinite(seconds))) {
            throw new IllegalArgumentException(
                    "A frame's seconds must be finite and at least 0, not " + seconds);
        }
        inCallback = true;
        try {
            time.beginFrame(seconds, open.schedule.clock.beginFrame(), paused, drawn);
            if (realTime) {
                time.fixedSteps.keepToRealTime(seconds, open.wouldStepWait());
            }
            runPhases(open.schedule, open.world, (float) seconds);
            return !stopRequested;
        } catch (Throwable thrown) {
            closeAfter(thrown);
            throw thrown;
        } finally {
            inCallback = false;
        }
    }

    private void runPhases(PhaseSchedule schedule, World world, float seconds) {
        schedule.run(Phase.INPUT, seconds);
        float stepSeconds = (float) settings.fixedStepSeconds();
        while (time.beginStep()) {
            long start = System.nanoTime();
            schedule.runEarly(Phase.FIXED_STEP, stepSeconds);
            onFixedStep(stepSeconds);
            schedule.clock.lapHook(Phase.FIXED_STEP);
            fixedSystems.run(world, stepSeconds);
            schedule.runLate(Phase.FIXED_STEP, stepSeconds);
            schedule.run(Phase.PHYSICS, stepSeconds);
            time.fixedSteps.endStep((System.nanoTime() - start) * 1e-9);
        }
        schedule.runEarly(Phase.UPDATE, seconds);
        onUpdate(seconds);
        schedule.clock.lapHook(Phase.UPDATE);
        frameSystems.run(world, seconds);
        schedule.runLate(Phase.UPDATE, seconds);
        schedule.run(Phase.TRANSFORM_PROPAGATION, seconds);
        schedule.run(Phase.STREAMING, seconds);
        if (time.isDrawn()) {
            schedule.run(Phase.EXTRACTION, seconds);
            schedule.run(Phase.DRAWING, seconds);
        }
        schedule.run(Phase.END_OF_FRAME, seconds);
    }

    private void closeAfter(Throwable thrown) {
        failure = thrown;
        closed = true;
        inCallback = true;
        closeStack.closeAfter(thrown);
    }

    private EngineParts parts() {
        EngineParts open = parts;
        if (open == null) {
            throw new IllegalStateException(
                    closed
                            ? "The engine is closed"
                            : "The engine has not started: call start() first, or do this in onStart()");
        }
        return open;
    }

    private EngineParts partsBetweenFrames() {
        requireOwner();
        EngineParts open = parts();
        if (inCallback) {
            throw new IllegalStateException(
                    "A hook or a system cannot run a frame or close the engine; to end it, call requestStop()");
        }
        return open;
    }

    private void requireOwner() {
        ThreadGuard started = guard;
        if (started != null) {
            started.requireOwner(WHAT);
        }
    }

    private void requireOwnerOrSystem() {
        ThreadGuard started = guard;
        if (started != null) {
            started.requireOwnerOrSystem(WHAT);
        }
    }
}
