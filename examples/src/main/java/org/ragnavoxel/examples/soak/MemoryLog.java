package org.ragnavoxel.examples.soak;

import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Readings of the memory in use, all taken in the same situation, and whether they are level. */
final class MemoryLog {
    private static final int LEAST_READINGS = 6;
    private static final double SLACK_SHARE = 0.05;
    private static final long SLACK_MIB = 16;
    private static final Path STATUS = Path.of("/proc/self/status");

    private final List<Long> heapMib = new ArrayList<>();
    private final List<Long> nativeMib = new ArrayList<>();

    /** Takes a reading, and describes it. */
    String measure() throws IOException {
        System.gc();
        heapMib.add(ManagementFactory.getMemoryMXBean().getHeapMemoryUsage().getUsed() >> 20);
        String text = "heap " + heapMib.getLast() + " MiB";
        if (!Files.exists(STATUS)) {
            return text;
        }
        // ZGC's heap is shared memory, so with the games' flags this is all the rest.
        String kib = Files.readString(STATUS).replaceAll("(?s).*RssAnon:\\s*(\\d+).*", "$1");
        nativeMib.add(Long.parseLong(kib) >> 10);
        return text + ", native " + nativeMib.getLast() + " MiB";
    }

    String verdict() {
        if (heapMib.size() < LEAST_READINGS) {
            return "Memory is judged only in a run of " + LEAST_READINGS + " minutes or more.";
        }
        return faults().isEmpty() ? "Memory is level." : "Memory is not level.";
    }

    List<String> faults() {
        List<String> faults = new ArrayList<>();
        if (grows(heapMib)) {
            faults.add("The heap grows, in MiB: " + heapMib);
        }
        if (grows(nativeMib)) {
            faults.add("Native memory grows, in MiB: " + nativeMib);
        }
        return faults;
    }

    /** Compares the medians of the last two thirds. In the first, caches and pools still fill. */
    static boolean grows(List<Long> mib) {
        int count = mib.size();
        if (count < LEAST_READINGS) {
            return false;
        }
        long before = median(mib.subList(count / 3, 2 * count / 3));
        return median(mib.subList(2 * count / 3, count)) > before * (1 + SLACK_SHARE) + SLACK_MIB;
    }

    private static long median(List<Long> values) {
        return values.stream().sorted().toList().get(values.size() / 2);
    }
}
