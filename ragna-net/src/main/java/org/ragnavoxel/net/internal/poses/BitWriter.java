package org.ragnavoxel.net.internal.poses;

import org.ragnavoxel.voxel.internal.bytes.ByteWriter;

/** Packs bits into bytes, the lowest first. {@link BitReader} reads them. */
public final class BitWriter {
    /** A number is up to four 1s, a 0 unless there are four, and the bits that this table gives. */
    static final int[] WIDTHS = {3, 6, 11, 22, 64};

    private final ByteWriter out = new ByteWriter();
    private long pending;
    private int count;

    public void flag(boolean value) {
        bits(value ? 1 : 0, 1);
    }

    public void bits(long value, int width) {
        if (width > Integer.SIZE) {
            bits(value, Integer.SIZE);
            bits(value >>> Integer.SIZE, width - Integer.SIZE);
            return;
        }
        pending |= (value & ((1L << width) - 1)) << count;
        for (count += width; count >= Byte.SIZE; count -= Byte.SIZE) {
            out.octet((int) pending);
            pending >>>= Byte.SIZE;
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
