package org.ragnavoxel.physics.internal.ground;

import static org.ragnavoxel.physics.internal.ground.TileVoxels.BRICKS;
import static org.ragnavoxel.voxel.internal.storage.Bricks.EDGE;

import java.util.Arrays;
import org.ragnavoxel.voxel.internal.storage.Block;

/** The voxels of a tile that lie inside its collider, as one bit each. Immutable. */
final class CollidingVoxels {
    private static final int BLOCKS = BRICKS / EDGE;

    // The numbers of the two masks that all bricks of their kind share.
    private static final char EMPTY = 0;
    private static final char FULL = 1;

    private static final char[] EMPTY_BLOCK = new char[Block.BRICKS];
    private static final char[] FULL_BLOCK = new char[Block.BRICKS];

    static {
        Arrays.fill(FULL_BLOCK, FULL);
    }

    static final CollidingVoxels NONE = new CollidingVoxels();

    /** For each block, the number of each brick's mask. */
    private final char[][] blocks = new char[BLOCKS * BLOCKS * BLOCKS][];

    private final long[] masks;
    private int mixedBlocks;

    private CollidingVoxels() {
        Arrays.fill(blocks, EMPTY_BLOCK);
        masks = new long[EDGE];
    }

    /** Copies the hard voxels of the solid cells. */
    CollidingVoxels(TileVoxels voxels) {
        long[] all = new long[EDGE * (voxels.mixedBricks() + 2)];
        Arrays.fill(all, EDGE * FULL, EDGE * FULL + EDGE, -1);
        int used = FULL + 1;
        char[] numbers = new char[Block.BRICKS];
        for (int block = 0; block < blocks.length; block++) {
            int fromX = EDGE * (block % BLOCKS);
            int fromZ = EDGE * (block / BLOCKS % BLOCKS);
            int fromY = EDGE * (block / BLOCKS / BLOCKS);
            for (int y = fromY; y < fromY + EDGE; y++) {
                for (int z = fromZ; z < fromZ + EDGE; z++) {
                    for (int x = fromX; x < fromX + EDGE; x++) {
                        numbers[Block.brickIndex(x, y, z)] =
                                voxels.isFull(x, y, z)
                                        ? FULL
                                        : voxels.copySolid(x, y, z, all, EDGE * used)
                                                ? (char) used++
                                                : EMPTY;
                    }
                }
            }
            blocks[block] = shared(numbers);
        }
        masks = Arrays.copyOf(all, EDGE * used);
    }

    /** Takes a voxel, of whose coordinates only the low eight bits count. */
    boolean contains(int x, int y, int z) {
        char[] block = blocks[((y >> 6 & 3) * BLOCKS + (z >> 6 & 3)) * BLOCKS + (x >> 6 & 3)];
        long layer = masks[EDGE * block[Block.brickIndex(x >> 3, y >> 3, z >> 3)] + (y & 7)];
        return (layer >>> (EDGE * (z & 7) + (x & 7)) & 1) != 0;
    }

    long bytes() {
        return (long) Long.BYTES * masks.length
                + (long) Character.BYTES * Block.BRICKS * mixedBlocks;
    }

    private char[] shared(char[] numbers) {
        char[] uniform = numbers[0] == FULL ? FULL_BLOCK : EMPTY_BLOCK;
        if (Arrays.equals(numbers, uniform)) {
            return uniform;
        }
        mixedBlocks++;
        return numbers.clone();
    }
}
