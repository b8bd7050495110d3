package org.ragnavoxel.liquid.internal;

import java.util.Arrays;
import org.ragnavoxel.voxel.Palette;
import org.ragnavoxel.voxel.Region;
import org.ragnavoxel.voxel.VoxelBlock;
import org.ragnavoxel.voxel.VoxelVolume;
import org.ragnavoxel.voxel.internal.storage.Block;
import org.ragnavoxel.voxel.internal.storage.Bricks;
import org.ragnavoxel.voxel.internal.storage.Grid;

/** Reads columns as one liquid meets them: all but air and that liquid is solid. */
final class ColumnVoxels {
    private static final int OPEN = 0;
    private static final int LIQUID = 1;

    final int id;

    private final Palette palette;
    private final int[] flags;

    ColumnVoxels(Palette palette, int id) {
        this.id = id;
        this.palette = palette;
        flags = new int[palette.size()];
        flags[Palette.AIR] = 1 << OPEN;
        flags[id] = (1 << OPEN) | (1 << LIQUID);
    }

    /** Returns what is not solid in each layer of the column that starts at a voxel. */
    Mask[] open(VoxelVolume voxels, int x, int z) {
        return select(voxels, x, z, OPEN);
    }

    Mask[] liquid(VoxelVolume voxels, int x, int z) {
        return select(voxels, x, z, LIQUID);
    }

    boolean isOtherLiquid(int other) {
        return other != id && other != Palette.AIR && palette.material(other).flowing();
    }

    /** Counts the liquid's voxels in a volume. */
    long count(VoxelVolume voxels) {
        long count = 0;
        for (VoxelBlock block : voxels.blocks()) {
            Region at = block.region();
            if (mayHave(voxels.grid().block(at.minX() >> 6, at.minY() >> 6, at.minZ() >> 6))) {
                count += block.count(id);
            }
        }
        return count;
    }

    private boolean mayHave(Block block) {
        if (block.uniformId() != Bricks.MIXED) {
            return block.uniformId() == id;
        }
        boolean found = false;
        for (int i = 0; i < block.listedIds(); i++) {
            found |= block.listedId(i) == id;
        }
        for (int y = 0; y < Bricks.EDGE && !found; y++) {
            found = block.selectUniform(y, -1, flags, LIQUID) != 0;
        }
        return found;
    }

    private Mask[] select(VoxelVolume voxels, int x, int z, int flag) {
        Grid grid = voxels.grid();
        var layers = new Mask[voxels.region().sizeY()];
        long[] words = new long[4 * Bricks.EDGE];
        Mask last = Mask.NONE;
        for (int at = 0; at < layers.length; at += Bricks.EDGE) {
            int y = voxels.region().minY() + at;
            Block block = grid.block(x >> 6, y >> 6, z >> 6);
            if (block.uniformId() != Bricks.MIXED) {
                last = ((flags[block.uniformId()] >> flag) & 1) == 0 ? Mask.NONE : Mask.ALL;
                Arrays.fill(layers, at, at + Bricks.EDGE, last);
                continue;
            }
            for (int i = 0; i < 4; i++) {
                int brick = Block.brickIndex((x >> 3) + (i & 1), y >> 3, (z >> 3) + (i >> 1));
                block.select(brick, flags, flag, words, i * Bricks.EDGE);
            }
            for (int i = 0; i < Bricks.EDGE; i++) {
                if (words[i] != last.northWest()
                        || words[8 + i] != last.northEast()
                        || words[16 + i] != last.southWest()
                        || words[24 + i] != last.southEast()) {
                    last = new Mask(words[i], words[8 + i], words[16 + i], words[24 + i]);
                }
                layers[at + i] = last;
            }
        }
        return layers;
    }
}
