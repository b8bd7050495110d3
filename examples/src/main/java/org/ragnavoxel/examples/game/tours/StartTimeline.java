package org.ragnavoxel.examples.game.tours;

import java.lang.management.ManagementFactory;
import java.util.EnumMap;
import java.util.Map;
import org.ragnavoxel.streaming.StreamingStats;

/** When a run reached each point of its start, and where the processor's time went until then. */
final class StartTimeline {
    enum Point {
        OPENED("opened"),
        FIRST_FRAME("firstFrame"),
        FIRST_TERRAIN("firstTerrain"),
        FIRST_PICTURE("firstPicture"),
        SHARP("sharp"),
        SETTLED("settled");

        private final String field;

        Point(String field) {
            this.field = field;
        }
    }

    private final Map<Point, Long> reached = new EnumMap<>(Point.class);
    private final Report cpuSeconds = new Report();

    boolean has(Point point) {
        return reached.containsKey(point);
    }

    /** Notes the time, unless the point has been reached before. */
    void reach(Point point) {
        if (!has(point)) {
            reached.put(point, System.nanoTime());
        }
    }

    /** Notes the work so far. */
    void noteWork(StreamingStats stats) {
        ProcessHandle.current()
                .info()
                .totalCpuDuration()
                .ifPresent(cpu -> cpuSeconds.put("process", cpu.toNanos() * 1e-9));
        cpuSeconds
                .put("threads", ThreadTimes.soFar())
                .put("workers", stats.workerMs() * 1e-3)
                .put("generating", stats.totalMs(StreamingStats.Phase.GENERATING) * 1e-3)
                .put("meshing", stats.totalMs(StreamingStats.Phase.MESHING) * 1e-3);
    }

    void addTo(Report report) {
        long uptime = ManagementFactory.getRuntimeMXBean().getUptime() * 1_000_000;
        long jvmStart = System.nanoTime() - uptime;
        var timeline = new Report();
        for (Point point : Point.values()) {
            timeline.put(point.field, secondsTo(point, jvmStart));
        }
        report.put("firstPictureSeconds", secondsTo(Point.FIRST_PICTURE, jvmStart))
                .put("sharpSeconds", secondsTo(Point.SHARP, jvmStart))
                .put("settleSeconds", secondsTo(Point.SETTLED, jvmStart))
                .put("startSeconds", timeline)
                .put("startWorkSeconds", cpuSeconds);
    }

    private double secondsTo(Point point, long start) {
        Long at = reached.get(point);
        return at == null ? Double.NaN : (at - start) * 1e-9;
    }
}
