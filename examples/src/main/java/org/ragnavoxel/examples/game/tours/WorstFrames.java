package org.ragnavoxel.examples.game.tours;

import java.lang.management.ClassLoadingMXBean;
import java.lang.management.GarbageCollectorMXBean;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.ragnavoxel.ecs.SystemInfo;
import org.ragnavoxel.engine.Engine;
import org.ragnavoxel.engine.PhaseInfo;
import org.ragnavoxel.examples.game.play.Sandbox;
import org.ragnavoxel.streaming.StreamingStats;

/** Keeps the frames that took the main thread longest, with what it did in each. */
final class WorstFrames {
    private static final int KEPT = 12;
    private static final double LEAST_LISTED_MS = 0.1;

    private static final class Frame {
        final double ms;
        final Report figures = new Report();
        List<PhaseInfo> systems = List.of();
        List<PhaseInfo> phases = List.of();

        Frame(double ms) {
            this.ms = ms;
        }
    }

    private final Sandbox game;
    private final Engine engine;
    private final ThreadMXBean threads = ManagementFactory.getThreadMXBean();
    private final ClassLoadingMXBean classes = ManagementFactory.getClassLoadingMXBean();
    private final List<GarbageCollectorMXBean> collectors =
            ManagementFactory.getGarbageCollectorMXBeans();
    private final List<Frame> worst = new ArrayList<>();
    private final long start = System.nanoTime();
    private Frame newest = new Frame(0);
    private long cpuNanos;
    private long classCount;
    private long collections;
    private double uploadMs;

    WorstFrames(Sandbox game) {
        this.game = game;
        engine = game.engine();
        newest.systems = engine.phases();
    }

    void beginFrame() {
        cpuNanos = threads.getCurrentThreadCpuTime();
        classCount = classes.getTotalLoadedClassCount();
        collections = collections();
        uploadMs = uploadMs();
    }

    /** An engine gives the times of a frame's phases once the next frame has begun. */
    void stepped() {
        if (newest.phases.isEmpty()) {
            newest.phases = engine.phases();
        }
    }

    void endFrame(double ms) {
        if (worst.size() == KEPT) {
            if (ms <= worst.getLast().ms) {
                return;
            }
            worst.removeLast();
        }
        long cpu = threads.getCurrentThreadCpuTime() - cpuNanos;
        long loaded = classes.getTotalLoadedClassCount() - classCount;
        newest = new Frame(ms);
        newest.figures
                .put("second", (System.nanoTime() - start) * 1e-9)
                .put("ms", ms)
                .put("cpuMs", cpu * 1e-6)
                .put("waitMs", game.renderer().stats().waitMs())
                .put("uploadMs", uploadMs() - uploadMs)
                .put("classesLoaded", (double) loaded)
                .put("collections", (double) (collections() - collections));
        newest.systems = engine.phases();
        worst.add(newest);
        worst.sort(Comparator.comparingDouble(frame -> -frame.ms));
    }

    /** Lists the frames, the longest first. Call it once. */
    List<Report> finish() {
        return worst.stream().map(WorstFrames::describe).toList();
    }

    private static Report describe(Frame frame) {
        var phases = new Report();
        for (PhaseInfo phase : frame.phases) {
            if (phase.lastMs() >= LEAST_LISTED_MS) {
                phases.put(phase.phase().name(), phase.lastMs());
            }
        }
        var systems = new Report();
        for (PhaseInfo phase : frame.systems) {
            for (SystemInfo system : phase.systems()) {
                if (system.lastMs() >= LEAST_LISTED_MS) {
                    systems.put(system.name(), system.lastMs());
                }
            }
        }
        return frame.figures.put("phaseMs", phases).put("systemMs", systems);
    }

    private double uploadMs() {
        return game.streamer().stats().totalMs(StreamingStats.Phase.UPLOADING);
    }

    private long collections() {
        long count = 0;
        for (int i = 0; i < collectors.size(); i++) {
            count += collectors.get(i).getCollectionCount();
        }
        return count;
    }
}
