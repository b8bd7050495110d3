package org.ragnavoxel.destruction.internal.load;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;

/**
 * Orders the vertices of a graph in space for elimination, by nested dissection. A vertex of a
 * higher rank is eliminated earlier.
 */
final class Dissection {
    private static final int LEAF_VERTICES = 6;

    /** A separator or a leaf, whose vertices have the ranks from {@code first} on. */
    static final class Front {
        final int first;
        final int count;
        final List<Front> children = new ArrayList<>(2);

        /** The rising ranks of all that its elimination touches. Its own come last. */
        int[] ranks = {};

        /** The rank after the last of it and all below it. */
        int end;

        /** For it and all below it, with one unknown a vertex. */
        double operations;

        Front(int first, int count) {
            this.first = first;
            this.count = count;
        }
    }

    @SuppressWarnings("ArrayRecordComponent") // Never compared or hashed.
    private record Cut(int[] sorted, int at, double cost) {}

    final int[] rankOf;
    final Front root;

    private final int[][] neighbours;
    private final double[] positions;
    private final int[] vertexOf;
    private final int[] place;
    private final BitSet touched = new BitSet();
    private int ranked;

    /** Takes each vertex's neighbours, and its X, Y and Z. */
    Dissection(int[][] neighbours, double[] positions) {
        this.neighbours = neighbours;
        this.positions = positions;
        rankOf = new int[neighbours.length];
        vertexOf = new int[neighbours.length];
        place = new int[neighbours.length];
        Arrays.fill(rankOf, -1);
        root = dissect(IntStream.range(0, neighbours.length).toArray());
    }

    private Front dissect(int[] vertices) {
        if (vertices.length <= LEAF_VERTICES) {
            return complete(rank(vertices, vertices.length));
        }
        Cut best = null;
        for (int axis = 0; axis < 3; axis++) {
            int[] sorted = sortedAlong(vertices, axis);
            int[] reversed = new int[sorted.length];
            Arrays.setAll(reversed, i -> sorted[sorted.length - 1 - i]);
            for (Cut cut : List.of(bestCut(sorted), bestCut(reversed))) {
                best = best == null || cut.cost < best.cost ? cut : best;
            }
        }
        Objects.requireNonNull(best);
        number(best.sorted);
        int[] near = new int[best.at];
        int[] separator = new int[best.at];
        int nearCount = 0;
        int separating = 0;
        for (int i = 0; i < best.at; i++) {
            if (furthestNeighbour(best.sorted[i]) >= best.at) {
                separator[separating++] = best.sorted[i];
            } else {
                near[nearCount++] = best.sorted[i];
            }
        }
        Front front = rank(separator, separating);
        front.children.add(dissect(Arrays.copyOf(near, nearCount)));
        front.children.add(dissect(Arrays.copyOfRange(best.sorted, best.at, vertices.length)));
        return complete(front);
    }

    private int[] sortedAlong(int[] vertices, int axis) {
        int count = vertices.length;
        long[] keys = new long[count];
        for (int i = 0; i < count; i++) {
            double offset = positions[3 * vertices[i] + axis] - positions[3 * vertices[0] + axis];
            keys[i] = Math.round(offset * 256) << 32 | vertices[i];
        }
        Arrays.sort(keys);
        int[] sorted = new int[count];
        for (int i = 0; i < count; i++) {
            sorted[i] = (int) keys[i];
        }
        return sorted;
    }

    /** Finds the place in a row of vertices that few reach over, and that is near the middle. */
    private Cut bestCut(int[] sorted) {
        int count = sorted.length;
        number(sorted);
        int[] ending = new int[count];
        int separating = 0;
        int bestAt = count / 2;
        double least = Double.POSITIVE_INFINITY;
        for (int at = 1; at <= 3 * count / 4; at++) {
            ending[furthestNeighbour(sorted[at - 1])]++;
            separating += 1 - ending[at - 1];
            double cost = (separating + 0.5) / ((at - separating + 1.0) * (count - at));
            if (at >= count / 4 && cost < least) {
                least = cost;
                bestAt = at;
            }
        }
        return new Cut(sorted, bestAt, least);
    }

    private void number(int[] sorted) {
        for (int i = 0; i < sorted.length; i++) {
            place[sorted[i]] = i;
        }
    }

    /** Neighbours outside the set at hand are in separators, and so have their ranks. */
    private int furthestNeighbour(int vertex) {
        int furthest = place[vertex];
        for (int other : neighbours[vertex]) {
            furthest = rankOf[other] < 0 ? Math.max(furthest, place[other]) : furthest;
        }
        return furthest;
    }

    private Front rank(int[] vertices, int count) {
        var front = new Front(ranked, count);
        for (int i = 0; i < count; i++) {
            vertexOf[ranked] = vertices[i];
            rankOf[vertices[i]] = ranked++;
        }
        return front;
    }

    private Front complete(Front front) {
        int end = front.first + front.count;
        front.end = ranked;
        touched.clear();
        touched.set(front.first, end);
        for (int rank = front.first; rank < end; rank++) {
            for (int other : neighbours[vertexOf[rank]]) {
                touched.set(rankOf[other]);
            }
        }
        for (Front child : front.children) {
            for (int rank : child.ranks) {
                touched.set(rank);
            }
            front.operations += child.operations;
        }
        touched.clear(end, rankOf.length);
        int kept = touched.cardinality();
        front.ranks = new int[kept];
        for (int i = 0, rank = -1; i < kept; i++) {
            rank = touched.nextSetBit(rank + 1);
            front.ranks[i] = rank;
        }
        front.operations += (Math.pow(kept, 3) - Math.pow(kept - front.count, 3)) / 3;
        return front;
    }
}
