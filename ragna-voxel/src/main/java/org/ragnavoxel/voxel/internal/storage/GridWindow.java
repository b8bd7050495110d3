package org.ragnavoxel.voxel.internal.storage;

import static org.ragnavoxel.voxel.internal.storage.Block.BRICKS;
import static org.ragnavoxel.voxel.internal.storage.Bricks.EDGE;
import static org.ragnavoxel.voxel.internal.storage.Bricks.LANES;
import static org.ragnavoxel.voxel.internal.storage.Bricks.MIXED;
import static org.ragnavoxel.voxel.internal.storage.Bricks.WORDS_A_LAYER;

import java.util.Arrays;

/**
 * Keeps the bricks of a grid that were last asked for as plain ids, with air all around the grid.
 * The window is a block that wraps around on each axis. For one thread at a time.
 */
public final class GridWindow {

    private final Grid grid;

    // For each brick of the window: its block in the grid, where its ids are, and its own room.
    private final int[] keys = new int[BRICKS];
    private final int[] starts = new int[BRICKS];
    private final int[] rooms = new int[BRICKS];

    /** The ids of brick after brick. The first is all air. */
    private char[] ids = new char[16 * BRICKS];

    private int length = BRICKS;

    /** A brick's indices, as {@linkplain Bricks#WORDS_A_LAYER lanes}. */
    private final long[] indices = new long[EDGE * WORDS_A_LAYER];

    public GridWindow(Grid grid) {
        this.grid = grid;
        Arrays.fill(keys, -1);
    }

    /** Returns where a cell is; only the low six bits of each coordinate count. */
    public static int placeOf(int x, int y, int z) {
        return (Block.brickIndex(x >> 3, y >> 3, z >> 3) << 9) | Block.brickIndex(x, y, z);
    }

    /** Brings in a box of cells, or returns false if it is larger than the window. */
    public boolean load(Box cells) {
        Box bricks = cells.touched(3);
        if (bricks.maxX() - bricks.minX() > EDGE
                || bricks.maxY() - bricks.minY() > EDGE
                || bricks.maxZ() - bricks.minZ() > EDGE) {
            return false;
        }
        Box all = grid.bricks();
        for (int y = bricks.minY(); y < bricks.maxY(); y++) {
            for (int z = bricks.minZ(); z < bricks.maxZ(); z++) {
                for (int x = bricks.minX(); x < bricks.maxX(); x++) {
                    int brick = Block.brickIndex(x, y, z);
                    int key = all.contains(x, y, z) ? grid.placeOf(x >> 3, y >> 3, z >> 3) : -1;
                    if (keys[brick] != key) {
                        keys[brick] = key;
                        unpack(key < 0 ? Block.AIR : grid.blockAt(key), brick);
                    }
                }
            }
        }
        return true;
    }

    /** Returns the id at a place in the box that was last loaded. */
    public int idAt(int place) {
        return ids[starts[place >>> 9] + (place & (BRICKS - 1))];
    }

    private void unpack(Block block, int brick) {
        int id = block.brickId(brick);
        if (id == 0) {
            starts[brick] = 0;
            return;
        }
        if (rooms[brick] == 0) {
            ids = length < ids.length ? ids : Arrays.copyOf(ids, 3 * length);
            rooms[brick] = length;
            length += BRICKS;
        }
        int start = rooms[brick];
        starts[brick] = start;
        if (id != MIXED) {
            Arrays.fill(ids, start, start + BRICKS, (char) id);
            return;
        }
        long[] planes = block.planes();
        int word = block.firstWord(brick);
        Arrays.fill(indices, 0);
        for (int p = Bricks.planesFor(block.idCount(brick)) - 1; p >= 0; p--) {
            for (int y = 0; y < EDGE; y++) {
                addPlane(planes[word + p * EDGE + y], y * WORDS_A_LAYER);
            }
        }
        lookUp(block.ids, block.firstListed(brick), start);
    }

    private void addPlane(long plane, int first) {
        for (int k = 0; k < WORDS_A_LAYER; k++) {
            indices[first + k] = 2 * indices[first + k] + ((plane >>> k) & LANES);
        }
    }

    private void lookUp(char[] listed, int first, int start) {
        for (int y = 0; y < EDGE; y++) {
            int at = start + y * Long.SIZE;
            for (int k = 0; k < WORDS_A_LAYER; k++) {
                long four = indices[y * WORDS_A_LAYER + k];
                ids[at + k] = listed[first + (char) four];
                ids[at + k + 16] = listed[first + (char) (four >>> 16)];
                ids[at + k + 32] = listed[first + (char) (four >>> 32)];
                ids[at + k + 48] = listed[first + (char) (four >>> 48)];
            }
        }
    }
}
