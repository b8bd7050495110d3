package org.ragnavoxel.examples.soak;

import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/**
 * Readings of the memory, the threads and the files in use, all taken in the same situation, and
 * whether they are level.
 */
final class MemoryLog {
    static final int LEAST_READINGS = 6;

    private static final double SLACK_SHARE = 0.05;
    private static final Path STATUS = Path.of("/proc/self/status");
    private static final Path OPEN_FILES = Path.of("/proc/self/fd");

    /** What is read, and by how much it may grow beyond its share. */
    enum Gauge {
        HEAP("MiB of heap", 16),
        NATIVE("MiB of native memory", 16),
        THREADS("threads", 1),
        FILES("open files", 1);

        private final String unit;
        private final long slack;

        Gauge(String unit, long slack) {
            this.unit = unit;
            this.slack = slack;
        }
    }

    private final Map<Gauge, List<Long>> readings = new EnumMap<>(Gauge.class);

    /** Takes a reading of each, and describes them. */
    String measure() throws IOException {
        System.gc();
        add(Gauge.HEAP, ManagementFactory.getMemoryMXBean().getHeapMemoryUsage().getUsed() >> 20);
        add(Gauge.THREADS, ManagementFactory.getThreadMXBean().getThreadCount());
        if (Files.exists(STATUS)) {
            // ZGC's heap is shared memory, so with the games' flags this is all the rest.
            String kib = Files.readString(STATUS).replaceAll("(?s).*RssAnon:\\s*(\\d+).*", "$1");
            add(Gauge.NATIVE, Long.parseLong(kib) >> 10);
            try (var files = Files.list(OPEN_FILES)) {
                add(Gauge.FILES, files.count());
            }
        }
        return readings.entrySet().stream()
                .map(entry -> entry.getValue().getLast() + " " + entry.getKey().unit)
                .collect(Collectors.joining(", "));
    }

    void add(Gauge gauge, long value) {
        readings.computeIfAbsent(gauge, _ -> new ArrayList<>()).add(value);
    }

    String verdict() {
        if (readings.getOrDefault(Gauge.HEAP, List.of()).size() < LEAST_READINGS) {
            return "Memory is judged only in a run of " + LEAST_READINGS + " minutes or more.";
        }
        return "Memory, threads and open files are "
                + (faults().isEmpty() ? "level." : "not level.");
    }

    List<String> faults() {
        return readings.entrySet().stream()
                .filter(entry -> grows(entry.getValue(), entry.getKey().slack))
                .map(entry -> "The " + entry.getKey().unit + " grow: " + entry.getValue())
                .toList();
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
