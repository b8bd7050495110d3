package org.ragnavoxel.voxel.internal.bytes;

import java.util.Arrays;

/**
 * A binary arithmetic coder, in which a bit that is as expected takes a small part of a bit. One
 * call both writes and reads, so that a format is written down once. It uses integers alone, and
 * gives the same bytes everywhere. The odds come from a model, which learns them. For one thread.
 */
public final class ArithmeticCoder {
    public static final int ODDS_BITS = 16;

    private static final int TOP_SHIFT = Integer.SIZE - Byte.SIZE;

    private final boolean writing;
    private byte[] bytes;
    private int position;

    // The range that is left, and when reading the value in it. All are unsigned.
    private int low;
    private int high = -1;
    private int value;

    private ArithmeticCoder(boolean writing, byte[] bytes) {
        this.writing = writing;
        this.bytes = bytes;
    }

    public static ArithmeticCoder writer() {
        return new ArithmeticCoder(true, new byte[256]);
    }

    public static ArithmeticCoder reader(byte[] bytes) {
        var coder = new ArithmeticCoder(false, bytes);
        for (int i = 0; i < Integer.BYTES; i++) {
            coder.value = coder.value << Byte.SIZE | coder.nextByte();
        }
        return coder;
    }

    public boolean isWriting() {
        return writing;
    }

    /**
     * Writes a bit and returns it, or else ignores it and returns the one that it reads.
     *
     * @param odds how likely true is, in {@link #ODDS_BITS} bits; neither 0 nor certain
     */
    public boolean code(int odds, boolean written) {
        int middle = low + (int) ((Integer.toUnsignedLong(high - low) * odds) >>> ODDS_BITS);
        boolean bit = writing ? written : Integer.compareUnsigned(value, middle) <= 0;
        high = bit ? middle : high;
        low = bit ? low : middle + 1;
        if ((low ^ high) >>> TOP_SHIFT == 0) {
            shift();
        }
        return bit;
    }

    /** Ends the writing. A reader takes zeros past the end, so one byte settles the value. */
    public byte[] finish() {
        if (low != 0 || position > 0) {
            put((low >>> TOP_SHIFT) + 1);
        }
        return Arrays.copyOf(bytes, position);
    }

    private void shift() {
        do {
            if (writing) {
                put(high >>> TOP_SHIFT);
            } else {
                value = value << Byte.SIZE | nextByte();
            }
            low <<= Byte.SIZE;
            high = high << Byte.SIZE | 0xFF;
        } while ((low ^ high) >>> TOP_SHIFT == 0);
    }

    private void put(int octet) {
        if (position == bytes.length) {
            bytes = Arrays.copyOf(bytes, 2 * position);
        }
        bytes[position++] = (byte) octet;
    }

    private int nextByte() {
        if (position >= bytes.length + Integer.BYTES) {
            throw ByteReader.damaged("they end too soon");
        }
        return position++ < bytes.length ? bytes[position - 1] & 0xFF : 0;
    }
}
