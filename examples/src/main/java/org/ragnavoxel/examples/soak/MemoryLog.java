package org.ragnavoxel.examples.soak;

import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.function.LongSupplier;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import javax.management.JMException;
import javax.management.ObjectName;

/**
 * Readings of the memory, the threads and the files in use, all taken in the same situation, and
 * whether they are level.
 */
final class MemoryLog {
    static final int LEAST_READINGS = 6;

    private static final double SLACK_SHARE = 0.05;
    private static final Path STATUS = Path.of("/proc/self/status");
    private static final Path OPEN_FILES = Path.of("/proc/self/fd");

    /** These pools start their threads at their first heavy use, however late that comes. */
    private static final Pattern POOLED =
            Pattern.compile("(ragna-worker|ragna-step|ForkJoinPool.commonPool-worker)-\\d+");

    /** The workers, the JDK's common pool, and the helpers of three engines' physics. */
    private static final int MOST_POOLED =
            5 * Math.max(2, Runtime.getRuntime().availableProcessors());

    /** What is read, and by how much it may grow beyond its share. */
    enum Gauge {
        HEAP("MiB of other heap", 16),
        NATIVE("MiB of native memory", 16),
        THREADS("other threads", 1),
        FILES("open files", 1);

        private final String unit;
        private final long slack;

        Gauge(String unit, long slack) {
            this.unit = unit;
            this.slack = slack;
        }
    }

    private final Map<Gauge, List<Long>> readings = new EnumMap<>(Gauge.class);
    private long mostPooled;

    /**
     * Takes a reading of each, and describes them.
     *
     * @param streamingBytes the heap of the terrain's chunks, which is left out. It has a budget,
     *     and varies with what idle workers have generated ahead.
     */
    String measure(LongSupplier streamingBytes) throws IOException {
        long live = liveBytes();
        long streaming = streamingBytes.getAsLong();
        add(Gauge.HEAP, (live - streaming) >> 20);
        List<String> threads =
                Thread.getAllStackTraces().keySet().stream().map(Thread::getName).toList();
        long pooled = threads.stream().filter(POOLED.asMatchPredicate()).count();
        mostPooled = Math.max(mostPooled, pooled);
        add(Gauge.THREADS, threads.size() - pooled);
        if (Files.exists(STATUS)) {
            // The C library keeps freed memory until it is told to trim.
            var _ = diagnose("systemTrimNativeHeap");
            // ZGC's heap is shared memory, so with the games' flags this is all the rest.
            String kib = Files.readString(STATUS).replaceAll("(?s).*RssAnon:\\s*(\\d+).*", "$1");
            add(Gauge.NATIVE, Long.parseLong(kib) >> 10);
            try (var files = Files.list(OPEN_FILES)) {
                add(Gauge.FILES, files.count());
            }
        }
        return "%d MiB of chunks, %d pooled threads, ".formatted(streaming >> 20, pooled)
                + readings.entrySet().stream()
                        .map(entry -> entry.getValue().getLast() + " " + entry.getKey().unit)
                        .collect(Collectors.joining(", "));
    }

    void add(Gauge gauge, long value) {
        readings.computeIfAbsent(gauge, _ -> new ArrayList<>()).add(value);
    }

    String verdict() {
        if (!isJudged()) {
            return "Memory is judged only in a run of " + LEAST_READINGS + " minutes or more.";
        }
        return "Memory, threads and open files are "
                + (faults().isEmpty() ? "level." : "not level.");
    }

    List<String> faults() {
        List<String> faults = new ArrayList<>();
        readings.forEach(
                (gauge, values) -> {
                    if (grows(values, gauge.slack)) {
                        faults.add("The " + gauge.unit + " grow: " + values);
                    }
                });
        if (isJudged() && mostPooled > MOST_POOLED) {
            faults.add(
                    "The pools have had %d threads, and may have %d"
                            .formatted(mostPooled, MOST_POOLED));
        }
        return faults;
    }

    private boolean isJudged() {
        return readings.getOrDefault(Gauge.HEAP, List.of()).size() >= LEAST_READINGS;
    }

    /** The collector's own figure includes garbage, in pages that it has not compacted. */
    private static long liveBytes() {
        System.gc();
        String histogram = diagnose("gcClassHistogram", "-all=false").strip();
        return Long.parseLong(histogram.substring(histogram.lastIndexOf(' ') + 1));
    }

    /** Runs one of jcmd's commands, and returns its output. */
    private static String diagnose(String command, String... options) {
        Object[] arguments = options.length == 0 ? new Object[0] : new Object[] {options};
        String[] types =
                options.length == 0 ? new String[0] : new String[] {String[].class.getName()};
        try {
            var commands = new ObjectName("com.sun.management:type=DiagnosticCommand");
            return String.valueOf(
                    ManagementFactory.getPlatformMBeanServer()
                            .invoke(commands, command, arguments, types));
        } catch (JMException failure) {
            throw new IllegalStateException("This JVM cannot run " + command, failure);
        }
    }

    /** Compares the medians of the last two thirds. In the first, caches and pools still fill. */
    private static boolean grows(List<Long> values, long slack) {
        int count = values.size();
        if (count < LEAST_READINGS) {
            return false;
        }
        long before = median(values.subList(count / 3, 2 * count / 3));
        return median(values.subList(2 * count / 3, count)) > before * (1 + SLACK_SHARE) + slack;
    }

    private static long median(List<Long> values) {
        return values.stream().sorted().toList().get(values.size() / 2);
    }
}
