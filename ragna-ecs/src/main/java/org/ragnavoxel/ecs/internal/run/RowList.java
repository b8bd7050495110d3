package org.ragnavoxel.ecs.internal.run;

import java.util.Arrays;

/**
 * The rows of one chunk that a loop by entity takes, in rising order, where it does not take all.
 */
public final class RowList {
    public int[] rows = {};

    /** 0 if all rows are taken. */
    public int size;

    void take(Plan plan, int step) {
        size = plan.listed(step);
        if (size > 0) {
            if (rows.length < size) {
                rows = new int[plan.rows(step)];
            }
            plan.copyList(step, rows);
        }
    }

    boolean contains(int row) {
        return Arrays.binarySearch(rows, 0, size, row) >= 0;
    }
}
