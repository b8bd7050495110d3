package org.ragnavoxel.destruction.internal.load;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * Reuses the rows of lower triangular matrices. Most of a front is needed only until its parent has
 * added it up, and would else be most of the garbage of a collapse. Several threads may use it.
 */
final class RowPool {
    /** By their index in a triangle, which is one less than their length. */
    private final List<ArrayDeque<double[]>> spare = new ArrayList<>();

    /** Returns a triangle of zeros. */
    double[][] take(int count) {
        double[][] rows = new double[count][];
        synchronized (this) {
            for (int row = Math.min(count, spare.size()) - 1; row >= 0; row--) {
                if (!spare.get(row).isEmpty()) {
                    rows[row] = spare.get(row).pop();
                }
            }
        }
        for (int row = 0; row < count; row++) {
            if (rows[row] == null) {
                rows[row] = new double[row + 1];
            } else {
                Arrays.fill(rows[row], 0);
            }
        }
        return rows;
    }

    /** Takes the first rows of a triangle back, and leaves empty ones in their places. */
    synchronized void release(double[][] rows, int count) {
        while (spare.size() < count) {
            spare.add(new ArrayDeque<>());
        }
        for (int row = 0; row < count; row++) {
            spare.get(row).push(rows[row]);
        }
        Arrays.fill(rows, 0, count, new double[0]);
    }
}
