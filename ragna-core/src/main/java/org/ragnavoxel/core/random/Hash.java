package org.ragnavoxel.core.random;

/**
 * Seeded hashes of integer coordinates, for randomness that depends on a place alone. Every bit of
 * every argument affects every bit of the result, and the values are the same on every machine and
 * in every release. Any thread may call.
 */
public final class Hash {
    private static final long GOLDEN = 0x9e3779b97f4a7c15L;

    private Hash() {}

    /**
     * {@return the hash of one coordinate}
     *
     * @param seed picks one of many unrelated functions
     * @param x the coordinate
     */
    public static int of(long seed, int x) {
        return (int) (mix(mix(seed) + x * GOLDEN) >>> 32);
    }

    /**
     * {@return the hash of two coordinates}
     *
     * @param seed picks one of many unrelated functions
     * @param x the first coordinate
     * @param y the second coordinate
     */
    public static int of(long seed, int x, int y) {
        return (int) (mix(mix(~seed) + pack(x, y) * GOLDEN) >>> 32);
    }

    /**
     * {@return the hash of three coordinates}
     *
     * @param seed picks one of many unrelated functions
     * @param x the first coordinate
     * @param y the second coordinate
     * @param z the third coordinate
     */
    public static int of(long seed, int x, int y, int z) {
        return (int) (mix(mix(mix(seed) + pack(x, y) * GOLDEN) + z * GOLDEN) >>> 32);
    }

    /**
     * Scrambles 64 bits one to one, by a step of SplitMix64. Use it to derive seeds from a seed.
     *
     * @param value the bits
     * @return the scrambled bits
     */
    public static long mix(long value) {
        long z = value + GOLDEN;
        z = (z ^ (z >>> 30)) * 0xbf58476d1ce4e5b9L;
        z = (z ^ (z >>> 27)) * 0x94d049bb133111ebL;
        return z ^ (z >>> 31);
    }

    /**
     * {@return a hash as a number spread evenly over [0, 1)}
     *
     * @param hash a result of this class
     */
    public static float unit(int hash) {
        return (hash >>> 8) * 0x1p-24f;
    }

    private static long pack(int x, int y) {
        return (long) y << 32 | Integer.toUnsignedLong(x);
    }
}
