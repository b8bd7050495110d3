package org.ragnavoxel.ecs;

/** A {@code double} field in a chunk. For the thread of its chunk's callback. */
public final class DoubleColumn extends Column.Real {
    private double[] values = {};

    DoubleColumn() {}

    /**
     * {@return the value in a row}
     *
     * @param row from 0 to below {@link #count()}
     */
    public double get(int row) {
        return values[check(row)];
    }

    /**
     * Replaces the value in a row.
     *
     * @param row from 0 to below {@link #count()}
     * @param value the new value
     */
    public void set(int row, double value) {
        values[check(row)] = value;
    }

    @Override
    void use(Object array) {
        values = (double[]) array;
    }
}
