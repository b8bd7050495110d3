package org.ragnavoxel.ecs;

/** A {@code long} field in a chunk. For the thread of its chunk's callback. */
public final class LongColumn extends Column {
    private long[] values = {};

    LongColumn() {}

    /**
     * {@return the value in a row}
     *
     * @param row from 0 to below {@link #count()}
     */
    public long get(int row) {
        return values[check(row)];
    }

    /**
     * Replaces the value in a row.
     *
     * @param row from 0 to below {@link #count()}
     * @param value the new value
     */
    public void set(int row, long value) {
        values[check(row)] = value;
    }

    @Override
    void use(Object array) {
        values = (long[]) array;
    }
}
