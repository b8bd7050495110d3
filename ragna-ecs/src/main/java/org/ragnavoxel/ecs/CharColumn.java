package org.ragnavoxel.ecs;

/** A {@code char} field in a chunk. For the thread of its chunk's callback. */
public final class CharColumn extends Column {
    private char[] values = {};

    CharColumn() {}

    /**
     * {@return the value in a row}
     *
     * @param row from 0 to below {@link #count()}
     */
    public char get(int row) {
        return values[check(row)];
    }

    /**
     * Replaces the value in a row.
     *
     * @param row from 0 to below {@link #count()}
     * @param value the new value
     */
    public void set(int row, char value) {
        values[check(row)] = value;
    }

    @Override
    void use(Object array) {
        values = (char[]) array;
    }
}
