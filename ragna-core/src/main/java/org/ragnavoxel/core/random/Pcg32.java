package org.ragnavoxel.core.random;

import java.util.random.RandomGenerator;

/**
 * The PCG32 generator (XSH RR, 64 bits of state), which gives the same numbers as the reference
 * implementation. One thread at a time may use an instance.
 *
 * <p>The methods declared here give the same values in every release. Those inherited from {@link
 * RandomGenerator} follow the JDK's algorithms.
 */
public final class Pcg32 implements RandomGenerator {
    private static final long MULTIPLIER = 6364136223846793005L;

    private final long increment;
    private long state;

    /**
     * Starts stream 0.
     *
     * @param seed where to start
     */
    public Pcg32(long seed) {
        this(seed, 0);
    }

    /**
     * Starts one of 2<sup>63</sup> different streams.
     *
     * @param seed where to start
     * @param stream which stream; its top bit is ignored
     */
    public Pcg32(long seed, long stream) {
        increment = stream << 1 | 1;
        state = (increment + seed) * MULTIPLIER + increment;
    }

    @Override
    public int nextInt() {
        long old = state;
        state = old * MULTIPLIER + increment;
        return Integer.rotateRight((int) ((old ^ (old >>> 18)) >>> 27), (int) (old >>> 59));
    }

    @Override
    public int nextInt(int bound) {
        if (bound <= 0) {
            throw new IllegalArgumentException("bound must be positive, not " + bound);
        }
        return below(bound);
    }

    @Override
    public int nextInt(int origin, int bound) {
        if (origin >= bound) {
            throw new IllegalArgumentException(
                    "origin " + origin + " must be less than bound " + bound);
        }
        return origin + below(bound - origin);
    }

    @Override
    public long nextLong() {
        return (long) nextInt() << 32 | Integer.toUnsignedLong(nextInt());
    }

    @Override
    public boolean nextBoolean() {
        return nextInt() < 0;
    }

    @Override
    public float nextFloat() {
        return Hash.unit(nextInt());
    }

    @Override
    public double nextDouble() {
        return (nextLong() >>> 11) * 0x1p-53;
    }

    /** Rejects the lowest 2^32 mod bound outputs, which would favour small results. */
    private int below(int unsignedBound) {
        int threshold = Integer.remainderUnsigned(-unsignedBound, unsignedBound);
        int bits = nextInt();
        while (Integer.compareUnsigned(bits, threshold) < 0) {
            bits = nextInt();
        }
        return Integer.remainderUnsigned(bits, unsignedBound);
    }
}
