package org.ragnavoxel.destruction.internal.recipe;

import org.ragnavoxel.voxel.internal.bytes.ArithmeticCoder;

/** Codes bits by odds that start from a prior, and then follow the counts in each context. */
public final class BitCoder {
    /** Probabilities are fractions of this. */
    public static final int ONE = 1 << ArithmeticCoder.ODDS_BITS;

    /** A context's state has its probability above this many bits, which count its uses. */
    private static final int COUNT_BITS = 8;

    private static final int MOST_COUNT = (1 << COUNT_BITS) - 1;

    /** A state's probability has this many more bits than the coder takes. */
    private static final int EXTRA_BITS = 6;

    public final boolean reads;
    private final int[] states;
    private final ArithmeticCoder coder;

    private BitCoder(int contexts, ArithmeticCoder coder) {
        states = new int[contexts];
        this.coder = coder;
        reads = !coder.isWriting();
    }

    public static BitCoder writer(int contexts) {
        return new BitCoder(contexts, ArithmeticCoder.writer());
    }

    public static BitCoder reader(int contexts, byte[] bytes) {
        return new BitCoder(contexts, ArithmeticCoder.reader(bytes));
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
        boolean result = coder.code(Math.clamp(chance >> EXTRA_BITS, 16, ONE - 16), bit);
        chance += ((result ? ONE << EXTRA_BITS : 0) - chance) / (count + 2);
        states[context] = chance << COUNT_BITS | Math.min(count + 1, MOST_COUNT);
        return result;
    }

    /** Ends the writing. */
    public byte[] toArray() {
        return coder.finish();
    }
}
