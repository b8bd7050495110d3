package org.ragnavoxel.voxel.chunks;

import static org.ragnavoxel.voxel.internal.storage.Bricks.EDGE;
import static org.ragnavoxel.voxel.internal.storage.Bricks.MIXED;

import org.ragnavoxel.voxel.VolumeBuilder;
import org.ragnavoxel.voxel.VoxelVolume;
import org.ragnavoxel.voxel.internal.fill.Brush;
import org.ragnavoxel.voxel.internal.fill.Canvas;
import org.ragnavoxel.voxel.internal.fill.Magnifier;
import org.ragnavoxel.voxel.internal.storage.Block;
import org.ragnavoxel.voxel.internal.storage.Box;
import org.ragnavoxel.voxel.internal.storage.Grid;
import org.ragnavoxel.voxel.internal.storage.GridBuilder;

/** Copies a volume to a finer level, where each of its cells is a cube. */
final class FinerCells {
    private FinerCells() {}

    static void copy(VoxelVolume coarse, VolumeBuilder out) {
        int levels = coarse.region().level() - out.region().level();
        Grid from = coarse.grid();
        GridBuilder to = out.grid();
        Canvas canvas = Magnifier.over(new Brush(to, null), levels);
        Box bricks = from.bricks().intersect(to.bricks().touched(levels));
        if (bricks.isEmpty()) {
            return;
        }
        bricks.touched(3)
                .forEach((x, y, z) -> copy(from.block(x, y, z), bricks.inBlock(x, y, z), canvas));
    }

    private static void copy(Block block, Box bricks, Canvas canvas) {
        if (block.uniformId() != MIXED) {
            canvas.fill(bricks, block.uniformId());
            return;
        }
        long[] mask = new long[EDGE];
        bricks.forEach(
                (x, y, z) -> {
                    int brick = Block.brickIndex(x, y, z);
                    if (block.brickId(brick) != MIXED) {
                        canvas.fill(Box.cube(x, y, z, 1), block.brickId(brick));
                        return;
                    }
                    for (int index = 0; index < block.idCount(brick); index++) {
                        int id = block.id(brick, index);
                        block.select(brick, other -> other == id, mask);
                        canvas.paint(x, y, z, mask, id);
                    }
                });
    }
}
