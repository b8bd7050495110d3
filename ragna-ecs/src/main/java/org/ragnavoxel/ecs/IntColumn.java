package org.ragnavoxel.ecs;

/** An {@code int} field in a chunk. For the thread of its chunk's callback. */
public final class IntColumn extends Column {
    private int[] values = {};

    IntColumn() {}

    /**
     * {@return the value in a row}
     *
     * @param row from 0 to below {@link #count()}
     */
    public int get(int row) {
        return values[check(row)];
    }

    /**
     * Replaces the value in a row.
     *
     * @param row from 0 to below {@link #count()}
     * @param value the new value
     */
    public void set(int row, int value) {
        values[check(row)] = value;
    }

    @Override
    void use(Object array) {
        values = (int[]) array;
    }
}
