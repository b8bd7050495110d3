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

    private int allCodes;
    private int minY;
    private int maxY;

    SectionIds(Palette palette) {
        flags = new int[palette.size()];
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

    /** Returns false for a bit of the codes that none of them has. */
    boolean isInUse(int flag) {
        return flag < FIRST_CODE_BIT || ((allCodes >> (flag - FIRST_CODE_BIT)) & 1) != 0;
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
            long mixed = block.mixedBricks(y);
            int first = Block.brickIndex(0, y, 0);
            int before = Palette.AIR;
            long distinct = block.layerId(y) == MIXED ? ~mixed : 1;
            for (long left = distinct; left != 0; left &= left - 1) {
                int id = block.brickId(first + Long.numberOfTrailingZeros(left));
                if (id != before && id != Palette.AIR) {
                    list(id);
                    before = id;
                }
            }
            if (mixed != 0 || before != Palette.AIR) {
                minY = Math.min(minY, y * EDGE);
                maxY = (y + 1) * EDGE;
            }
        }
        for (int i = block.listedIds() - 1; i >= 0; i--) {
            list(block.listedId(i));
        }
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
