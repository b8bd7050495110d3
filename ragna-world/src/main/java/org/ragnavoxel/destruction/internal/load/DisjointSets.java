package org.ragnavoxel.destruction.internal.load;

import java.util.stream.IntStream;

/** Union-find over numbers. A set goes by its least member. */
final class DisjointSets {
    private final int[] parents;

    DisjointSets(int count) {
        parents = IntStream.range(0, count).toArray();
    }

    int find(int member) {
        int at = member;
        while (parents[at] != at) {
            parents[at] = parents[parents[at]];
            at = parents[at];
        }
        return at;
    }

    void join(int one, int other) {
        int first = find(one);
        int second = find(other);
        parents[Math.max(first, second)] = Math.min(first, second);
    }
}
