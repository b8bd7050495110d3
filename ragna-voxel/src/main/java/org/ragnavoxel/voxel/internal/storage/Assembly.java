package org.ragnavoxel.voxel.internal.storage;

import static org.ragnavoxel.voxel.internal.storage.Block.BRICKS;

/** Puts blocks and grids together from finished parts, for a decoder that has checked them. */
public final class Assembly {
    private Assembly() {}

    /**
     * Makes a block, which takes over {@code planes}.
     *
     * @param counts how many ids each brick holds, in the order of {@link Block#brickIndex}
     * @param ids those ids, brick after brick
     * @param planes the planes of the mixed bricks, brick after brick
     */
    public static Block block(char[] counts, char[] ids, long[] planes) {
        int mixedCount = 0;
        for (int brick = 0; brick < BRICKS; brick++) {
            mixedCount += counts[brick] > 1 ? 1 : 0;
        }
        long[] mixed = new long[BRICKS / Long.SIZE];
        char[] bricks = new char[BRICKS];
        int[] starts = new int[mixedCount + 1];
        char[] listed = new char[ids.length - (BRICKS - mixedCount)];
        int slot = 0;
        int nextId = 0;
        int listedCount = 0;
        int planeCount = 0;
        int differences = 0;
        for (int brick = 0; brick < BRICKS; brick++) {
            int count = counts[brick];
            if (count == 1) {
                bricks[brick] = ids[nextId++];
                differences |= bricks[brick] ^ ids[0];
                continue;
            }
            for (int index = 0; index < count; index++) {
                listed[listedCount++] = ids[nextId++];
            }
            planeCount += Bricks.planesFor(count);
            mixed[brick >> 6] |= 1L << brick;
            bricks[brick] = (char) slot;
            starts[++slot] = (planeCount << Block.PLANE_START_SHIFT) | listedCount;
        }
        return mixedCount == 0 && differences == 0
                ? Block.uniform(ids[0])
                : new Block(mixed, bricks, starts, listed, planes);
    }

    /** Makes a grid of the blocks that a box of bricks touches, in the order of their own box. */
    public static Grid grid(Box bricks, Block[] blocks) {
        return new Grid(bricks, blocks);
    }
}
