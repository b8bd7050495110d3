package org.ragnavoxel.ecs;

/** A {@code float} field in a chunk. For the thread of its chunk's callback. */
public final class FloatColumn extends Column.Real {
    private float[] values = {};

    FloatColumn() {}

    /**
     * {@return the value in a row}
     *
     * @param row from 0 to below {@link #count()}
     */
    public float get(int row) {
        return values[check(row)];
    }

    /**
     * Replaces the value in a row.
     *
     * @param row from 0 to below {@link #count()}
     * @param value the new value
     */
    public void set(int row, float value) {
        values[check(row)] = value;
    }

    @Override
    void use(Object array) {
        values = (float[]) array;
    }
}
