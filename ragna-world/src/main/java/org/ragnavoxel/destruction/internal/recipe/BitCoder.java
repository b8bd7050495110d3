package org.ragnavoxel.destruction.internal.recipe;

import java.io.ByteArrayOutputStream;
import org.ragnavoxel.voxel.internal.bytes.ByteReader;

/**
 * An adaptive binary arithmetic coder. One call both writes and reads, so that a format is written
 * down once. It uses integers alone, and gives the same bytes everywhere.
 */
public final class BitCoder {
    /** Probabilities are fractions of this. */
    public static final int ONE = 1 << 16;

    /** A context's state has its probability above this many bits, which count its uses. */
    private static final int COUNT_BITS = 8;

    private static final int MOST_COUNT = (1 << COUNT_BITS) - 1;

    /** A state's probability has this many more bits than the coder takes. */
    private static final int EXTRA_BITS = 6;

    private static final long WORD = 0xFFFF_FFFFL;

    public final boolean reads;

    private final int[] states;
    private final byte[] input;
    private final ByteArrayOutputStream output = new ByteArrayOutputStream();
    private int position;
    private long low;
    private long high = WORD;
    private long value;

    private BitCoder(int contexts, byte[] input, boolean reads) {
        states = new int[contexts];
        this.input = input;
        this.reads = reads;
        for (int i = 0; reads && i < Integer.BYTES; i++) {
            value = value << 8 | nextByte();
        }
    }

    public static BitCoder writer(int contexts) {
        return new BitCoder(contexts, new byte[0], false);
    }

    public static BitCoder reader(int contexts, byte[] bytes) {
        return new BitCoder(contexts, bytes, true);
    }

    /**
     * Writes a bit and returns it, or ignores it and returns the one that is read.
     *
     * @param prior how likely true is, if the context is new
     */
    public boolean code(int context, int prior, boolean bit) {
        int state = states[context];
        int chance = state == 0 ? prior << EXTRA_BITS : state >>> COUNT_BITS;
        int count = Math.max(1, state & MOST_COUNT);
        long middle =
                low + (((high - low) * Math.clamp(chance >> EXTRA_BITS, 16, ONE - 16)) >>> 16);
        boolean result = reads ? value <= middle : bit;
        if (result) {
            high = middle;
        } else {
            low = middle + 1;
        }
        chance += ((result ? ONE << EXTRA_BITS : 0) - chance) / (count + 2);
        states[context] = chance << COUNT_BITS | Math.min(count + 1, MOST_COUNT);
        while ((low ^ high) >>> 24 == 0) {
            if (reads) {
                value = (value << 8 | nextByte()) & WORD;
            } else {
                output.write((int) (low >>> 24));
            }
            low = low << 8 & WORD;
            high = (high << 8 | 0xFF) & WORD;
        }
        return result;
    }

    /** Ends the writing. */
    public byte[] toArray() {
        for (int shift = 24; shift >= 0; shift -= 8) {
            output.write((int) (low >>> shift));
        }
        return output.toByteArray();
    }

    private int nextByte() {
        if (position == input.length) {
            throw ByteReader.damaged("they end too soon");
        }
        return input[position++] & 0xFF;
    }
}
