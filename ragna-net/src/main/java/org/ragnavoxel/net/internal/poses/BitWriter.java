package org.ragnavoxel.net.internal.poses;

import org.ragnavoxel.voxel.internal.bytes.ByteWriter;

/** Packs bits into bytes, the lowest first. {@link BitReader} reads them. */
public final class BitWriter {
    /** A number is up to four 1s, a 0 unless there are four, and the bits that this table gives. */
    static final int[] WIDTHS = {3, 6, 11, 22, 64};

    private final ByteWriter out = new ByteWriter();
    private int pending;
    private int count;

    public void flag(boolean value) {
        pending |= (value ? 1 : 0) << count;
        if (++count == Byte.SIZE) {
            out.octet(pending);
            pending = 0;
            count = 0;
        }
    }

    public void bits(long value, int width) {
        for (int i = 0; i < width; i++) {
            flag((value >>> i & 1) != 0);
        }
    }

    public void number(long unsigned) {
        int size = 0;
        for (; size < WIDTHS.length - 1 && unsigned >>> WIDTHS[size] != 0; size++) {
            flag(true);
        }
        if (size < WIDTHS.length - 1) {
            flag(false);
        }
        bits(unsigned, WIDTHS[size]);
    }

    public void signed(long value) {
        number((value << 1) ^ (value >> 63));
    }

    public int size() {
        return out.size();
    }

    /** Fills the last byte up, and returns all. */
    public ByteWriter finish() {
        while (count > 0) {
            flag(false);
        }
        return out;
    }
}
