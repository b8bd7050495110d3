package org.ragnavoxel.voxel.internal.fill;

import static org.ragnavoxel.voxel.internal.storage.Bricks.EDGE;

import java.util.Arrays;

/** Collects cells of one brick by id, so that each id is painted once. */
final class IdMasks {
    private final long[] mask = new long[EDGE];
    private int[] ids = new int[4];
    private long[] masks = new long[4 * EDGE];
    private int count;
    private int last;

    void add(int layer, long cells, int id) {
        if (last >= count || ids[last] != id) {
            last = list(id);
        }
        masks[last * EDGE + layer] |= cells;
    }

    /** Paints what was added, and starts afresh. */
    void paint(Canvas canvas, int x, int y, int z) {
        for (int index = 0; index < count; index++) {
            System.arraycopy(masks, index * EDGE, mask, 0, EDGE);
            canvas.paint(x, y, z, mask, ids[index]);
        }
        Arrays.fill(masks, 0, count * EDGE, 0);
        count = 0;
    }

    private int list(int id) {
        for (int index = 0; index < count; index++) {
            if (ids[index] == id) {
                return index;
            }
        }
        if (count == ids.length) {
            ids = Arrays.copyOf(ids, 2 * count);
            masks = Arrays.copyOf(masks, 2 * count * EDGE);
        }
        ids[count] = id;
        return count++;
    }
}
