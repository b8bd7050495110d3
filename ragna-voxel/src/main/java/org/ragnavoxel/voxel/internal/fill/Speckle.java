package org.ragnavoxel.voxel.internal.fill;

import org.ragnavoxel.core.random.Hash;

/**
 * Decides by its place whether each sample of a shape is kept, and which id it gets.
 *
 * @param keep the share that is kept
 * @param ids the ids to pick among; none leaves the shape's own
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared or hashed.
public record Speckle(double keep, long keepSeed, int[] ids, long idSeed) {
    public static final Speckle NONE = new Speckle(1, 0, new int[0], 0);

    public Speckle thinned(double share, long seed) {
        return new Speckle(share, Hash.mix(seed), ids, idSeed);
    }

    public Speckle mixed(int[] choices, long seed) {
        return new Speckle(keep, keepSeed, choices, Hash.mix(~seed));
    }

    public boolean isPlain() {
        return keep == 1 && ids.length == 0;
    }

    boolean keeps(int x, int y, int z) {
        return hash(keepSeed, x, y, z) < (long) (keep * 0x1p32);
    }

    int idAt(int x, int y, int z) {
        return ids[(int) ((hash(idSeed, x, y, z) * ids.length) >>> 32)];
    }

    /** Returns 32 bits. One round of mixing is enough after three unrelated odd multipliers. */
    private static long hash(long seed, int x, int y, int z) {
        return Hash.mix(
                        seed
                                + x * 0xd1b54a32d192ed03L
                                + y * 0xabc98388fb8fac03L
                                + z * 0x8cb92ba72f3d8dd7L)
                >>> 32;
    }
}
