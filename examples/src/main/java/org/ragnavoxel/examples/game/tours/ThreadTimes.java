package org.ragnavoxel.examples.game.tours;

import java.io.File;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;

/** The CPU time of the process's threads, the JVM's and the driver's too. Only Linux tells it. */
final class ThreadTimes {
    private static final double LEAST_LISTED_SECONDS = 0.05;

    private ThreadTimes() {}

    /** Returns the seconds of the living threads by their names, less any numbers in those. */
    static Report soFar() {
        Map<String, Double> seconds = new TreeMap<>();
        File[] threads = new File("/proc/self/task").listFiles();
        for (File thread : Objects.requireNonNullElse(threads, new File[0])) {
            try {
                String name = read(thread, "comm").strip().replaceAll("[-#]?\\d+$", "");
                long nanos = Long.parseLong(read(thread, "schedstat").split(" ", -1)[0]);
                seconds.merge(name, nanos * 1e-9, Double::sum);
            } catch (IOException _) {
                // The thread has ended meanwhile.
            }
        }
        var report = new Report();
        seconds.values().removeIf(time -> time < LEAST_LISTED_SECONDS);
        seconds.forEach(report::put);
        return report;
    }

    private static String read(File thread, String file) throws IOException {
        return Files.readString(thread.toPath().resolve(file), StandardCharsets.ISO_8859_1);
    }
}
