package org.ragnavoxel.core.internal.graph;

import java.util.Arrays;

/** Union-find over numbers. A set goes by its least member. */
public final class DisjointSets {
    private final int[] parents;

    public DisjointSets(int count) {
        parents = new int[count];
        Arrays.setAll(parents, i -> i);
    }

    public int find(int member) {
        int at = member;
        while (parents[at] != at) {
            parents[at] = parents[parents[at]];
            at = parents[at];
        }
        return at;
    }

    public void join(int a, int b) {
        int first = find(a);
        int second = find(b);
        parents[Math.max(first, second)] = Math.min(first, second);
    }
}
