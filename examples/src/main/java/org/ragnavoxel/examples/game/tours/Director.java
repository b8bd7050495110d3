package org.ragnavoxel.examples.game.tours;

import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.examples.game.play.Sandbox;

/** Drives the game a frame at a time: decides when a step runs, and whether it is drawn. */
final class Director {
    private static final double STEP_NANOS = Tour.STEP_SECONDS * 1e9;
    private static final double SLOW_FRAME_MS = 50;

    private final Sandbox game;
    private final Recorder recorder;

    Director(Sandbox game, Recorder recorder) {
        this.game = game;
        this.recorder = recorder;
    }

    /** Runs until the player quits, or for a number of frames once the world has settled. */
    void letPlayerPlay(@Nullable Integer frames) {
        boolean running = frames == null || settleInView(0);
        recorder.startMeasuring(true);
        for (long frame = 0; running && (frames == null || frame < frames); frame++) {
            running = streamBetweenSlowFrames(1);
            recorder.beginStep();
            running &= game.frame();
            recorder.updated();
            recorder.drawn();
        }
    }

    /** Settles, then runs all the steps of a tour and draws them, or a number of them. */
    void play(Tour tour, @Nullable Integer frames, boolean realtime, int fps) {
        boolean watched = realtime || !game.settings().headless();
        boolean running = watched ? settleInView(realtime ? fps : 0) : game.awaitSettled();
        recorder.noteProgress(false);
        running = running && tour.begin();
        recorder.startMeasuring(realtime);
        int steps = tour.steps();
        long start = System.nanoTime();
        for (int step = 1; running && step <= steps; step++) {
            steps = tour.endsWith(step) ? step : steps;
            boolean draw = isDrawn(step, steps, frames == null ? steps : frames);
            if (realtime) {
                boolean late = awaitTime(start + nanosTo(step, 0, fps)) > STEP_NANOS;
                // A device that cannot keep up skips frames, unless their number was asked for.
                draw &= !late || frames != null || step == steps;
            }
            if (!realtime && tour.readsTerrain(step) && !game.awaitSettled()) {
                return;
            }
            tour.steer(step);
            if (!draw) {
                running = (realtime && frames == null) ? catchUp() : runStep();
            } else if (realtime) {
                running = drawStep(start, step, fps);
            } else {
                running = runStep() && drawSettled();
            }
            tour.observe(step);
        }
    }

    /** Returns whether a step, counted from 1, is among frames spread evenly up to the last. */
    static boolean isDrawn(int step, int steps, int frames) {
        return (long) step * frames / steps > (step - 1L) * frames / steps;
    }

    /** Returns how many frames fall to a step, counted from 1, at a number of frames a second. */
    static int framesIn(int step, int fps) {
        return step * fps / Script.STEPS_A_SECOND - (step - 1) * fps / Script.STEPS_A_SECOND;
    }

    /** Returns when a frame of a step is due. Frames come evenly, as on a display. */
    static long nanosTo(int step, int frame, int fps) {
        long before = (step - 1L) * fps / Script.STEPS_A_SECOND;
        return (before + frame + 1) * 1_000_000_000 / fps;
    }

    /** Runs a step of a tour that began at a moment, as the frames that fall to it. */
    private boolean drawStep(long start, int step, int fps) {
        int frames = framesIn(step, fps);
        boolean running = true;
        for (int frame = 0; running && frame < frames; frame++) {
            awaitTime(start + nanosTo(step, frame, fps));
            recorder.beginStep();
            running = game.engine().frameInRealTime(Tour.STEP_SECONDS / frames);
            recorder.updated();
            recorder.drawn();
        }
        return running;
    }

    /**
     * Skips the frames of a step. Waiting for a slow physics here would never end the delay, so the
     * step is run as two short frames. A software driver is always late, and keeps its steps.
     */
    private boolean catchUp() {
        if (game.renderer().stats().gpuMs() > SLOW_FRAME_MS) {
            return runStep();
        }
        recorder.beginStep();
        boolean running = true;
        for (int half = 0; running && half < 2; half++) {
            running = game.engine().stepInRealTime(Tour.STEP_SECONDS / 2);
        }
        recorder.updated();
        return running;
    }

    private boolean runStep() {
        recorder.beginStep();
        boolean running = game.step(Tour.STEP_SECONDS);
        recorder.updated();
        return running;
    }

    /** Draws the step that has just run, and so adds to its cost. */
    private boolean drawSettled() {
        if (!game.awaitSettled()) {
            return false;
        }
        recorder.resumeStep();
        boolean running = game.frame(0);
        recorder.drawn();
        return running;
    }

    /**
     * Draws the world as it comes in, until all of it is there.
     *
     * @param fps the most frames a second, or 0 to leave that to the display
     */
    private boolean settleInView(int fps) {
        boolean running;
        long due = System.nanoTime();
        do {
            due += awaitTime(due) + (fps == 0 ? 0 : 1_000_000_000 / fps);
            running = game.frame();
            recorder.noteProgress(true);
            running &= streamBetweenSlowFrames(4);
        } while (running && !game.streamer().settled());
        return running;
    }

    /**
     * A software driver's frames are few and take the workers' cores. After a slow frame the
     * streamer gets some frames' worth of time to itself.
     */
    private boolean streamBetweenSlowFrames(int frames) {
        double gpuMs = game.renderer().stats().gpuMs();
        long end = System.nanoTime() + (long) (frames * gpuMs * 1e6);
        boolean running = true;
        while (running
                && gpuMs > SLOW_FRAME_MS
                && !game.streamer().settled()
                && System.nanoTime() - end < 0) {
            game.streamer().awaitWork();
            running = game.step(0);
        }
        return running;
    }

    /** Waits until a moment, and returns by how many nanoseconds it has passed. */
    private static long awaitTime(long moment) {
        long late = System.nanoTime() - moment;
        while (late < 0) {
            LockSupport.parkNanos(-late);
            late = System.nanoTime() - moment;
        }
        return late;
    }
}
