package org.ragnavoxel.voxel.internal.mesh;

import static org.ragnavoxel.voxel.internal.mesh.Rows.CELLS;
import static org.ragnavoxel.voxel.internal.storage.Bricks.EDGE;
import static org.ragnavoxel.voxel.internal.storage.Bricks.MIXED;

import org.ragnavoxel.voxel.Palette;
import org.ragnavoxel.voxel.internal.storage.Block;

/**
 * The ids of the section in hand, the layers that they are in, and the flags to unpack them by.
 *
 * <p>Each opaque id gets a <em>code</em>. Its lowest two bits count from 1 to 3, and the others
 * count the rounds of that. Two bits thus tell both which cells are opaque and, in most sections,
 * what they are.
 */
final class SectionIds {
    /** The ids that the lowest two bits of a code tell apart. */
    static final int CODES = 3;

    // The flags of an id. HIDES is set for opaque ids, and for the translucent id being meshed.
    // They are unpacked two at a time, each with the next.
    static final int TRANSLUCENT_NOW = 0;
    static final int HIDES = 1;
    private static final int LISTED = 2;
    static final int FIRST_CODE_BIT = 3;

    final int[] flags;
    final int[] opaque;
    final int[] translucent;
    int opaqueCount;
    int translucentCount;

    // For each layer, the ids of its uniform bricks but air, and the bricks that have each.
    private final int[] uniformIds = new int[Block.BRICKS];
    private final long[] uniformBricks = new long[Block.BRICKS];
    private final int[] layerStarts = new int[EDGE + 1];

    /** Gathers the latter by id, and is otherwise all zeros. */
    private final long[] bricksOfId;

    private int allCodes;
    private int minY;
    private int maxY;

    SectionIds(Palette palette) {
        flags = new int[palette.size()];
        bricksOfId = new long[palette.size()];
        opaque = new int[palette.size()];
        translucent = new int[palette.size()];
        for (int id = 0; id < flags.length; id++) {
            flags[id] = palette.isOpaque(id) ? 1 << HIDES : 0;
        }
        flags[Palette.AIR] = 1 << LISTED;
    }

    /** Returns the bottom of the lowest brick that is not all air. */
    int minY() {
        return minY;
    }

    /** Returns the top of the highest such brick. */
    int maxY() {
        return maxY;
    }

    /** Returns a bit for each Y between the two. */
    long heights() {
        return (-1L << minY) & (-1L >>> (CELLS - maxY));
    }

    /**
     * Returns the flags whose value does not matter for an id with the given ones. The higher bits
     * of a code are read only where there is a face.
     */
    static int unreadFlags(int flags) {
        return (((flags >> HIDES) & 1) - 1) << (FIRST_CODE_BIT + 2);
    }

    /** Returns false for a bit of the codes that none of them has. */
    boolean isInUse(int flag) {
        return flag < FIRST_CODE_BIT || ((allCodes >> (flag - FIRST_CODE_BIT)) & 1) != 0;
    }

    /** Returns the bricks in a layer of a mixed block that are uniform with a flag. */
    long selectUniform(int layer, int flag) {
        long bricks = 0;
        for (int i = layerStarts[layer]; i < layerStarts[layer + 1]; i++) {
            bricks |= uniformBricks[i] & -((flags[uniformIds[i]] >> flag) & 1);
        }
        return bricks;
    }

    /** Returns the union of other flags than these, for all the listed ids. */
    int anyFlags(int[] others) {
        int any = 0;
        for (int i = 0; i < opaqueCount; i++) {
            any |= others[opaque[i]];
        }
        for (int i = 0; i < translucentCount; i++) {
            any |= others[translucent[i]];
        }
        return any;
    }

    boolean hides(int id) {
        return (flags[id] & (1 << HIDES)) != 0;
    }

    /** Sets whether a translucent id is the one being meshed. */
    void setMeshing(int id, boolean meshing) {
        flags[id] = meshing ? (1 << HIDES) | (1 << TRANSLUCENT_NOW) : 0;
    }

    /** Forgets the last section's ids, and lists those of a block that is not all air. */
    void list(Block block) {
        for (; opaqueCount > 0; opaqueCount--) {
            flags[opaque[opaqueCount - 1]] = 1 << HIDES;
        }
        for (; translucentCount > 0; translucentCount--) {
            flags[translucent[translucentCount - 1]] = 0;
        }
        allCodes = 0;
        if (block.uniformId() != MIXED) {
            minY = 0;
            maxY = CELLS;
            list(block.uniformId());
            return;
        }
        minY = CELLS;
        maxY = 0;
        for (int y = 0; y < EDGE; y++) {
            layerStarts[y + 1] = listUniform(block, y, layerStarts[y]);
            if (block.mixedBricks(y) != 0 || layerStarts[y + 1] > layerStarts[y]) {
                minY = Math.min(minY, y * EDGE);
                maxY = (y + 1) * EDGE;
            }
        }
        for (int i = block.listedIds() - 1; i >= 0; i--) {
            list(block.listedId(i));
        }
    }

    /** Lists the uniform bricks of a layer from an entry on, and returns the next entry. */
    private int listUniform(Block block, int layer, int entry) {
        int first = Block.brickIndex(0, layer, 0);
        long uniform = ~block.mixedBricks(layer);
        int layerId = block.layerId(layer);
        if (layerId != MIXED) {
            bricksOfId[layerId] = uniform;
        } else {
            for (long left = uniform; left != 0; left &= left - 1) {
                int id = block.brickId(first + Long.numberOfTrailingZeros(left));
                bricksOfId[id] |= Long.lowestOneBit(left);
            }
        }
        int next = entry;
        for (long left = uniform; left != 0; ) {
            int id = block.brickId(first + Long.numberOfTrailingZeros(left));
            if (id != Palette.AIR) {
                list(id);
                uniformIds[next] = id;
                uniformBricks[next++] = bricksOfId[id];
            }
            left ^= bricksOfId[id];
            bricksOfId[id] = 0;
        }
        return next;
    }

    private void list(int id) {
        if ((flags[id] & (1 << LISTED)) != 0) {
            return;
        }
        if (hides(id)) {
            int code = ((opaqueCount / CODES) << 2) | (opaqueCount % CODES + 1);
            flags[id] |= code << FIRST_CODE_BIT;
            allCodes |= code;
            opaque[opaqueCount++] = id;
        } else {
            translucent[translucentCount++] = id;
        }
        flags[id] |= 1 << LISTED;
    }
}
