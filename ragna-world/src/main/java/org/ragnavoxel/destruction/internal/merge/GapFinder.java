package org.ragnavoxel.destruction.internal.merge;

import static org.ragnavoxel.voxel.internal.storage.Bricks.EDGE;
import static org.ragnavoxel.voxel.internal.storage.Bricks.MIXED;

import java.util.function.IntPredicate;
import org.joml.Vector3ic;
import org.ragnavoxel.voxel.internal.storage.Block;

/** Fills the free cells nearest to a brick, for a piece that has no room above it. */
final class GapFinder {
    private static final int MAX_RADIUS_BRICKS = 64;

    private final MergeBuffer buffer;
    private final IntPredicate isFree;
    private final Vector3ic centre;

    // No cell before this one is free, in cubic shells of growing radius.
    private int radius;
    private int brick;
    private int cell;

    GapFinder(MergeBuffer buffer, IntPredicate isFree, Vector3ic centreBrick) {
        this.buffer = buffer;
        this.isFree = isFree;
        centre = centreBrick;
    }

    /** Sets the next free cell, and returns whether there was one. */
    boolean put(int id) {
        for (; radius <= MAX_RADIUS_BRICKS; radius++, brick = 0) {
            int edge = 2 * radius + 1;
            for (; brick < edge * edge * edge; brick++, cell = 0) {
                int x = brick % edge - radius;
                int y = brick / edge / edge - radius;
                int z = brick / edge % edge - radius;
                if (Math.max(Math.abs(x), Math.max(Math.abs(y), Math.abs(z))) == radius
                        && putInBrick(centre.x() + x, centre.y() + y, centre.z() + z, id)) {
                    return true;
                }
            }
        }
        return false;
    }

    private boolean putInBrick(int brickX, int brickY, int brickZ, int id) {
        int whole = buffer.brickId(brickX, brickY, brickZ);
        for (; cell < Block.BRICKS && (whole == MIXED || isFree.test(whole)); cell++) {
            int x = EDGE * brickX + (cell & 7);
            int y = EDGE * brickY + (cell >> 6);
            int z = EDGE * brickZ + ((cell >> 3) & 7);
            if (isFree.test(buffer.get(x, y, z))) {
                buffer.set(x, y, z, id);
                return true;
            }
        }
        return false;
    }
}
