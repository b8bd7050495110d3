package org.ragnavoxel.examples.game.tours;

import com.sun.management.ThreadMXBean;
import java.lang.management.ManagementFactory;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.core.jobs.JobSystem;
import org.ragnavoxel.examples.game.play.Sandbox;
import org.ragnavoxel.examples.game.tours.StartTimeline.Point;
import org.ragnavoxel.render.RenderStats;

/**
 * Measures a run for its report. A step's cost is what the main thread did for it, less waiting.
 */
final class Recorder {
    private final Sandbox game;
    private final RenderStats stats;
    private final boolean keepSamples;
    private final Series gpuMs = new Series();
    private final Series renderScales = new Series();
    private final Series mainThreadMs = new Series();
    private final Series frameMs = new Series();
    private final StartTimeline start = new StartTimeline();
    private final Series streamerMs = new Series();
    private final Series allocatedBytes = new Series();
    private final List<Series> passMs;
    private final EditTimer edits;
    private final HoleTally holes;

    private @Nullable ThreadMXBean threads;
    private @Nullable WorstFrames worstFrames;
    private boolean realtime;
    private long droppedBefore;
    private long lastDrawnAt;
    private long frames;
    private long gpuFramesSeen;
    // While the clock runs, these hold the step's cost so far less the counters when it resumed.
    private long stepNanos;
    private long stepBytes;
    private boolean clockRuns;

    /** Without {@code keepSamples}, a run of any length takes no memory. */
    Recorder(Sandbox game, boolean keepSamples) {
        start.reach(Point.OPENED);
        this.game = game;
        this.keepSamples = keepSamples;
        stats = game.renderer().stats();
        passMs = stats.passNames().stream().map(_ -> new Series()).toList();
        edits = new EditTimer(game);
        holes = new HoleTally(game);
        if (keepSamples) {
            game.tools().onDeed(edits::noteEdit);
        }
    }

    /**
     * Leaves the frames so far, which showed the world settling, out of the percentiles.
     *
     * @param realtime whether the frames from here on follow the wall clock
     */
    void startMeasuring(boolean realtime) {
        this.realtime = realtime;
        droppedBefore = droppedSteps();
        noteProgress(false);
        game.renderer().flush();
        gpuFramesSeen = stats.framesFinished();
        if (keepSamples) {
            threads = ManagementFactory.getPlatformMXBean(ThreadMXBean.class);
            worstFrames = new WorstFrames(game);
        }
    }

    private long droppedSteps() {
        return game.engine().time().droppedSteps();
    }

    void beginStep() {
        stepNanos = 0;
        stepBytes = 0;
        if (worstFrames != null) {
            worstFrames.beginFrame();
        }
        resumeStep();
    }

    void resumeStep() {
        clockRuns = true;
        stepBytes -= bytesAllocated();
        stepNanos -= System.nanoTime();
    }

    /** Notes that the game and the streamer have been updated for a step. */
    void updated() {
        stopClock();
        if (worstFrames != null) {
            worstFrames.stepped();
            streamerMs.add(game.streamer().stats().updateMs());
        }
        sampleGpu();
    }

    /** Notes that the step has been drawn. */
    void drawn() {
        stopClock();
        frames++;
        if (worstFrames != null) {
            long now = System.nanoTime();
            if (realtime && frames > 1) {
                frameMs.add((now - lastDrawnAt) * 1e-6);
            }
            lastDrawnAt = now;
            double ms = Math.max(stepNanos * 1e-6 - stats.waitMs(), 0);
            mainThreadMs.add(ms);
            worstFrames.endFrame(ms);
            allocatedBytes.add((double) stepBytes);
            sampleGpu();
            edits.drawn();
        }
        sampleGpu();
        noteProgress(true);
        if (keepSamples && start.has(Point.SETTLED)) {
            holes.drawn();
        }
    }

    /** Notes the points of the start that have been reached by now. */
    void noteProgress(boolean justDrawn) {
        if (!start.has(Point.SETTLED) && game.streamer().settled()) {
            start.reach(Point.SETTLED);
            if (keepSamples) {
                start.noteWork(game.streamer().stats());
            }
        }
        if (!justDrawn) {
            return;
        }
        start.reach(Point.FIRST_FRAME);
        if (!start.has(Point.FIRST_PICTURE) && game.streamer().stats().sectionsDrawn() > 0) {
            start.reach(Point.FIRST_TERRAIN);
            // A view of the sky alone must not make every measured frame wait for the GPU.
            if (frames <= 1) {
                game.renderer().flush();
                sampleGpu();
            }
            if (stats.quadsDrawn() > 0) {
                start.reach(Point.FIRST_PICTURE);
            }
        }
        if (!start.has(Point.SHARP) && game.streamer().settledInView()) {
            start.reach(Point.SHARP);
        }
    }

    /** Waits for the last frame and sums the run up. */
    Report finish() {
        game.renderer().flush();
        sampleGpu();
        Report report =
                new Report()
                        .put("device", game.renderer().deviceName())
                        .put("quality", game.renderer().quality().name().toLowerCase(Locale.ROOT))
                        .put("renderScale", game.renderer().renderScale())
                        .put("renderScaleP1", renderScales.percentile(1))
                        .put("gpuMemoryMiB", game.renderer().stats().memoryBytes() / 0x1p20)
                        .put("gpuBudgetMiB", game.renderer().stats().memoryBudgetBytes() / 0x1p20)
                        .put("width", game.renderer().width())
                        .put("height", game.renderer().height())
                        .put("frames", (double) frames)
                        .put("workers", JobSystem.global().workers())
                        .put("quadsDrawn", (double) stats.quadsDrawn())
                        .put("quadsResident", (double) stats.quadsResident())
                        .put("residentChunks", game.streamer().stats().residentChunks())
                        .put("gpuMs", gpuMs)
                        .put("gpuPassMs", passes())
                        .put("mainThreadMs", mainThreadMs)
                        .put("frameMs", frameMs)
                        .put("droppedSteps", (double) (droppedSteps() - droppedBefore))
                        .put("streamerMs", streamerMs)
                        .put("editToScreenMs", edits.milliseconds)
                        .put("streamerBudgetMs", game.streamer().config().budgetMs())
                        .put("peakRssMiB", Report.peakRssMiB())
                        .put("allocatedBytesPerFrame", allocatedBytes.percentile(50));
        start.addTo(report);
        report.put("worstFrames", worstFrames == null ? List.of() : worstFrames.finish());
        return holes.addTo(report);
    }

    private void stopClock() {
        if (clockRuns) {
            stepNanos += System.nanoTime();
            stepBytes += bytesAllocated();
            clockRuns = false;
        }
    }

    private long bytesAllocated() {
        return threads == null ? 0 : threads.getCurrentThreadAllocatedBytes();
    }

    private void sampleGpu() {
        if (threads != null && stats.framesFinished() > gpuFramesSeen) {
            gpuFramesSeen = stats.framesFinished();
            gpuMs.add(stats.gpuMs());
            renderScales.add(game.renderer().renderScale());
            for (int pass = 0; pass < passMs.size(); pass++) {
                passMs.get(pass).add(stats.passMs(pass));
            }
        }
    }

    private Report passes() {
        var report = new Report();
        for (int pass = 0; pass < passMs.size(); pass++) {
            report.put(stats.passNames().get(pass), passMs.get(pass));
        }
        return report;
    }
}
