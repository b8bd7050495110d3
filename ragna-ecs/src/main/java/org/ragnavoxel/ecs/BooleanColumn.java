package org.ragnavoxel.ecs;

/** A {@code boolean} field in a chunk. For the thread of its chunk's callback. */
public final class BooleanColumn extends Column {
    private byte[] values = {};

    BooleanColumn() {}

    /**
     * {@return the value in a row}
     *
     * @param row from 0 to below {@link #count()}
     */
    public boolean get(int row) {
        return values[check(row)] != 0;
    }

    /**
     * Replaces the value in a row.
     *
     * @param row from 0 to below {@link #count()}
     * @param value the new value
     */
    public void set(int row, boolean value) {
        values[check(row)] = (byte) (value ? 1 : 0);
    }

    @Override
    void use(Object array) {
        values = (byte[]) array;
    }
}
