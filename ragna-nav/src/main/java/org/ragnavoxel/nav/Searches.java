package org.ragnavoxel.nav;

import java.util.ArrayDeque;

/** The searches that are not finished, which take turns within a budget for each update. */
final class Searches {
    /** In polygons visited; about a third of a millisecond. A longer search is paid off later. */
    private static final int BUDGET = 2500;

    interface Search {
        /** Searches on, and returns whether it has finished. */
        boolean poll();
    }

    private final ArrayDeque<Search> waiting = new ArrayDeque<>();
    private long credit;

    void add(Search search) {
        waiting.add(search);
    }

    int count() {
        return waiting.size();
    }

    /** Returns whether the last update has left some without their turn. */
    boolean isBehind() {
        return credit <= 0 && !waiting.isEmpty();
    }

    void update(Atlas atlas) {
        credit = Math.min(credit, 0) + BUDGET;
        for (int turns = waiting.size(); turns > 0 && credit > 0 && !waiting.isEmpty(); turns--) {
            Search search = waiting.remove();
            long before = atlas.work();
            if (!search.poll()) {
                waiting.add(search);
            }
            credit -= 1 + atlas.work() - before;
        }
    }

    /** Takes them all out. */
    Iterable<Search> drain() {
        var all = new ArrayDeque<>(waiting);
        waiting.clear();
        return all;
    }
}
