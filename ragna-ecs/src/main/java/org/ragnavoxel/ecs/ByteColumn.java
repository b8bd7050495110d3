package org.ragnavoxel.ecs;

/** A {@code byte} field in a chunk. For the thread of its chunk's callback. */
public final class ByteColumn extends Column {
    private byte[] values = {};

    ByteColumn() {}

    /**
     * {@return the value in a row}
     *
     * @param row from 0 to below {@link #count()}
     */
    public byte get(int row) {
        return values[check(row)];
    }

    /**
     * Replaces the value in a row.
     *
     * @param row from 0 to below {@link #count()}
     * @param value the new value
     */
    public void set(int row, byte value) {
        values[check(row)] = value;
    }

    @Override
    void use(Object array) {
        values = (byte[]) array;
    }
}
