package org.ragnavoxel.destruction.internal.load;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.core.jobs.JobSystem;
import org.ragnavoxel.destruction.internal.load.Dissection.Front;

/**
 * Solves a symmetric positive definite system with six unknowns at each vertex of a graph, directly
 * (multifrontal Cholesky). Every sum has a fixed order, so threads do not change a bit of it.
 */
final class SparseCholesky {
    static final int DOF = 6;

    /** Less work than this, in floating-point operations, is not shared among threads. */
    private static final double PARALLEL_OPERATIONS = 4e6;

    /** Rounding can take the pivot of something that is barely held below zero. */
    private static final double LEAST_PIVOT = 1e-15;

    /**
     * A subtree with more than this share of the work is kept, for a solve that changes nothing in
     * it.
     */
    private static final double KEPT_SHARE = 1.0 / 32;

    /** The terms whose sum is the matrix. Several threads ask at once. */
    interface Terms {
        /**
         * Writes an edge's 12 by 12 values, with its first vertex first.
         *
         * @param scratch six rows of 12, which start as zeros and are left to this method
         * @return false if it adds nothing
         */
        boolean ofEdge(int edge, double[] values, double[][] scratch);

        double onDiagonal(int vertex, int unknown);
    }

    /** The rows of a front's own unknowns and its right-hand side, once they are eliminated. */
    @SuppressWarnings("ArrayRecordComponent") // Never compared or hashed.
    private record Factor(Front front, double[][] rows, double[] right, Factor[] children) {}

    /** What all the fronts of one solve share. */
    @SuppressWarnings("ArrayRecordComponent") // Never compared or hashed.
    private record Solve(Terms terms, double[] right, RowPool pool, JobSystem jobs) {}

    private final int[] ends;
    private final Dissection order;
    private final int[] vertexOf;

    /** By the rank at which each is first needed. */
    private final List<List<Integer>> edgesAt = new ArrayList<>();

    /** The ranks whose terms or right-hand sides have changed since the last solve. */
    private final BitSet changed = new BitSet();

    private @Nullable Factor last;
    private double[] lastRight = {};

    /**
     * Plans the elimination.
     *
     * @param ends the two vertices of each edge, of which one may be -1 for none
     */
    SparseCholesky(int[] ends, double[] positions) {
        this.ends = ends;
        int count = positions.length / 3;
        order = new Dissection(neighboursOf(ends, count), positions);
        vertexOf = new int[count];
        for (int vertex = 0; vertex < count; vertex++) {
            vertexOf[order.rankOf[vertex]] = vertex;
            edgesAt.add(new ArrayList<>(4));
        }
        for (int edge = 0; edge < ends.length / 2; edge++) {
            edgesAt.get(Math.max(rankAt(2 * edge), rankAt(2 * edge + 1))).add(edge);
        }
    }

    /** Returns about how many floating-point operations a solve takes. */
    double operations() {
        return operations(order.root);
    }

    /** Notes that an edge's terms differ from those of the last solve. */
    void change(int edge) {
        changed.set(Math.max(rankAt(2 * edge), rankAt(2 * edge + 1)));
    }

    /** Returns the unknowns that give a right-hand side, six to a vertex. It keeps that array. */
    double[] solve(Terms terms, double[] right, JobSystem jobs) {
        double[] values = new double[right.length];
        for (int i = 0; i < lastRight.length; i++) {
            if (right[i] != lastRight[i]) {
                changed.set(order.rankOf[i / DOF]);
            }
        }
        Factor root = factor(order.root, last, new Solve(terms, right, new RowPool(), jobs));
        last = root;
        lastRight = right;
        changed.clear();
        backward(root, values, jobs);
        double[] unknowns = new double[right.length];
        for (int rank = 0; rank < vertexOf.length; rank++) {
            System.arraycopy(values, DOF * rank, unknowns, DOF * vertexOf[rank], DOF);
        }
        return unknowns;
    }

    private static int[][] neighboursOf(int[] ends, int count) {
        int[] degrees = new int[count];
        for (int end = 0; end < ends.length; end++) {
            if (ends[end] >= 0 && ends[end ^ 1] >= 0) {
                degrees[ends[end]]++;
            }
        }
        int[][] neighbours = new int[count][];
        Arrays.setAll(neighbours, vertex -> new int[degrees[vertex]]);
        for (int end = 0; end < ends.length; end++) {
            if (ends[end] >= 0 && ends[end ^ 1] >= 0) {
                neighbours[ends[end]][--degrees[ends[end]]] = ends[end ^ 1];
            }
        }
        return neighbours;
    }

    private static double operations(Front front) {
        return front.operations * DOF * DOF * DOF;
    }

    private int rankAt(int end) {
        return ends[end] < 0 ? -1 : order.rankOf[ends[end]];
    }

    /** A front is a lower triangle, so that all rows have a column at the same index. */
    private Factor factor(Front front, @Nullable Factor before, Solve solve) {
        int firstChanged = changed.nextSetBit(front.first);
        if (before != null && (firstChanged < 0 || firstChanged >= front.end)) {
            return before;
        }
        boolean keeps = operations(front) > KEPT_SHARE * operations();
        Factor[] children = new Factor[front.children.size()];
        boolean shared = operations(front) > PARALLEL_OPERATIONS;
        solve.jobs.parallelFor(
                children.length,
                shared ? 1 : 2,
                i ->
                        children[i] =
                                factor(
                                        front.children.get(i),
                                        keeps && before != null ? before.children[i] : null,
                                        solve));
        double[][] rows = solve.pool.take(DOF * front.ranks.length);
        assemble(front, solve.terms, rows);
        int border = rows.length - DOF * front.count;
        double[] local = rightOf(front, solve.right);
        for (Factor child : children) {
            int taken = takeUpdate(child, front, rows, local);
            if (!keeps) {
                solve.pool.release(child.rows, taken);
            }
        }
        eliminateOwn(rows, local, border);
        boolean wide = (double) border * border * DOF * front.count > PARALLEL_OPERATIONS;
        solve.jobs.parallelFor(border, wide ? 32 : border + 1, row -> eliminate(rows, row, border));
        return new Factor(front, rows, local, children);
    }

    /** Returns a front's right-hand side, with zeros for its border. */
    private double[] rightOf(Front front, double[] right) {
        double[] local = new double[DOF * front.ranks.length];
        int border = local.length - DOF * front.count;
        for (int i = 0; i < front.count; i++) {
            System.arraycopy(right, DOF * vertexOf[front.first + i], local, border + DOF * i, DOF);
        }
        return local;
    }

    /** Makes pivot rows of those after the border. */
    private static void eliminateOwn(double[][] rows, double[] right, int border) {
        for (int row = rows.length - 1; row >= border; row--) {
            eliminate(rows, row, row + 1);
            double[] values = rows[row];
            values[row] = Math.max(values[row], LEAST_PIVOT);
            double scale = 1 / Math.sqrt(values[row]);
            for (int column = 0; column <= row; column++) {
                values[column] *= scale;
            }
            right[row] /= values[row];
            subtract(right, values, right[row], row);
        }
    }

    private void assemble(Front front, Terms terms, double[][] rows) {
        double[] values = new double[4 * DOF * DOF];
        double[][] scratch = new double[DOF][2 * DOF];
        int[] places = new int[2];
        for (int rank = front.first; rank < front.first + front.count; rank++) {
            int own = DOF * Arrays.binarySearch(front.ranks, rank);
            for (int unknown = 0; unknown < DOF; unknown++) {
                rows[own + unknown][own + unknown] += terms.onDiagonal(vertexOf[rank], unknown);
            }
            for (int edge : edgesAt.get(rank)) {
                if (terms.ofEdge(edge, values, scratch)) {
                    places[0] = DOF * Arrays.binarySearch(front.ranks, rankAt(2 * edge));
                    places[1] = DOF * Arrays.binarySearch(front.ranks, rankAt(2 * edge + 1));
                    add(values, places, rows);
                }
            }
        }
    }

    private static void add(double[] values, int[] places, double[][] rows) {
        for (int i = 0; i < 2 * DOF; i++) {
            int row = places[i / DOF] + i % DOF;
            for (int j = 0; j < 2 * DOF; j++) {
                int column = places[j / DOF] + j % DOF;
                if (column >= 0 && column <= row) {
                    rows[row][column] += values[2 * DOF * i + j];
                }
            }
        }
    }

    /**
     * Adds what a child has left of its border to its parent, and returns how many rows that is.
     */
    private static int takeUpdate(Factor child, Front parent, double[][] rows, double[] right) {
        int[] ranks = child.front.ranks;
        int[] places = new int[DOF * (ranks.length - child.front.count)];
        for (int i = 0; i < places.length; i++) {
            places[i] = DOF * Arrays.binarySearch(parent.ranks, ranks[i / DOF]) + i % DOF;
        }
        for (int i = 0; i < places.length; i++) {
            scatter(child.rows[i], places, rows[places[i]]);
            right[places[i]] += child.right[i];
        }
        return places.length;
    }

    private static void scatter(double[] from, int[] places, double[] to) {
        for (int i = 0; i < from.length; i++) {
            to[places[i]] += from[i];
        }
    }

    /** Applies the pivot rows from one on to a row above them. */
    private static void eliminate(double[][] rows, int row, int firstPivot) {
        double[] target = rows[row];
        int pivot = rows.length;
        for (; pivot - DOF >= firstPivot; pivot -= DOF) {
            subtractSix(target, rows, pivot - DOF);
        }
        while (--pivot >= firstPivot) {
            subtract(target, rows[pivot], rows[pivot][row], target.length);
        }
    }

    /** Nearly all the time goes here, in a loop that the JIT vectorises. */
    private static void subtractSix(double[] target, double[][] rows, int first) {
        int last = target.length - 1;
        double[] a = rows[first];
        double[] b = rows[first + 1];
        double[] c = rows[first + 2];
        double[] d = rows[first + 3];
        double[] e = rows[first + 4];
        double[] f = rows[first + 5];
        double ka = a[last];
        double kb = b[last];
        double kc = c[last];
        double kd = d[last];
        double ke = e[last];
        double kf = f[last];
        if (ka == 0 && kb == 0 && kc == 0 && kd == 0 && ke == 0 && kf == 0) {
            return;
        }
        for (int i = 0; i < target.length; i++) {
            target[i] -= ka * a[i] + kb * b[i] + kc * c[i];
        }
        for (int i = 0; i < target.length; i++) {
            target[i] -= kd * d[i] + ke * e[i] + kf * f[i];
        }
    }

    private static void subtract(double[] target, double[] row, double factor, int count) {
        for (int i = 0; i < count; i++) {
            target[i] -= factor * row[i];
        }
    }

    /** Finds the unknowns of a front and all below it, by rank, from those above it. */
    private static void backward(Factor factor, double[] values, JobSystem jobs) {
        Front front = factor.front;
        double[] local = factor.right.clone();
        int border = local.length - DOF * front.count;
        for (int i = 0; i < border / DOF; i++) {
            System.arraycopy(values, DOF * front.ranks[i], local, DOF * i, DOF);
        }
        for (int row = border; row < local.length; row++) {
            local[row] = (local[row] - dot(factor.rows[row], local, row)) / factor.rows[row][row];
        }
        System.arraycopy(local, border, values, DOF * front.first, DOF * front.count);
        jobs.parallelFor(
                factor.children.length,
                operations(front) > PARALLEL_OPERATIONS ? 1 : 2,
                i -> backward(factor.children[i], values, jobs));
    }

    private static double dot(double[] a, double[] b, int count) {
        double sum = 0;
        for (int i = 0; i < count; i++) {
            sum += a[i] * b[i];
        }
        return sum;
    }
}
