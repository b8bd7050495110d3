package org.ragnavoxel.voxel.models.internal;

import static org.ragnavoxel.voxel.internal.storage.Bricks.EDGE;
import static org.ragnavoxel.voxel.internal.storage.Bricks.MIXED;

import java.util.Arrays;
import java.util.BitSet;
import org.ragnavoxel.voxel.Palette;
import org.ragnavoxel.voxel.VoxelVolume;
import org.ragnavoxel.voxel.internal.storage.Block;
import org.ragnavoxel.voxel.internal.storage.Box;
import org.ragnavoxel.voxel.internal.storage.BrickMasks;
import org.ragnavoxel.voxel.internal.storage.Bricks;
import org.ragnavoxel.voxel.internal.storage.Grid;

/** Walks the cells of volumes that are not air, past empty blocks and bricks. For any thread. */
public final class SolidCells {
    public static final Box NOTHING = new Box(0, 0, 0, 0, 0, 0);

    /** Takes a cell. */
    public interface Visitor {
        void visit(int x, int y, int z, int id);
    }

    private interface BrickVisitor {
        /** Takes a brick's first cell and the mask of its solid cells, which is not empty. */
        void visit(Block block, int brick, int x, int y, int z, long[] mask);
    }

    private final int[] solid;

    /** Prepares for the volumes of one palette. */
    public SolidCells(Palette palette) {
        solid = new int[palette.size()];
        Arrays.fill(solid, 1, solid.length, 1);
    }

    /** Returns the box around the solid cells or {@link #NOTHING}, and adds their ids to a set. */
    public Box survey(VoxelVolume volume, BitSet ids) {
        Box[] bounds = {NOTHING};
        forEachBrick(
                volume,
                volume.grid().bricks().scaled(EDGE),
                (block, brick, x, y, z, mask) -> {
                    if (block.brickId(brick) == MIXED) {
                        for (int i = 0; i < block.idCount(brick); i++) {
                            ids.set(block.id(brick, i));
                        }
                    } else {
                        ids.set(block.brickId(brick));
                    }
                    bounds[0] = bounds[0].union(Bricks.bounds(mask).moved(x, y, z));
                });
        ids.clear(Palette.AIR);
        return bounds[0];
    }

    /** Counts the solid cells in a box. */
    public long count(VoxelVolume volume, Box within) {
        long[] count = {0};
        forEachBrick(
                volume,
                within,
                (_, _, _, _, _, mask) -> {
                    for (long layer : mask) {
                        count[0] += Long.bitCount(layer);
                    }
                });
        return count[0];
    }

    /** Visits the solid cells in a box. */
    public void forEach(VoxelVolume volume, Box within, Visitor visitor) {
        var ids = new BrickMasks();
        long[] cells = new long[EDGE];
        forEachBrick(
                volume,
                within,
                (block, brick, x, y, z, mask) -> {
                    ids.at(block, brick);
                    for (int index = 0; index < ids.idCount(); index++) {
                        if (ids.select(index, mask, cells)) {
                            visit(cells, x, y, z, ids.id(index), visitor);
                        }
                    }
                });
    }

    private static void visit(long[] cells, int x, int y, int z, int id, Visitor visitor) {
        for (int layer = 0; layer < EDGE; layer++) {
            for (long bits = cells[layer]; bits != 0; bits &= bits - 1) {
                int bit = Long.numberOfTrailingZeros(bits);
                visitor.visit(x + (bit & 7), y + layer, z + (bit >> 3), id);
            }
        }
    }

    private void forEachBrick(VoxelVolume volume, Box within, BrickVisitor visitor) {
        Grid grid = volume.grid();
        Box cells = within.intersect(grid.bricks().scaled(EDGE));
        if (cells.isEmpty()) {
            return;
        }
        Box bricks = cells.touched(3);
        bricks.touched(3)
                .forEach(
                        (x, y, z) -> {
                            Block block = grid.block(x, y, z);
                            if (block.uniformId() != Palette.AIR) {
                                walk(block, bricks.inBlock(x, y, z), cells, visitor);
                            }
                        });
    }

    private void walk(Block block, Box bricks, Box cells, BrickVisitor visitor) {
        long[] mask = new long[EDGE];
        long[] inside = new long[EDGE];
        bricks.forEach(
                (x, y, z) -> {
                    int brick = Block.brickIndex(x, y, z);
                    if (block.brickId(brick) != Palette.AIR) {
                        block.select(brick, solid, 0, mask, 0);
                        cells.maskInBrick(x, y, z, inside);
                        long any = 0;
                        for (int layer = 0; layer < EDGE; layer++) {
                            mask[layer] &= inside[layer];
                            any |= mask[layer];
                        }
                        if (any != 0) {
                            visitor.visit(block, brick, x * EDGE, y * EDGE, z * EDGE, mask);
                        }
                    }
                });
    }
}
