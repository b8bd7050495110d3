package org.ragnavoxel.net.internal.terrain;

import static org.ragnavoxel.voxel.internal.bytes.ArithmeticCoder.ODDS_BITS;

import java.util.Arrays;
import org.ragnavoxel.voxel.internal.bytes.ArithmeticCoder;

/**
 * Codes bits by odds that it learns for each context, with shifts alone, since blocks have many.
 */
final class OutlineBits {
    private static final int SEEN_BITS = 5;
    private static final int MOST_SEEN = (1 << SEEN_BITS) - 1;

    /** Odds stay this far from certainty, so that either bit keeps a part of the range. */
    private static final int MARGIN = 48;

    /** For each context, the odds of a 1, and below those how many bits it has seen. */
    private final int[] states;

    private final ArithmeticCoder coder;

    private OutlineBits(int contexts, ArithmeticCoder coder) {
        states = new int[contexts];
        Arrays.fill(states, 1 << (ODDS_BITS - 1 + SEEN_BITS));
        this.coder = coder;
    }

    static OutlineBits writer(int contexts) {
        return new OutlineBits(contexts, ArithmeticCoder.writer());
    }

    static OutlineBits reader(int contexts, byte[] bytes) {
        return new OutlineBits(contexts, ArithmeticCoder.reader(bytes));
    }

    boolean isWriting() {
        return coder.isWriting();
    }

    /** Writes a bit and returns it, or else ignores it and returns the one that it reads. */
    boolean code(int context, boolean written) {
        int state = states[context];
        int odds = state >>> SEEN_BITS;
        boolean bit = coder.code(odds, written);

        // It learns quickly at first, so that a small diff gains too.
        int seen = state & MOST_SEEN;
        int rate = Integer.SIZE - Integer.numberOfLeadingZeros(seen + 1);
        odds += ((bit ? (1 << ODDS_BITS) - MARGIN : MARGIN) - odds) >> rate;
        states[context] = odds << SEEN_BITS | Math.min(seen + 1, MOST_SEEN);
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

    byte[] finish() {
        return coder.finish();
    }
}
