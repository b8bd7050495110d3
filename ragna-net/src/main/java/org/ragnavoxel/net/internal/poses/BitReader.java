package org.ragnavoxel.net.internal.poses;

import org.ragnavoxel.voxel.internal.bytes.ByteReader;

/** Reads what a {@link BitWriter} wrote. */
public final class BitReader {
    private final ByteReader in;

    /** The bits that are left of the last byte, below a 1 that marks their end. */
    private int pending = 1;

    public BitReader(ByteReader in) {
        this.in = in;
    }

    public boolean flag() {
        if (pending == 1) {
            pending = in.octet() | 1 << Byte.SIZE;
        }
        boolean value = (pending & 1) != 0;
        pending >>= 1;
        return value;
    }

    public long bits(int width) {
        long value = 0;
        for (int i = 0; i < width; i++) {
            value |= (flag() ? 1L : 0L) << i;
        }
        return value;
    }

    public long number() {
        int size = 0;
        while (size < BitWriter.WIDTHS.length - 1 && flag()) {
            size++;
        }
        return bits(BitWriter.WIDTHS[size]);
    }

    public int upTo(int max) {
        long value = number();
        if (value < 0 || value > max) {
            throw ByteReader.damaged("a number of a pose is out of range");
        }
        return (int) value;
    }

    public long signed() {
        long value = number();
        return (value >>> 1) ^ -(value & 1);
    }
}
