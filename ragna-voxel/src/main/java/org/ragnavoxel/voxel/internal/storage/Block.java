package org.ragnavoxel.voxel.internal.storage;

import static org.ragnavoxel.voxel.internal.storage.Bricks.EDGE;
import static org.ragnavoxel.voxel.internal.storage.Bricks.MIXED;

import java.util.Arrays;
import java.util.function.IntPredicate;

/**
 * 64³ immutable cells of any level: either one id, or 512 bricks that are each uniform or mixed.
 * The mixed bricks share three arrays, so memory follows the surface and not the volume.
 */
public final class Block {
    public static final int CELLS = 64;
    public static final int BRICKS = 512;

    private static final long[] NO_WORDS = {};
    private static final char[] NO_IDS = {};
    private static final int[] NO_STARTS = {};

    /** A start holds the brick's first plane above this bit, and its first id below it. */
    static final int PLANE_START_SHIFT = 19;

    static final int ID_START_MASK = (1 << PLANE_START_SHIFT) - 1;

    public static final Block AIR = new Block(0);

    private final int uniformId;

    /** A bit for each brick that is mixed. */
    final long[] mixed;

    /** For a uniform brick its id, for a mixed one its place in {@link #starts}. */
    final char[] bricks;

    /** Where each mixed brick begins in the two arrays below, and where the last one ends. */
    final int[] starts;

    final char[] ids;
    private final long[] planes;

    private Block(int id) {
        uniformId = id;
        mixed = NO_WORDS;
        bricks = NO_IDS;
        starts = NO_STARTS;
        ids = NO_IDS;
        planes = NO_WORDS;
    }

    Block(long[] mixed, char[] bricks, int[] starts, char[] ids, long[] planes) {
        uniformId = MIXED;
        this.mixed = mixed;
        this.bricks = bricks;
        this.starts = starts;
        this.ids = ids;
        this.planes = planes;
    }

    public static Block uniform(int id) {
        return id == 0 ? AIR : new Block(id);
    }

    /** Returns a brick's index from its coordinates, of which only the low three bits count. */
    public static int brickIndex(int x, int y, int z) {
        return ((y & 7) << 6) | ((z & 7) << 3) | (x & 7);
    }

    /** Returns the id of every cell, or {@link Bricks#MIXED}. */
    public int uniformId() {
        return uniformId;
    }

    /** Returns the id of every cell in a brick, or {@link Bricks#MIXED}. */
    public int brickId(int brick) {
        if (uniformId != MIXED) {
            return uniformId;
        }
        return ((mixed[brick >> 6] >>> brick) & 1) != 0 ? MIXED : bricks[brick];
    }

    /**
     * Returns the id of every cell in a box of bricks that is not empty, or {@link Bricks#MIXED}.
     */
    public int uniformIdIn(Box part) {
        int id = brickId(brickIndex(part.minX(), part.minY(), part.minZ()));
        for (int y = part.minY(); uniformId == MIXED && y < part.maxY(); y++) {
            for (int z = part.minZ(); z < part.maxZ(); z++) {
                for (int x = part.minX(); x < part.maxX(); x++) {
                    if (id == MIXED || brickId(brickIndex(x, y, z)) != id) {
                        return MIXED;
                    }
                }
            }
        }
        return id;
    }

    /** Returns the id of a cell; only the low six bits of each coordinate count. */
    public int get(int x, int y, int z) {
        int brick = brickIndex(x >> 3, y >> 3, z >> 3);
        int id = brickId(brick);
        if (id != MIXED) {
            return id;
        }
        int bit = ((z & 7) << 3) | (x & 7);
        int at = firstWord(brick) + (y & 7);
        int index = 0;
        for (int p = Bricks.planesFor(idCount(brick)) - 1; p >= 0; p--) {
            index = (index << 1) | ((int) (planes[at + p * EDGE] >>> bit) & 1);
        }
        return id(brick, index);
    }

    /** Returns the mixed bricks in one layer of a mixed block, as a word of a mask. */
    public long mixedBricks(int brickY) {
        return mixed[brickY];
    }

    /**
     * Returns the id of every cell in one layer of a mixed block's bricks, or {@link Bricks#MIXED}.
     */
    public int layerId(int brickY) {
        int first = brickY << 6;
        int last = first + 63;
        boolean uniform =
                mixed[brickY] == 0
                        && Arrays.equals(bricks, first, last, bricks, first + 1, last + 1);
        return uniform ? bricks[first] : MIXED;
    }

    /** Returns those of some bricks in a layer of a mixed block that are uniform with a flag. */
    public long selectUniform(int brickY, long among, int[] flags, int flag) {
        int layerId = layerId(brickY);
        if (layerId != MIXED) {
            return among & everyCellIf(flags[layerId], flag);
        }
        long selected = 0;
        for (long left = among & ~mixed[brickY]; left != 0; left &= left - 1) {
            int id = bricks[(brickY << 6) + Long.numberOfTrailingZeros(left)];
            selected |= Long.lowestOneBit(left) & everyCellIf(flags[id], flag);
        }
        return selected;
    }

    /** Returns the length of all the mixed bricks' lists of ids together. */
    public int listedIds() {
        return ids.length;
    }

    /** Returns an id from the mixed bricks' lists, in which it may stand many times. */
    public int listedId(int index) {
        return ids[index];
    }

    /** Returns where a mixed brick's list begins, as an index for {@link #listedId}. */
    public int firstListed(int brick) {
        return starts[bricks[brick]] & ID_START_MASK;
    }

    /** Returns the planes of all the mixed bricks, which the caller must not change. */
    public long[] planes() {
        return planes;
    }

    /** Returns how many ids a mixed brick holds. */
    public int idCount(int brick) {
        int slot = bricks[brick];
        return (starts[slot + 1] - starts[slot]) & ID_START_MASK;
    }

    /** Returns one of a mixed brick's ids. */
    public int id(int brick, int index) {
        return ids[firstListed(brick) + index];
    }

    /** Returns the flags that any of a mixed brick's ids has, given a set of them for each id. */
    public int anyFlags(int brick, int[] flags) {
        int any = 0;
        for (int i = firstListed(brick), end = i + idCount(brick); i < end; i++) {
            any |= flags[ids[i]];
        }
        return any;
    }

    /**
     * Writes the mask of a brick's cells whose id has a flag.
     *
     * @param flags a set of flags for each id
     * @param flag the number of the bit to test in them
     */
    public void select(int brick, int[] flags, int flag, long[] out, int at) {
        int id = brickId(brick);
        if (id != MIXED) {
            long all = everyCellIf(flags[id], flag);
            for (int y = 0; y < EDGE; y++) {
                out[at + y] = all;
            }
            return;
        }
        int count = idCount(brick);
        int firstId = firstListed(brick);
        int word = firstWord(brick);
        long in0 = everyCellIf(flags[ids[firstId]], flag);
        long in1 = everyCellIf(flags[ids[firstId + 1]], flag);
        if (count == 2) {
            for (int y = 0; y < EDGE; y++) {
                out[at + y] = choose(planes[word + y], in0, in1);
            }
        } else if (count <= 4) {
            long in2 = everyCellIf(flags[ids[firstId + 2]], flag);
            long in3 = everyCellIf(flags[ids[firstId + count - 1]], flag);
            for (int y = 0; y < EDGE; y++) {
                long low = planes[word + y];
                out[at + y] =
                        choose(
                                planes[word + EDGE + y],
                                choose(low, in0, in1),
                                choose(low, in2, in3));
            }
        } else {
            selectAmongMany(brick, flags, flag, out, at);
        }
    }

    /** Writes the mask of the cells of a mixed brick whose id passes a test. */
    public void select(int brick, IntPredicate wanted, long[] out) {
        int count = idCount(brick);
        int firstId = firstListed(brick);
        int word = firstWord(brick);
        if (count <= 4) {
            long in0 = wanted.test(ids[firstId]) ? -1 : 0;
            long in1 = wanted.test(ids[firstId + 1]) ? -1 : 0;
            long in2 = count > 2 && wanted.test(ids[firstId + 2]) ? -1 : 0;
            long in3 = count > 3 && wanted.test(ids[firstId + 3]) ? -1 : 0;
            for (int y = 0; y < EDGE; y++) {
                long low = planes[word + y];
                long high = count > 2 ? planes[word + EDGE + y] : 0;
                out[y] = choose(high, choose(low, in0, in1), choose(low, in2, in3));
            }
            return;
        }
        int planeCount = Bricks.planesFor(count);
        Arrays.fill(out, 0, EDGE, 0);
        for (int index = 0; index < count; index++) {
            if (wanted.test(ids[firstId + index])) {
                for (int y = 0; y < EDGE; y++) {
                    out[y] |= Bricks.cellsWithIndex(planes, word + y, planeCount, index);
                }
            }
        }
    }

    private void selectAmongMany(int brick, int[] flags, int flag, long[] out, int at) {
        int count = idCount(brick);
        int planeCount = Bricks.planesFor(count);
        int word = firstWord(brick);
        int flagged = 0;
        for (int index = 0; index < count; index++) {
            flagged += (flags[id(brick, index)] >> flag) & 1;
        }
        // Picks out whichever ids are fewer, those with the flag or those without.
        long most = 2 * flagged > count ? -1 : 0;
        Arrays.fill(out, at, at + EDGE, most);
        for (int index = 0; index < count; index++) {
            if (everyCellIf(flags[id(brick, index)], flag) != most) {
                for (int y = 0; y < EDGE; y++) {
                    out[at + y] ^= Bricks.cellsWithIndex(planes, word + y, planeCount, index);
                }
            }
        }
    }

    /** Copies the planes of a mixed brick to the start of {@code out}. */
    void copyPlanes(int brick, long[] out) {
        int words = Bricks.planesFor(idCount(brick)) * EDGE;
        System.arraycopy(planes, firstWord(brick), out, 0, words);
    }

    /** Returns the size of the block's arrays. */
    public long bytes() {
        return 8L * (mixed.length + planes.length)
                + 2L * (bricks.length + ids.length)
                + 4L * starts.length;
    }

    /** Returns where a mixed brick begins in {@link #planes()}. */
    public int firstWord(int brick) {
        return (starts[bricks[brick]] >>> PLANE_START_SHIFT) * EDGE;
    }

    private static long everyCellIf(int flags, int flag) {
        return -((flags >> flag) & 1);
    }

    private static long choose(long which, long ifClear, long ifSet) {
        return ifClear ^ (which & (ifClear ^ ifSet));
    }
}
