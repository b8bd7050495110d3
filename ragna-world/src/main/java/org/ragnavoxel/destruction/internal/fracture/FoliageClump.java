package org.ragnavoxel.destruction.internal.fracture;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.voxel.internal.storage.Block;

/** An eighth of a block. All the foliage in it has one owner. */
final class FoliageClump {
    static final int BRICKS = 64;

    final SearchNode node;
    final int x;
    final int y;
    final int z;

    /** How many of its bricks have soft cells. */
    int softBricks;

    boolean hasHard;

    /** Whether a part of an island that falls lies in it. */
    boolean loose;

    /** Whether the hard cells in it have been searched. */
    boolean searched;

    /** Its place among the clumps that the search has reached, or -1. */
    int number = -1;

    /** What the hard cells in it belong to, unless they are all strays. */
    @Nullable Island support;

    List<Island> strays = List.of();
    @Nullable Island owner;
    int cost = Integer.MAX_VALUE;

    FoliageClump(SearchNode node, int x, int y, int z) {
        this.node = node;
        this.x = x;
        this.y = y;
        this.z = z;
    }

    /** Returns the index in its block of one of its 64 bricks. */
    int brick(int index) {
        return Block.brickIndex(
                4 * x + (index & 3), 4 * y + (index >> 4), 4 * z + ((index >> 2) & 3));
    }
}
