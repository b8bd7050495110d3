package org.ragnavoxel.nav.internal.mesh;

import java.util.Arrays;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** What a search knows of the polygons that it has come to, by their number. */
final class Nodes {
    /** No polygon has this number, and its estimate is infinite. */
    static final int NONE = 0;

    static final int START = 1;

    private static final int FIRST_CAPACITY = 256;

    /** The cost of the way to each, that and the straight line on, and where the way enters. */
    double[] spent = new double[FIRST_CAPACITY];

    /** It is negative once the node is closed. */
    double[] estimate = new double[FIRST_CAPACITY];

    double[] atX = new double[FIRST_CAPACITY];
    double[] atZ = new double[FIRST_CAPACITY];
    int[] parent = new int[FIRST_CAPACITY];

    /** Whether the way to each takes a link that has no way back. */
    boolean[] committed = new boolean[FIRST_CAPACITY];

    /** The portal into each but the start. */
    @Nullable Portal[] entry = new @Nullable Portal[FIRST_CAPACITY];

    /** A search that takes several steps has marks of its own, so that others can run meanwhile. */
    private final boolean sliced;

    private @Nullable Polygon[] polygons = new @Nullable Polygon[FIRST_CAPACITY];
    private int count = START;

    /** A polygon's mark is this plus its number. Those of earlier searches are less. */
    private long firstMark;

    Nodes(boolean sliced) {
        this.sliced = sliced;
        estimate[NONE] = Double.POSITIVE_INFINITY;
    }

    void begin(Polygon polygon, double x, double z) {
        numberOf(polygon);
        spent[START] = 0;
        estimate[START] = 0;
        atX[START] = x;
        atZ[START] = z;
        parent[START] = NONE;
        committed[START] = false;
    }

    /** Lets go of the polygons, which would keep tiles alive that have been replaced. */
    void clear() {
        firstMark += count;
        Arrays.fill(polygons, 0, count, null);
        Arrays.fill(entry, 0, count, null);
        count = START;
    }

    double estimateOf(Polygon polygon) {
        return estimate[find(polygon)];
    }

    /** Returns the number of a polygon, which gets one if it has none. */
    int numberOf(Polygon polygon) {
        int known = find(polygon);
        if (known != NONE) {
            return known;
        }
        if (count == entry.length) {
            grow();
        }
        if (sliced) {
            polygon.slicedMark = firstMark + count;
        } else {
            polygon.mark = firstMark + count;
        }
        estimate[count] = Double.POSITIVE_INFINITY;
        polygons[count] = polygon;
        return count++;
    }

    private int find(Polygon polygon) {
        long number = (sliced ? polygon.slicedMark : polygon.mark) - firstMark;
        return (int) (number & ~(number >> 63));
    }

    Polygon polygon(int node) {
        return Objects.requireNonNull(polygons[node]);
    }

    /** Returns the portals of the way to a node, from the start. */
    Portal[] wayTo(int node) {
        int length = 0;
        for (int at = node; at != START; at = parent[at]) {
            length++;
        }
        Portal[] way = new Portal[length];
        for (int at = node; at != START; at = parent[at]) {
            way[--length] = Objects.requireNonNull(entry[at]);
        }
        return way;
    }

    private void grow() {
        int capacity = 2 * count;
        entry = Arrays.copyOf(entry, capacity);
        polygons = Arrays.copyOf(polygons, capacity);
        spent = Arrays.copyOf(spent, capacity);
        estimate = Arrays.copyOf(estimate, capacity);
        atX = Arrays.copyOf(atX, capacity);
        atZ = Arrays.copyOf(atZ, capacity);
        parent = Arrays.copyOf(parent, capacity);
        committed = Arrays.copyOf(committed, capacity);
    }
}
