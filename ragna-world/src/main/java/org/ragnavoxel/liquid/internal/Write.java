package org.ragnavoxel.liquid.internal;

import org.ragnavoxel.voxel.VoxelPatch;
import org.ragnavoxel.voxel.internal.storage.Box;
import org.ragnavoxel.world.Author;
import org.ragnavoxel.world.ChangeSet;
import org.ragnavoxel.world.LiquidOverlay;

/** An edit that brings a tile's voxels of one liquid up to date. It holds while no other has. */
record Write(int id, TileKey key, Box voxels, VoxelPatch patch) {
    /** Each liquid is an author of its own, and so in nobody's undo history. */
    static Author authorOf(int id) {
        return new Author(LiquidOverlay.AUTHOR.id() + id);
    }

    static boolean made(ChangeSet change) {
        return change.cause().equals(FlowDriver.CAUSE)
                && change.author().id() <= authorOf(Character.MAX_VALUE).id();
    }
}
