package org.ragnavoxel.voxel.internal.fill;

import static org.ragnavoxel.voxel.internal.storage.Bricks.EDGE;

import java.util.Arrays;

/** Collects cells of one brick by id, so that each id is painted once. */
public final class IdMasks {
    private final long[] mask = new long[EDGE];
    private int[] ids = new int[4];
    private long[] masks = new long[4 * EDGE];
    private int count;

    /** For each id, its index in the list plus one, or 0. */
    private char[] numbers = new char[256];

    void add(int layer, long cells, int id) {
        int number = id < numbers.length ? numbers[id] : 0;
        if (number == 0) {
            number = list(id);
        }
        masks[(number - 1) * EDGE + layer] |= cells;
    }

    /** Adds a brick's cells, given with Y running fastest and Z slowest. It may leave out air. */
    public void addBrick(int[] cells) {
        for (int column = 0; column < Long.SIZE; column++) {
            int any = 0;
            for (int layer = 0; layer < EDGE; layer++) {
                any |= cells[EDGE * column + layer];
            }
            for (int layer = 0; any != 0 && layer < EDGE; layer++) {
                add(layer, 1L << column, cells[EDGE * column + layer]);
            }
        }
    }

    /** Paints what was added, and starts afresh. */
    public void paint(Canvas canvas, int x, int y, int z) {
        for (int index = 0; index < count; index++) {
            System.arraycopy(masks, index * EDGE, mask, 0, EDGE);
            canvas.paint(x, y, z, mask, ids[index]);
            numbers[ids[index]] = 0;
        }
        Arrays.fill(masks, 0, count * EDGE, 0);
        count = 0;
    }

    private int list(int id) {
        if (id >= numbers.length) {
            numbers = Arrays.copyOf(numbers, 2 * id);
        }
        if (count == ids.length) {
            ids = Arrays.copyOf(ids, 2 * count);
            masks = Arrays.copyOf(masks, 2 * count * EDGE);
        }
        ids[count++] = id;
        numbers[id] = (char) count;
        return count;
    }
}
