package org.ragnavoxel.destruction.internal.load;

import static org.ragnavoxel.voxel.internal.storage.Bricks.EDGE;
import static org.ragnavoxel.voxel.internal.storage.Bricks.MIXED;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.voxel.internal.storage.Block;

/**
 * The hard voxels of one cell of the load graph, by grade. A mask has a row at {@code y * edge +
 * z}, in which bit {@code x} is a voxel.
 */
final class CellVoxels {
    final int edge;
    final int[] all;
    int[] grades = {};
    int[][] masks = {};

    /** Reads the cell whose lowest corner is at a voxel of a block. */
    CellVoxels(Block block, int x, int y, int z, Grades table) {
        edge = table.cellEdge;
        all = new int[edge * edge];
        long[] mask = new long[EDGE];
        for (int j = 0; j < edge; j += EDGE) {
            for (int k = 0; k < edge; k += EDGE) {
                for (int i = 0; i < edge; i += EDGE) {
                    int brick = Block.brickIndex((x + i) >> 3, (y + j) >> 3, (z + k) >> 3);
                    int uniform = block.brickId(brick);
                    int ids = uniform == MIXED ? block.idCount(brick) : 1;
                    int last = Grades.NONE;
                    for (int index = 0; index < ids; index++) {
                        int grade = table.of(uniform == MIXED ? block.id(brick, index) : uniform);
                        if (grade == Grades.NONE || grade == last) {
                            continue;
                        }
                        last = grade;
                        if (uniform == MIXED) {
                            block.select(brick, id -> table.of(id) == grade, mask);
                        } else {
                            Arrays.fill(mask, -1);
                        }
                        add(maskOf(grade), mask, (z & 7) * EDGE + (x & 7), y & 7, j * edge + k, i);
                    }
                }
            }
        }
    }

    /** Returns the axis along the bits of a slice across an axis. */
    static int bitAxis(int axis) {
        return axis == 0 ? 1 : 0;
    }

    /** Returns the axis along which the rows of such a slice follow each other. */
    static int rowAxis(int axis) {
        return axis == 2 ? 1 : 2;
    }

    /** Returns one layer of a part's voxels, or null if it has none there. */
    @Nullable Slice slice(int[] part, int axis, int layer) {
        int[] shape = layerOf(part, axis, layer);
        int any = 0;
        for (int row : shape) {
            any |= row;
        }
        if (any == 0) {
            return null;
        }
        int[][] rows = new int[grades.length][];
        for (int i = 0; i < rows.length; i++) {
            rows[i] = rows.length == 1 ? shape : layerOf(masks[i], axis, layer);
            for (int row = 0; row < edge; row++) {
                rows[i][row] &= shape[row];
            }
        }
        return new Slice(grades, rows);
    }

    private int[] layerOf(int[] mask, int axis, int layer) {
        int[] rows = new int[edge];
        for (int row = 0; row < edge; row++) {
            if (axis == 0) {
                for (int y = 0; y < edge; y++) {
                    rows[row] |= (mask[y * edge + row] >>> layer & 1) << y;
                }
            } else {
                rows[row] = mask[axis == 1 ? layer * edge + row : row * edge + layer];
            }
        }
        return rows;
    }

    private int[] maskOf(int grade) {
        for (int i = 0; i < grades.length; i++) {
            if (grades[i] == grade) {
                return masks[i];
            }
        }
        grades = Arrays.copyOf(grades, grades.length + 1);
        masks = Arrays.copyOf(masks, grades.length);
        grades[grades.length - 1] = grade;
        masks[grades.length - 1] = new int[all.length];
        return masks[grades.length - 1];
    }

    private void add(int[] to, long[] brick, int firstBit, int firstLayer, int firstRow, int x) {
        int span = Math.min(edge, EDGE);
        for (int y = 0; y < span; y++) {
            long word = brick[firstLayer + y] >>> firstBit;
            for (int z = 0; z < span; z++) {
                int bits = ((int) (word >>> (EDGE * z)) & ((1 << span) - 1)) << x;
                to[firstRow + y * edge + z] |= bits;
                all[firstRow + y * edge + z] |= bits;
            }
        }
    }
}
