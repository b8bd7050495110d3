package org.ragnavoxel.physics.internal.shape;

import static org.ragnavoxel.voxel.internal.storage.Bricks.EDGE;
import static org.ragnavoxel.voxel.internal.storage.Bricks.MIXED;

import java.util.ArrayList;
import java.util.List;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.physics.internal.CellMasks;
import org.ragnavoxel.physics.internal.PhysicsMaterials;
import org.ragnavoxel.voxel.internal.storage.Block;
import org.ragnavoxel.voxel.internal.storage.Box;
import org.ragnavoxel.voxel.internal.storage.Bricks;
import org.ragnavoxel.voxel.internal.storage.Grid;

/**
 * Some cells of one brick, of which there is at least one.
 *
 * @param x of the brick's lowest cell, as are {@code y} and {@code z}
 * @param acrossX how many lie in each of the eight slices across X, a byte for each
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared or hashed.
record BrickCells(
        int x,
        int y,
        int z,
        long[] mask,
        int count,
        Box bounds,
        Vector3dc centre,
        long acrossX,
        long acrossY,
        long acrossZ) {
    private static final long[] FULL = {-1, -1, -1, -1, -1, -1, -1, -1};

    /** Lists the cells of a kind, in each brick or in every so many along each axis. */
    static List<BrickCells> of(Grid grid, PhysicsMaterials materials, int kind, int stride) {
        List<BrickCells> all = new ArrayList<>();
        grid.bricks()
                .touched(3)
                .forEach(
                        (x, y, z) -> {
                            Block block = grid.block(x, y, z);
                            if (block.uniformId() == MIXED
                                    || materials.is(block.uniformId(), kind)) {
                                add(
                                        block,
                                        grid.bricks().inBlock(x, y, z),
                                        materials,
                                        kind,
                                        stride,
                                        all);
                            }
                        });
        return all;
    }

    private static BrickCells at(int x, int y, int z, long[] mask, int count) {
        long acrossX = 0;
        long acrossY = 0;
        long acrossZ = 0;
        for (int slice = 0; slice < EDGE; slice++) {
            acrossY |= (long) Long.bitCount(mask[slice]) << (Byte.SIZE * slice);
            // A byte for each row, with its cells in this slice over all the layers.
            long rows = 0;
            for (long word : mask) {
                rows += word >>> slice & CellMasks.FIRST_X;
            }
            acrossX |= (rows * CellMasks.FIRST_X) >>> 56 << (Byte.SIZE * slice);
            acrossZ += rows;
        }
        var centre = new Vector3d(momentOf(acrossX), momentOf(acrossY), momentOf(acrossZ));
        centre.div(count).add(x + 0.5, y + 0.5, z + 0.5);
        Box bounds = Bricks.bounds(mask).moved(x, y, z);
        return new BrickCells(x, y, z, mask, count, bounds, centre, acrossX, acrossY, acrossZ);
    }

    /** Returns the sum of each slice's number times its count. */
    private static double momentOf(long counts) {
        long moment = 0;
        for (int slice = 1; slice < EDGE; slice++) {
            moment += slice * (counts >>> (Byte.SIZE * slice) & 0xFF);
        }
        return (double) moment;
    }

    private static void add(
            Block block,
            Box bricks,
            PhysicsMaterials materials,
            int kind,
            int stride,
            List<BrickCells> out) {
        for (int y = bricks.minY(); y < bricks.maxY(); y += stride) {
            for (int z = bricks.minZ(); z < bricks.maxZ(); z += stride) {
                for (int x = bricks.minX(); x < bricks.maxX(); x += stride) {
                    int brick = Block.brickIndex(x, y, z);
                    if (materials.has(block, brick, kind)) {
                        long[] mask = block.brickId(brick) == MIXED ? new long[EDGE] : FULL;
                        if (block.brickId(brick) == MIXED) {
                            materials.select(block, brick, kind, mask);
                        }
                        int count = CellMasks.count(mask);
                        if (count > 0) {
                            out.add(at(EDGE * x, EDGE * y, EDGE * z, mask, count));
                        }
                    }
                }
            }
        }
    }

    int corner(int axis) {
        return axis == 0 ? x : axis == 1 ? y : z;
    }

    Vector3d centre(Vector3d out) {
        return out.set(centre);
    }

    /** Returns its cells on one side of a plane within it, or null if there are none. */
    @Nullable BrickCells beside(int axis, int at, boolean above) {
        long[] kept = new long[EDGE];
        for (int layer = 0; layer < EDGE; layer++) {
            long below =
                    axis == 1
                            ? layer < at ? -1 : 0
                            : Bricks.rectangle(0, 0, axis == 0 ? at : EDGE, axis == 2 ? at : EDGE);
            kept[layer] = mask[layer] & (above ? ~below : below);
        }
        int cells = CellMasks.count(kept);
        return cells == 0 ? null : cells == count ? this : at(x, y, z, kept, cells);
    }

    /**
     * Writes the corner of a cell that lies furthest in a direction, if it is past a distance.
     *
     * @return the greater of the two distances
     */
    double reach(Vector3dc way, double beyond, Vector3d corner) {
        int right = way.x() > 0 ? 1 : 0;
        int up = way.y() > 0 ? 1 : 0;
        int back = way.z() > 0 ? 1 : 0;
        double furthest = beyond;
        double across =
                way.x() * (right == 1 ? bounds.maxX() : bounds.minX())
                        + way.z() * (back == 1 ? bounds.maxZ() : bounds.minZ());
        for (int step = 0; step < EDGE; step++) {
            int layer = up == 1 ? EDGE - 1 - step : step;
            if (across + way.y() * (y + layer + up) <= furthest) {
                break;
            }
            for (int row = 0; row < EDGE && mask[layer] != 0; row++) {
                int cells = (int) (mask[layer] >>> (EDGE * row)) & 0xFF;
                int column =
                        right == 1
                                ? Integer.SIZE - Integer.numberOfLeadingZeros(cells)
                                : Integer.numberOfTrailingZeros(cells);
                double along = way.dot(x + column, y + layer + up, z + row + back);
                if (cells != 0 && along > furthest) {
                    furthest = along;
                    corner.set(x + column, y + layer + up, z + row + back);
                }
            }
        }
        return furthest;
    }
}
