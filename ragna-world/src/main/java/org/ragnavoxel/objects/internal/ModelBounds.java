package org.ragnavoxel.objects.internal;

import org.ragnavoxel.objects.ObjectModel;
import org.ragnavoxel.voxel.Palette;
import org.ragnavoxel.voxel.internal.storage.Block;
import org.ragnavoxel.voxel.internal.storage.Box;
import org.ragnavoxel.voxel.internal.storage.Grid;

/** Finds the cells that a model takes up. */
final class ModelBounds {
    private ModelBounds() {}

    /** Returns the whole bricks around all that is not air in any frame, or else one brick. */
    static Box of(ObjectModel model) {
        int[] min = {Integer.MAX_VALUE, Integer.MAX_VALUE, Integer.MAX_VALUE};
        int[] max = {Integer.MIN_VALUE, Integer.MIN_VALUE, Integer.MIN_VALUE};
        for (int frame = 0; frame < model.frameCount(); frame++) {
            Grid grid = model.frame(frame).grid();
            grid.bricks().touched(3).forEach((x, y, z) -> include(grid, x, y, z, min, max));
        }
        return min[0] > max[0]
                ? Box.cube(0, 0, 0, 8)
                : new Box(min[0], min[1], min[2], max[0], max[1], max[2]).scaled(8);
    }

    private static void include(
            Grid grid, int blockX, int blockY, int blockZ, int[] min, int[] max) {
        Block block = grid.block(blockX, blockY, blockZ);
        if (block.uniformId() == Palette.AIR) {
            return;
        }
        grid.bricks()
                .inBlock(blockX, blockY, blockZ)
                .forEach(
                        (x, y, z) -> {
                            if (block.brickId(Block.brickIndex(x, y, z)) != Palette.AIR) {
                                min[0] = Math.min(min[0], x);
                                min[1] = Math.min(min[1], y);
                                min[2] = Math.min(min[2], z);
                                max[0] = Math.max(max[0], x + 1);
                                max[1] = Math.max(max[1], y + 1);
                                max[2] = Math.max(max[2], z + 1);
                            }
                        });
    }
}
