package org.ragnavoxel.voxel.internal.fill;

import org.ragnavoxel.voxel.internal.storage.Box;

/** Takes the cells of a shape, and clips them. */
public interface Canvas {
    /** Fills a box of bricks. */
    void fill(Box bricks, int id);

    /** Paints some cells of a brick. It may change the mask. */
    void paint(int x, int y, int z, long[] mask, int id);
}
