package org.ragnavoxel.liquid.internal;

import org.ragnavoxel.voxel.internal.storage.Bricks;

/**
 * Some of the 16 × 16 voxels in one layer of a column. Each word is a layer of one of its four
 * bricks, with the voxel (x, z) at the bit {@code 8 z + x}. West is -X and north is -Z.
 */
record Mask(long northWest, long northEast, long southWest, long southEast) {
    static final Mask NONE = new Mask(0, 0, 0, 0);
    static final Mask ALL = new Mask(-1, -1, -1, -1);

    private static final long FIRST_X = 0x0101010101010101L;
    private static final long LAST_X = FIRST_X << 7;

    /** Returns the mask of one voxel, by the low four bits of its coordinates. */
    static Mask of(int x, int z) {
        long bit = 1L << (8 * (z & 7) + (x & 7));
        int word = ((x >> 3) & 1) + 2 * ((z >> 3) & 1);
        return new Mask(
                word == 0 ? bit : 0, word == 1 ? bit : 0, word == 2 ? bit : 0, word == 3 ? bit : 0);
    }

    /** Returns the rectangle that has some {@link #bounds}. */
    static Mask within(int bounds) {
        int west = bounds & 15;
        int east = (bounds >> 4) & 15;
        int north = (bounds >> 8) & 15;
        int south = (bounds >> 12) & 15;
        if (west + north == 0 && east + south == 30) {
            return ALL;
        }
        int xs = (2 << east) - (1 << west);
        int zs = (2 << south) - (1 << north);
        long northRows = Long.expand(zs & 0xFF, FIRST_X);
        long southRows = Long.expand((zs >> 8) & 0xFF, FIRST_X);
        return new Mask(
                northRows * (xs & 0xFF),
                northRows * ((xs >> 8) & 0xFF),
                southRows * (xs & 0xFF),
                southRows * ((xs >> 8) & 0xFF));
    }

    /** Returns whether it has a voxel, by the low four bits of its coordinates. */
    boolean has(int x, int z) {
        return ((word(((x >> 3) & 1) + 2 * ((z >> 3) & 1)) >>> (8 * (z & 7) + (x & 7))) & 1) != 0;
    }

    long word(int index) {
        return switch (index) {
            case 0 -> northWest;
            case 1 -> northEast;
            case 2 -> southWest;
            default -> southEast;
        };
    }

    Mask and(Mask other) {
        return new Mask(
                northWest & other.northWest,
                northEast & other.northEast,
                southWest & other.southWest,
                southEast & other.southEast);
    }

    Mask or(Mask other) {
        return new Mask(
                northWest | other.northWest,
                northEast | other.northEast,
                southWest | other.southWest,
                southEast | other.southEast);
    }

    Mask without(Mask other) {
        return new Mask(
                northWest & ~other.northWest,
                northEast & ~other.northEast,
                southWest & ~other.southWest,
                southEast & ~other.southEast);
    }

    boolean isEmpty() {
        return (northWest | northEast | southWest | southEast) == 0;
    }

    boolean meets(Mask other) {
        return !and(other).isEmpty();
    }

    int count() {
        return Long.bitCount(northWest)
                + Long.bitCount(northEast)
                + Long.bitCount(southWest)
                + Long.bitCount(southEast);
    }

    /** Returns its first voxels, up to a number. */
    Mask first(int count) {
        long[] words = new long[4];
        int left = count;
        for (int i = 0; i < words.length; i++) {
            int taken = Math.min(left, Long.bitCount(word(i)));
            words[i] = taken == 0 ? 0 : Long.expand(-1L >>> -taken, word(i));
            left -= taken;
        }
        return new Mask(words[0], words[1], words[2], words[3]);
    }

    /** Returns its first whole squares of an edge, up to a number of voxels. It is made of such. */
    Mask firstSquares(int count, int edge) {
        if (edge == 1) {
            return first(count);
        }
        Mask taken = NONE;
        for (int left = count; left >= edge * edge; left -= edge * edge) {
            int place = without(taken).firstPlace();
            for (int i = 0; i < edge * edge; i++) {
                taken = taken.or(of(place + i % edge, (place >> 4) + i / edge));
            }
        }
        return taken;
    }

    /** Returns the place of its first voxel, as {@code 16 z + x}. */
    int firstPlace() {
        int word = northWest != 0 ? 0 : northEast != 0 ? 1 : southWest != 0 ? 2 : 3;
        int bit = Long.numberOfTrailingZeros(word(word));
        return 16 * (8 * (word >> 1) + (bit >> 3)) + 8 * (word & 1) + (bit & 7);
    }

    /** Returns the voxels that its first one reaches through faces. */
    Mask firstPart() {
        Mask part = equals(ALL) ? this : first(1);
        for (Mask last = NONE; !part.equals(last); part = part.grown().and(this)) {
            last = part;
        }
        return part;
    }

    /** Returns 16 bits for each {@link Side}, from the lowest up: the voxels that lie along it. */
    long edges() {
        long west = Long.compress(northWest, FIRST_X) | (Long.compress(southWest, FIRST_X) << 8);
        long east = Long.compress(northEast, LAST_X) | (Long.compress(southEast, LAST_X) << 8);
        long north = (northWest & 0xFF) | ((northEast & 0xFF) << 8);
        long south = (southWest >>> 56) | ((southEast >>> 56) << 8);
        return west | (east << 16) | (north << 32) | (south << 48);
    }

    /**
     * Returns four bits for each {@link Side}: the X or Z of the voxel that is furthest that way.
     */
    int bounds() {
        int xs =
                Bricks.columns(northWest | southWest)
                        | (Bricks.columns(northEast | southEast) << 8);
        int zs = Bricks.rows(northWest | northEast) | (Bricks.rows(southWest | southEast) << 8);
        return ends(xs) | (ends(zs) << 8);
    }

    private Mask grown() {
        return new Mask(
                grown(northWest) | ((northEast & FIRST_X) << 7) | (southWest << 56),
                grown(northEast) | ((northWest & LAST_X) >>> 7) | (southEast << 56),
                grown(southWest) | ((southEast & FIRST_X) << 7) | (northWest >>> 56),
                grown(southEast) | ((southWest & LAST_X) >>> 7) | (northEast >>> 56));
    }

    private static long grown(long word) {
        return word
                | ((word & ~LAST_X) << 1)
                | ((word & ~FIRST_X) >>> 1)
                | (word << 8)
                | (word >>> 8);
    }

    private static int ends(int bits) {
        return Integer.numberOfTrailingZeros(bits)
                | ((31 - Integer.numberOfLeadingZeros(bits)) << 4);
    }
}
