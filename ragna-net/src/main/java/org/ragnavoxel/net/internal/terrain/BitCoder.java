package org.ragnavoxel.net.internal.terrain;

import java.util.Arrays;
import org.ragnavoxel.voxel.internal.bytes.ByteReader;

/**
 * An adaptive binary arithmetic coder. It learns the odds of a bit for each context, so a bit that
 * is as expected takes a small part of a bit. One call serves for writing and for reading, so that
 * a format is written down once. For one thread.
 */
final class BitCoder {
    private static final int ODDS_BITS = 16;
    private static final int SEEN_BITS = 5;
    private static final int MOST_SEEN = (1 << SEEN_BITS) - 1;
    private static final int TOP_SHIFT = Integer.SIZE - Byte.SIZE;

    /** Odds stay this far from certainty, so that either bit keeps a part of the range. */
    private static final int MARGIN = 48;

    /** For each context, the odds of a 1, and below those how many bits it has seen. */
    private final int[] states;

    private final boolean writing;
    private byte[] bytes;
    private int position;

    // The range that is left, and when reading the value in it. All are unsigned.
    private int low;
    private int high = -1;
    private int value;

    private BitCoder(int contexts, boolean writing, byte[] bytes) {
        states = new int[contexts];
        Arrays.fill(states, 1 << (ODDS_BITS - 1 + SEEN_BITS));
        this.writing = writing;
        this.bytes = bytes;
    }

    static BitCoder writer(int contexts) {
        return new BitCoder(contexts, true, new byte[256]);
    }

    static BitCoder reader(int contexts, byte[] bytes) {
        var coder = new BitCoder(contexts, false, bytes);
        for (int i = 0; i < Integer.BYTES; i++) {
            coder.value = coder.value << Byte.SIZE | coder.nextByte();
        }
        return coder;
    }

    boolean isWriting() {
        return writing;
    }

    /** Writes a bit and returns it, or else ignores it and returns the one that it reads. */
    boolean code(int context, boolean written) {
        int state = states[context];
        int odds = state >>> SEEN_BITS;
        int middle = low + (int) ((Integer.toUnsignedLong(high - low) * odds) >>> ODDS_BITS);
        boolean bit = writing ? written : Integer.compareUnsigned(value, middle) <= 0;
        high = bit ? middle : high;
        low = bit ? low : middle + 1;
        // It learns quickly at first, so that a small diff gains too.
        int seen = state & MOST_SEEN;
        int rate = Integer.SIZE - Integer.numberOfLeadingZeros(seen + 1);
        odds += ((bit ? (1 << ODDS_BITS) - MARGIN : MARGIN) - odds) >> rate;
        states[context] = odds << SEEN_BITS | Math.min(seen + 1, MOST_SEEN);
        if ((low ^ high) >>> TOP_SHIFT == 0) {
            shift();
        }
        return bit;
    }

    /** Codes a number from 0 to a maximum in unary, with a context for each digit from a first. */
    int codeUnary(int firstContext, int most, int written) {
        int number = 0;
        while (number < most && code(firstContext + number, written > number)) {
            number++;
        }
        return number;
    }

    /** Ends the writing. A reader takes zeros past the end, so one byte settles the value. */
    byte[] finish() {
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
