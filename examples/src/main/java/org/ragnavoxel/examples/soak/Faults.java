package org.ragnavoxel.examples.soak;

import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;

/** What the checks have found. Each fault is reported once, at once. Any thread may add one. */
final class Faults {
    private static final int MOST = 100;

    private final Set<String> found = new LinkedHashSet<>();
    private final Consumer<String> report;

    Faults(Consumer<String> report) {
        this.report = report;
    }

    synchronized void add(String fault) {
        if (found.size() < MOST && found.add(fault)) {
            report.accept(fault);
        }
    }

    synchronized List<String> all() {
        return List.copyOf(found);
    }
}
