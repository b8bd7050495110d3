package org.ragnavoxel.ecs;

/** A {@code short} field in a chunk. For the thread of its chunk's callback. */
public final class ShortColumn extends Column {
    private short[] values = {};

    ShortColumn() {}

    /**
     * {@return the value in a row}
     *
     * @param row from 0 to below {@link #count()}
     */
    public short get(int row) {
        return values[check(row)];
    }

    /**
     * Replaces the value in a row.
     *
     * @param row from 0 to below {@link #count()}
     * @param value the new value
     */
    public void set(int row, short value) {
        values[check(row)] = value;
    }

    @Override
    void use(Object array) {
        values = (short[]) array;
    }
}
