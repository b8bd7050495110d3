package org.ragnavoxel.physics.internal.ground;

import static org.ragnavoxel.voxel.internal.storage.Bricks.EDGE;

import java.util.Arrays;
import java.util.BitSet;
import org.ragnavoxel.physics.internal.CellMasks;
import org.ragnavoxel.voxel.internal.storage.Box;
import org.ragnavoxel.voxel.internal.storage.Bricks;

/**
 * The hard voxels of a tile and its rim, and the cells of 4³ voxels that they make solid.
 * Coordinates count from the tile's corner. One worker fills it again for each tile.
 */
final class TileVoxels {
    /**
     * Stands for all the voxels that a mesh was made from.
     *
     * @param outerBricks those that were read beyond the first brick of the rim
     */
    @SuppressWarnings("ArrayRecordComponent") // Never compared or hashed.
    record Fingerprint(long hash, int[] outerBricks) {}

    static final int CELL = 4;
    static final int BRICKS = 32;

    /** The rim is wide enough sideways to find the next step of a gentle slope. */
    static final Box WITH_RIM = new Box(-4, -1, -4, BRICKS + 4, BRICKS + 1, BRICKS + 4);

    /** This many of its 64 voxels make a cell solid, whatever their form. */
    private static final int BULK = 16;

    /** This many make it solid if they are part of a sheet, which a stalk is not. */
    private static final int SLIVER = 5;

    private static final int EMPTY = 0;
    private static final int FULL = EDGE;
    private static final int WIDE = BRICKS + 8;
    static final long FIRST_CELL = Bricks.rectangle(0, 0, CELL, CELL);

    /** For each brick, where its mask begins in {@link #words}. */
    private final int[] starts = new int[WITH_RIM.count()];

    /** For each brick, bit {@code 4 * y + 2 * z + x} says that a cell is solid. */
    private final byte[] cells = new byte[WITH_RIM.count()];

    /** The bricks beyond the first of the rim that have been read. */
    private final BitSet outerRead = new BitSet(WITH_RIM.count());

    private final long[] mask = new long[EDGE];
    private long[] words = new long[1 << 15];
    private int used;

    TileVoxels() {
        Arrays.fill(words, FULL, FULL + EDGE, -1);
    }

    void clear() {
        Arrays.fill(starts, EMPTY);
        Arrays.fill(cells, (byte) 0);
        outerRead.clear();
        used = FULL + EDGE;
    }

    void fillBrick(int x, int y, int z) {
        starts[index(x, y, z)] = FULL;
        cells[index(x, y, z)] = -1;
    }

    /** Fills so many bricks along X. */
    void fillBricks(int x, int y, int z, int count) {
        for (int at = index(x, y, z), end = at + count; at < end; at++) {
            starts[at] = FULL;
            cells[at] = -1;
        }
    }

    /** Returns whether the brick has any hard voxel. */
    boolean setBrick(int x, int y, int z, long[] hard) {
        int count = CellMasks.count(hard);
        if (count == EDGE * Long.SIZE) {
            fillBrick(x, y, z);
        } else if (count > 0) {
            if (used == words.length) {
                words = Arrays.copyOf(words, 2 * used);
            }
            System.arraycopy(hard, 0, words, used, EDGE);
            starts[index(x, y, z)] = used;
            used += EDGE;
        }
        return count > 0;
    }

    /** Decides which cells are solid, in the tile and one around it, once all bricks are set. */
    void findSolidCells() {
        for (int y = -1; y <= BRICKS; y++) {
            for (int z = -1; z <= BRICKS; z++) {
                for (int x = -1; x <= BRICKS; x++) {
                    if (starts[index(x, y, z)] > FULL) {
                        cells[index(x, y, z)] = solidCellsOf(x, y, z);
                    }
                }
            }
        }
    }

    /** Returns whether each layer of voxels is all hard or all open, also in the rim. */
    boolean isLevel() {
        for (int first = 0; first < starts.length; first += WIDE * WIDE) {
            int model = starts[first];
            for (int y = 0; y < EDGE; y++) {
                if (words[model + y] != 0 && words[model + y] != -1) {
                    return false;
                }
            }
            for (int i = first; i < first + WIDE * WIDE; i++) {
                int at = starts[i];
                if (at != model
                        && !Arrays.equals(words, at, at + EDGE, words, model, model + EDGE)) {
                    return false;
                }
            }
        }
        return true;
    }

    /** Returns the lowest brick of a column that is not full, with the rim. */
    int fullUpTo(int x, int z) {
        int y = -1;
        while (y <= BRICKS && starts[index(x, y, z)] == FULL) {
            y++;
        }
        return y;
    }

    /** Returns the brick above the highest of a column that is not empty. */
    int emptyFrom(int x, int z) {
        int y = BRICKS;
        while (y >= -1 && starts[index(x, y, z)] == EMPTY) {
            y--;
        }
        return y + 1;
    }

    /** Returns the solid cells at a corner of cells, as bit {@code x + 2 * y + 4 * z}. */
    int solidAround(int x, int y, int z) {
        return pairAt(x, y - 1, z - 1)
                | pairAt(x, y, z - 1) << 2
                | pairAt(x, y - 1, z) << 4
                | pairAt(x, y, z) << 6;
    }

    /** Returns whether the cell before one along X is solid, and in bit 1 whether that one is. */
    private int pairAt(int x, int y, int z) {
        int at = index(x >> 1, y >> 1, z >> 1);
        int row = 4 * (y & 1) + 2 * (z & 1);
        int four = (cells[at - 1] >> row & 3) | (cells[at] >> row & 3) << 2;
        return four >> (1 + (x & 1)) & 3;
    }

    /**
     * Returns the faces of a brick's solid cells that lie beside open ones. Each of the six ways of
     * facing has a byte, as in {@link #cells}.
     */
    long openFaces(int x, int y, int z) {
        int at = index(x, y, z);
        int own = cells[at] & 0xFF;
        return own == 0
                ? 0
                : openFaces(own, at, 1, 1, 0x55)
                        | openFaces(own, at, WIDE * WIDE, 4, 0x0F) << 16
                        | openFaces(own, at, WIDE, 2, 0x33) << 32;
    }

    /** Returns the two bytes of one axis, on which {@code near} has the first four cells. */
    private long openFaces(int own, int at, int toBrick, int toCell, int near) {
        int ahead = (own >> toCell & near) | (cells[at + toBrick] & near) << toCell;
        int behind = (own & near) << toCell | (cells[at - toBrick] >> toCell & near);
        return (own & ~ahead) | (own & ~behind) << 8;
    }

    boolean isHard(int x, int y, int z) {
        return ((layer(x >> 3, y, z >> 3) >>> (EDGE * (z & 7) + (x & 7))) & 1) != 0;
    }

    /** Returns the word that a column of bricks has at the height of a voxel. */
    long layer(int brickX, int y, int brickZ) {
        int at = index(brickX, y >> 3, brickZ);
        if (Math.min(brickX, brickZ) < -1 || Math.max(brickX, brickZ) > BRICKS) {
            outerRead.set(at);
        }
        return words[starts[at] + (y & 7)];
    }

    /** Sums up what has been read so far. Only {@link #layer} reads far into the rim. */
    Fingerprint fingerprint() {
        int[] outer = outerRead.stream().toArray();
        return new Fingerprint(hashWith(outer), outer);
    }

    /** Returns whether these voxels would give the mesh that those of a fingerprint gave. */
    boolean matches(Fingerprint earlier) {
        return hashWith(earlier.outerBricks) == earlier.hash;
    }

    private long hashWith(int[] outerBricks) {
        long hash = isLevel() ? 1 : 0;
        int last = EMPTY;
        for (int y = -1; y <= BRICKS; y++) {
            for (int z = -1; z <= BRICKS; z++) {
                for (int at = index(-1, y, z), end = at + BRICKS + 2; at < end; at++) {
                    // Of a run of full or empty bricks, only the first counts.
                    if (starts[at] != last) {
                        last = starts[at];
                        hash = withBrick(hash, at);
                    }
                }
            }
        }
        for (int at : outerBricks) {
            hash = withBrick(hash, at);
        }
        return hash;
    }

    private long withBrick(long before, int at) {
        long hash = TileCache.mix(before, at);
        for (int y = 0; y < EDGE; y++) {
            hash = TileCache.mix(hash, words[starts[at] + y]);
        }
        return hash;
    }

    /** Writes the 8 by 8 voxels around an X and Z, for so many layers from a Y upwards. */
    void around(int x, int y, int z, int layers, long[] out, int at) {
        int shiftX = (x - CELL) & 7;
        int shiftZ = EDGE * ((z - CELL) & 7);
        long lowX = CellMasks.FIRST_X * (0xFF >> shiftX);
        for (int from = y; from < y + layers; ) {
            int brick = index((x - CELL) >> 3, from >> 3, (z - CELL) >> 3);
            int nearLeft = starts[brick];
            int nearRight = starts[brick + 1];
            int farLeft = starts[brick + WIDE];
            int farRight = starts[brick + WIDE + 1];
            do {
                int layer = from & 7;
                // Two shifts make one of 64 bits, which Java would take for none.
                long left =
                        words[nearLeft + layer] >>> shiftZ | words[farLeft + layer] << 1 << ~shiftZ;
                long right =
                        words[nearRight + layer] >>> shiftZ
                                | words[farRight + layer] << 1 << ~shiftZ;
                out[at + from - y] = (left >>> shiftX & lowX) | (right << (EDGE - shiftX) & ~lowX);
                from++;
            } while ((from & 7) != 0 && from < y + layers);
        }
    }

    int mixedBricks() {
        return used / EDGE;
    }

    boolean isFull(int x, int y, int z) {
        return starts[index(x, y, z)] == FULL;
    }

    /** Writes the hard voxels in the solid cells of a brick, unless it has no such cell. */
    boolean copySolid(int x, int y, int z, long[] out, int to) {
        int at = index(x, y, z);
        if (cells[at] == 0) {
            return false;
        }
        voxelsOfCells(cells[at], mask);
        for (int i = 0; i < EDGE; i++) {
            out[to + i] = mask[i] & words[starts[at] + i];
        }
        return true;
    }

    /** Writes the mask of a brick in which some cells are full, given as in {@link #cells}. */
    static void voxelsOfCells(int solid, long[] out) {
        for (int half = 0; half < 2; half++) {
            long word = 0;
            for (int cell = 0; cell < 4; cell++) {
                word |=
                        ((solid >> (4 * half + cell)) & 1)
                                * (FIRST_CELL << shiftOf(cell, cell >> 1));
            }
            Arrays.fill(out, CELL * half, CELL * half + CELL, word);
        }
    }

    private byte solidCellsOf(int brickX, int brickY, int brickZ) {
        int at = starts[index(brickX, brickY, brickZ)];
        int solid = 0;
        int slivers = 0;
        for (int cell = 0; cell < 8; cell++) {
            int count = Long.bitCount(voxelsAt(at + CELL * (cell >> 2), shiftOf(cell, cell >> 1)));
            solid |= (BULK - 1 - count) >>> 31 << cell;
            slivers |= (SLIVER - 1 - count) >>> 31 << cell;
        }
        for (slivers &= ~solid; slivers != 0; slivers &= slivers - 1) {
            int cell = Integer.numberOfTrailingZeros(slivers);
            int x = 2 * brickX + (cell & 1);
            int y = 2 * brickY + (cell >> 2);
            int z = 2 * brickZ + ((cell >> 1) & 1);
            boolean needed =
                    Math.min(x, Math.min(y, z)) >= -1 && Math.max(x, Math.max(y, z)) <= 2 * BRICKS;
            if (needed && isSheet(x, y, z)) {
                solid |= 1 << cell;
            }
        }
        return (byte) solid;
    }

    /** Returns whether a cell and its two neighbours block nearly every line along some axis. */
    private boolean isSheet(int x, int y, int z) {
        long own = voxelsOf(x, y, z);
        long alongX = own | voxelsOf(x - 1, y, z) | voxelsOf(x + 1, y, z);
        long alongY = own | voxelsOf(x, y - 1, z) | voxelsOf(x, y + 1, z);
        long alongZ = own | voxelsOf(x, y, z - 1) | voxelsOf(x, y, z + 1);
        return blocks(alongY, 4, 32, FIRST_CELL)
                || blocks(alongX, 1, 2, 0x1111111111111111L)
                || blocks(alongZ, 8, 16, 0x000000FF000000FFL);
    }

    /** Folds four layers of voxels into the first, and returns whether 12 of its 16 are hard. */
    private static boolean blocks(long voxels, int toSecond, int toThird, long firstLayer) {
        long pairs = voxels | voxels >>> toSecond;
        return Long.bitCount((pairs | pairs >>> toThird) & firstLayer) >= 12;
    }

    /** Returns a cell's voxels, as bit {@code x + 4 * (y & 1) + 8 * z + 32 * (y >> 1)}. */
    private long voxelsOf(int x, int y, int z) {
        return voxelsAt(starts[index(x >> 1, y >> 1, z >> 1)] + CELL * (y & 1), shiftOf(x, z));
    }

    private long voxelsAt(int at, int shift) {
        return (words[at] >>> shift & FIRST_CELL)
                | (words[at + 1] >>> shift & FIRST_CELL) << 4
                | (words[at + 2] >>> shift & FIRST_CELL) << 32
                | (words[at + 3] >>> shift & FIRST_CELL) << 36;
    }

    static int shiftOf(int cellX, int cellZ) {
        return CELL * (cellX & 1) + EDGE * CELL * (cellZ & 1);
    }

    private static int index(int x, int y, int z) {
        return ((y + 1) * WIDE + z + 4) * WIDE + x + 4;
    }
}
