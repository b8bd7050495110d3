package org.ragnavoxel.voxel.internal.fill;

import static org.ragnavoxel.voxel.internal.storage.Bricks.EDGE;

import org.ragnavoxel.voxel.internal.storage.Box;

/** Takes cells of a coarse level, and paints each as a cube of a finer level's cells. */
public final class Magnifier implements Canvas {
    private static final long EVEN_BITS = 0x0055005500550055L;
    private static final long QUADRANT = 0x0F0F0F0FL;

    private final Canvas finer;
    private final int levels;
    private final long[] octant = new long[EDGE];

    private Magnifier(Canvas finer, int levels) {
        this.finer = finer;
        this.levels = levels;
    }

    /** Returns a canvas some levels coarser than another. */
    public static Canvas over(Canvas canvas, int levels) {
        if (levels <= 0) {
            return canvas;
        }
        return levels == 2 ? over(over(canvas, 1), 1) : new Magnifier(canvas, levels);
    }

    @Override
    public void fill(Box bricks, int id) {
        finer.fill(bricks.scaled(1 << levels), id);
    }

    @Override
    public void paint(int x, int y, int z, long[] mask, int id) {
        if (levels == 1) {
            paintOctants(x, y, z, mask, id);
        } else {
            fillRuns(x << 3, y << 3, z << 3, mask, id);
        }
    }

    private void paintOctants(int x, int y, int z, long[] mask, int id) {
        for (int o = 0; o < 8; o++) {
            int upperX = o & 1;
            int upperY = (o >> 1) & 1;
            int upperZ = o >> 2;
            long any = 0;
            for (int layer = 0; layer < EDGE / 2; layer++) {
                long quarter = mask[4 * upperY + layer] >>> (4 * upperX + 4 * EDGE * upperZ);
                long doubled = Long.expand(Long.compress(quarter, QUADRANT), EVEN_BITS) * 0x0303;
                octant[2 * layer] = doubled;
                octant[2 * layer + 1] = doubled;
                any |= doubled;
            }
            if (any != 0) {
                finer.paint(2 * x + upperX, 2 * y + upperY, 2 * z + upperZ, octant, id);
            }
        }
    }

    /** Each cell is a brick or more, so a run of cells is a box of bricks. */
    private void fillRuns(int x, int y, int z, long[] mask, int id) {
        int bricks = 1 << (levels - 3);
        for (int layer = 0; layer < EDGE; layer++) {
            long left = mask[layer];
            while (left != 0) {
                int bit = Long.numberOfTrailingZeros(left);
                int length =
                        Math.min(Long.numberOfTrailingZeros(~(left >>> bit)), EDGE - (bit & 7));
                left &= ~(((1L << length) - 1) << bit);
                int runX = x + (bit & 7);
                int runZ = z + (bit >> 3);
                finer.fill(
                        new Box(runX, y + layer, runZ, runX + length, y + layer + 1, runZ + 1)
                                .scaled(bricks),
                        id);
            }
        }
    }
}
