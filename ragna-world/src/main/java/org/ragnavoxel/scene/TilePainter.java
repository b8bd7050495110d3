package org.ragnavoxel.scene;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.cells.internal.Change;
import org.ragnavoxel.cells.internal.VoxelBoxes;
import org.ragnavoxel.core.jobs.JobSystem;
import org.ragnavoxel.voxel.Region;
import org.ragnavoxel.voxel.VolumeBuilder;
import org.ragnavoxel.voxel.VoxelVolume;
import org.ragnavoxel.voxel.internal.storage.Block;
import org.ragnavoxel.voxel.internal.storage.Box;

/**
 * Runs a brush over upright tiles of a scene in parallel. Each tile is painted as a copy, and the
 * copies go in only when all are done, so a brush that throws changes nothing.
 */
final class TilePainter {
    private static final int BLOCK_SHIFT = Integer.numberOfTrailingZeros(Block.CELLS);

    /**
     * A tile's length in blocks along X. Shapes are filled along X, so a cut there repeats work.
     */
    private static final int LENGTH = 8;

    private record Painted(VoxelVolume cells, Box changed) {}

    private final SceneChunks chunks;
    private final JobSystem jobs;

    TilePainter(SceneChunks chunks, JobSystem jobs) {
        this.chunks = chunks;
        this.jobs = jobs;
    }

    /** Paints boxes of voxels that share no block, with a brush that keeps within them. */
    void paint(List<Box> boxes, Consumer<VolumeBuilder> brush) {
        List<Box> tiles = new ArrayList<>();
        boxes.forEach(box -> cut(box, tiles));
        var painted = new @Nullable Painted[tiles.size()];
        jobs.parallelFor(painted.length, 1, i -> painted[i] = paint(tiles.get(i), brush));
        for (Painted tile : painted) {
            if (tile != null) {
                chunks.write(tile.cells, tile.changed);
            }
        }
    }

    private @Nullable Painted paint(Box tile, Consumer<VolumeBuilder> brush) {
        Box cells = tile.touched(BLOCK_SHIFT).scaled(Block.CELLS);
        VolumeBuilder builder = chunks.read(VoxelBoxes.regionOf(0, cells));
        VoxelVolume before = builder.build();
        brush.accept(builder);
        VoxelVolume after = builder.build();
        Change change = Change.between(before, after);
        return change == null ? null : new Painted(after, change.voxels().intersect(tile));
    }

    private static void cut(Box box, List<Box> tiles) {
        if (box.isEmpty()) {
            return;
        }
        Box blocks = box.touched(BLOCK_SHIFT);
        int width = blocks.maxZ() - blocks.minZ() > LENGTH ? 2 : 1;
        int height = Region.MAX_CELLS / Block.CELLS;
        for (int y = blocks.minY(); y < blocks.maxY(); y += height) {
            for (int z = blocks.minZ(); z < blocks.maxZ(); z += width) {
                for (int x = blocks.minX(); x < blocks.maxX(); x += LENGTH) {
                    Box tile = new Box(x, y, z, x + LENGTH, y + height, z + width);
                    tiles.add(tile.scaled(Block.CELLS).intersect(box));
                }
            }
        }
    }
}
