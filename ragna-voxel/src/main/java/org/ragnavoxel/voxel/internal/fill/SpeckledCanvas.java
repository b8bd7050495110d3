package org.ragnavoxel.voxel.internal.fill;

import static org.ragnavoxel.voxel.internal.storage.Bricks.EDGE;

import java.util.Arrays;
import org.ragnavoxel.voxel.internal.storage.Box;

/**
 * Thins out and mixes the cells on their way to another canvas. A cell that holds many samples
 * follows the first that is kept, from the top down.
 */
public final class SpeckledCanvas implements Canvas {
    private static final int DROPPED = -1;

    /** A cell that holds more samples than this is judged by so many. */
    private static final int MOST_SAMPLES = 4096;

    // The number of a sample has three bits for each level: X, then Z, then Y from the top down.
    private static final int X_BITS = 0b001_001_001_001;
    private static final int Z_BITS = X_BITS << 1;
    private static final int Y_BITS = X_BITS << 2;

    private final Canvas canvas;
    private final Speckle speckle;
    private final boolean needsAll;
    private final int levels;
    private final int samples;
    private final IdMasks masks = new IdMasks();
    private final long[] whole = new long[EDGE];

    public SpeckledCanvas(Canvas canvas, Speckle speckle, Sampling sampling) {
        this.canvas = canvas;
        this.speckle = speckle;
        needsAll = sampling.needsAll();
        levels = sampling.level() - sampling.sampleLevel();
        samples = speckle.keep() == 1 ? 1 : (int) Math.min(MOST_SAMPLES, 1L << (3 * levels));
    }

    @Override
    public void fill(Box bricks, int id) {
        bricks.forEach(
                (x, y, z) -> {
                    Arrays.fill(whole, -1L);
                    paint(x, y, z, whole, id);
                });
    }

    @Override
    public void paint(int x, int y, int z, long[] mask, int id) {
        if (levels == 0 && speckle.ids().length == 0) {
            thin(x << 3, y << 3, z << 3, mask);
            canvas.paint(x, y, z, mask, id);
            return;
        }
        for (int layer = 0; layer < EDGE; layer++) {
            for (long left = mask[layer]; left != 0; left &= left - 1) {
                int bit = Long.numberOfTrailingZeros(left);
                int chosen =
                        idOf((x << 3) + (bit & 7), (y << 3) + layer, (z << 3) + (bit >> 3), id);
                if (chosen != DROPPED) {
                    masks.add(layer, 1L << bit, chosen);
                }
            }
        }
        masks.paint(canvas, x, y, z);
    }

    private void thin(int x, int y, int z, long[] mask) {
        for (int layer = 0; layer < EDGE; layer++) {
            long kept = 0;
            for (long left = mask[layer]; left != 0; left &= left - 1) {
                int bit = Long.numberOfTrailingZeros(left);
                kept |= (speckle.keeps(x + (bit & 7), y + layer, z + (bit >> 3)) ? 1L : 0L) << bit;
            }
            mask[layer] = kept;
        }
    }

    private int idOf(int cellX, int cellY, int cellZ, int id) {
        int chosen = DROPPED;
        for (int sample = 0; sample < samples; sample++) {
            int x = (cellX << levels) + Integer.compress(sample, X_BITS);
            int y = ((cellY + 1) << levels) - 1 - Integer.compress(sample, Y_BITS);
            int z = (cellZ << levels) + Integer.compress(sample, Z_BITS);
            if (!speckle.keeps(x, y, z)) {
                if (needsAll) {
                    return DROPPED;
                }
            } else if (chosen == DROPPED) {
                chosen = speckle.ids().length == 0 ? id : speckle.idAt(x, y, z);
                if (!needsAll) {
                    break;
                }
            }
        }
        return chosen;
    }
}
