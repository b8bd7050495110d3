package org.ragnavoxel.ecs.internal.run;

import java.util.Arrays;

/**
 * The rows of one chunk that a loop by entity takes, in rising order, where it does not take all.
 */
public final class RowList {
    /** The last row is repeated up to a multiple of this, for loops whose length is predictable. */
    static final int GROUP = 8;

    public int[] rows = {};

    /** 0 if all rows are taken. */
    public int size;

    void take(Plan plan, int step) {
        size = plan.listed(step);
        if (size > 0) {
            if (rows.length < size + GROUP) {
                rows = new int[plan.rows(step) + GROUP];
            }
            plan.copyList(step, rows);
            for (int i = 0; i < GROUP; i++) {
                rows[size + i] = rows[size - 1];
            }
        }
    }

    boolean contains(int row) {
        return Arrays.binarySearch(rows, 0, size, row) >= 0;
    }
}
