package org.ragnavoxel.examples.soak;

import java.util.EnumMap;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;

/** Counts what the soak has done. */
final class Tally {
    /** What is counted. */
    enum Count {
        STEPS,
        FRAMES,
        TELEPORTS,
        FLIGHTS,
        STAMPS,
        BLASTS,
        UNDOS,
        HUTS,
        COLLAPSES,
        DAMS,
        ENTITIES_MADE,
        ENTITIES_CHANGED,
        ENTITIES_DESTROYED,
        TREES_UNLOADED,
        TREES_LOADED,
        JOINS,
        SAVES,
        QUICK_SAVES,
        QUICK_LOADS,
        CHUNKS_COMPARED,
        WATER_BALANCES
    }

    private final Map<Count, Long> counts = new EnumMap<>(Count.class);

    void add(Count count) {
        counts.merge(count, 1L, Long::sum);
    }

    @Override
    public String toString() {
        return counts.entrySet().stream()
                .map(entry -> entry.getValue() + " " + entry.getKey())
                .collect(Collectors.joining(", "))
                .toLowerCase(Locale.ROOT)
                .replace('_', ' ');
    }
}
