package org.ragnavoxel.liquid.internal;

import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import org.ragnavoxel.voxel.Palette;
import org.ragnavoxel.voxel.Region;
import org.ragnavoxel.voxel.VoxelBlock;
import org.ragnavoxel.voxel.VoxelVolume;
import org.ragnavoxel.voxel.internal.storage.Block;
import org.ragnavoxel.voxel.internal.storage.Bricks;
import org.ragnavoxel.voxel.internal.storage.Grid;

/** Reads columns as one liquid meets them: all but air and flowing liquids is solid. */
final class ColumnVoxels {
    private static final int OPEN = 0;
    private static final int LIQUID = 1;
    private static final int OTHER = 2;
    private static final int DENSER = 3;
    private static final int AIR = 4;

    final int id;

    private final int[] flags;

    /** A bit for each flag that some id has. */
    private int used;

    ColumnVoxels(Palette palette, int id) {
        this.id = id;

        flags = new int[palette.size()];
        flags[Palette.AIR] = (1 << OPEN) | (1 << AIR);
        used = flags[Palette.AIR];
        int order = (1 << DENSER);
        for (int each : densestFirst(palette)) {
            order = each == id ? 0 : order;
            flags[each] = (1 << OPEN) | (1 << (each == id ? LIQUID : OTHER)) | order;
            used |= flags[each];
        }
    }

    /** Lists the ids that flow, in the order in which they lie on each other. */
    static List<Integer> densestFirst(Palette palette) {
        return IntStream.range(1, palette.size())
                .filter(each -> palette.material(each).flowing())
                .boxed()
                .sorted(Comparator.comparingDouble(each -> -palette.material(each).density()))
                .toList();
    }

    /** Returns what is not solid in each layer of the column that starts at a voxel. */
    Mask[] open(VoxelVolume voxels, int x, int z) {
        return select(voxels, x, z, OPEN);
    }

    Mask[] liquid(VoxelVolume voxels, int x, int z) {
        return select(voxels, x, z, LIQUID);
    }

    Mask[] air(VoxelVolume voxels, int x, int z) {
        return select(voxels, x, z, AIR);
    }

    Mask[] otherLiquids(VoxelVolume voxels, int x, int z) {
        return select(voxels, x, z, OTHER);
    }

    Mask[] denserLiquids(VoxelVolume voxels, int x, int z) {
        return select(voxels, x, z, DENSER);
    }

    boolean isOpen(int voxel) {
        return (flags[voxel] & (1 << OPEN)) != 0;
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
        if ((used & (1 << flag)) == 0) {
            Arrays.fill(layers, Mask.NONE);
            return layers;
        }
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
