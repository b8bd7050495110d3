package org.ragnavoxel.physics.internal.shape;

import static org.ragnavoxel.voxel.internal.storage.Bricks.EDGE;
import static org.ragnavoxel.voxel.internal.storage.Bricks.MIXED;

import java.util.Arrays;
import java.util.BitSet;
import org.joml.Matrix3d;
import org.joml.Vector3d;
import org.ragnavoxel.physics.internal.CellMasks;
import org.ragnavoxel.physics.internal.PhysicsMaterials;
import org.ragnavoxel.voxel.Palette;
import org.ragnavoxel.voxel.VoxelVolume;
import org.ragnavoxel.voxel.internal.storage.Block;
import org.ragnavoxel.voxel.internal.storage.Box;
import org.ragnavoxel.voxel.internal.storage.Grid;

/** Counts and weighs a volume's solid cells. Lengths are in metres. */
final class MassProperties {
    final Vector3d centre = new Vector3d();
    final Vector3d min = new Vector3d(Double.POSITIVE_INFINITY);
    final Vector3d max = new Vector3d(Double.NEGATIVE_INFINITY);
    final Matrix3d inertiaPerKg;
    final BitSet ids = new BitSet();
    long hardCells;
    long softCells;
    double mass;

    private final Grid grid;
    private final PhysicsMaterials materials;
    private final double cellMetres;
    private final long[] mask = new long[EDGE];
    private int[] sortedIds = new int[8];
    private long[] cellsById = new long[32];

    MassProperties(VoxelVolume cells, PhysicsMaterials materials) {
        this.materials = materials;
        grid = cells.grid();
        cellMetres = cells.region().cellMetres();
        var weighed = new MassMoments();
        grid.bricks().touched(3).forEach((x, y, z) -> weighBlock(x, y, z, weighed));
        mass = weighed.mass * Math.pow(cellMetres, 3);
        centre.set(weighed.centre()).mul(cellMetres);
        inertiaPerKg = weighed.inertia().scale(cellMetres * cellMetres);
        min.mul(EDGE * cellMetres);
        max.mul(EDGE * cellMetres);
    }

    /** Returns the id that has the most hard cells, or with none the most of all. */
    int mainId() {
        int main = Palette.AIR;
        for (int id = ids.nextSetBit(0); id >= 0; id = ids.nextSetBit(id + 1)) {
            main = carries(id) && cellsById[id] > cellsById[main] ? id : main;
        }
        return main;
    }

    /** Returns the mean friction of the same cells, in hundredths, so that bodies share a few. */
    double friction() {
        double sum = 0;
        for (int id = ids.nextSetBit(0); id >= 0; id = ids.nextSetBit(id + 1)) {
            sum +=
                    carries(id)
                            ? cellsById[id] * (double) materials.palette().material(id).friction()
                            : 0;
        }
        return Math.rint(100 * sum / (double) (hardCells > 0 ? hardCells : softCells)) / 100;
    }

    private boolean carries(int id) {
        return hardCells == 0 || materials.is(id, PhysicsMaterials.HARD);
    }

    private void weighBlock(int blockX, int blockY, int blockZ, MassMoments weighed) {
        Block block = grid.block(blockX, blockY, blockZ);
        if (block.uniformId() == Palette.AIR) {
            return;
        }
        Box bricks = grid.bricks().inBlock(blockX, blockY, blockZ);
        for (int y = bricks.minY(); y < bricks.maxY(); y++) {
            for (int z = bricks.minZ(); z < bricks.maxZ(); z++) {
                for (int x = bricks.minX(); x < bricks.maxX(); x++) {
                    if (materials.has(block, Block.brickIndex(x, y, z), PhysicsMaterials.SOLID)) {
                        weighBrick(block, x, y, z, weighed);
                    }
                }
            }
        }
    }

    private void weighBrick(Block block, int x, int y, int z, MassMoments weighed) {
        if (x < min.x || y < min.y || z < min.z || x >= max.x || y >= max.y || z >= max.z) {
            min.set(Math.min(min.x, x), Math.min(min.y, y), Math.min(min.z, z));
            max.set(Math.max(max.x, x + 1), Math.max(max.y, y + 1), Math.max(max.z, z + 1));
        }
        int brick = Block.brickIndex(x, y, z);
        int uniform = block.brickId(brick);
        if (uniform != MIXED) {
            weighed.addBrick(x, y, z, materials.density(uniform));
            count(uniform, Block.BRICKS);
            return;
        }
        // Sums are rounded, and equal bricks may list their ids in different orders.
        int listed = block.idCount(brick);
        sortedIds = listed > sortedIds.length ? new int[listed] : sortedIds;
        for (int index = 0; index < listed; index++) {
            sortedIds[index] = block.id(brick, index);
        }
        Arrays.sort(sortedIds, 0, listed);
        for (int index = 0; index < listed; index++) {
            int id = sortedIds[index];
            if (materials.is(id, PhysicsMaterials.SOLID)) {
                block.select(brick, other -> other == id, mask);
                for (int layer = 0; layer < EDGE; layer++) {
                    weighed.addLayer(mask[layer], x, EDGE * y + layer, z, materials.density(id));
                }
                count(id, CellMasks.count(mask));
            }
        }
    }

    private void count(int id, int cells) {
        ids.set(id);
        if (id >= cellsById.length) {
            cellsById = Arrays.copyOf(cellsById, 2 * id);
        }
        cellsById[id] += cells;
        if (materials.is(id, PhysicsMaterials.HARD)) {
            hardCells += cells;
        } else {
            softCells += cells;
        }
    }
}
