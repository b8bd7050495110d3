package org.ragnavoxel.physics.internal.ground;

import static org.ragnavoxel.voxel.internal.storage.Bricks.EDGE;
import static org.ragnavoxel.voxel.internal.storage.Bricks.MIXED;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.cells.internal.VoxelBoxes;
import org.ragnavoxel.physics.internal.PhysicsMaterials;
import org.ragnavoxel.physics.internal.TerrainSnapshot;
import org.ragnavoxel.physics.internal.physx.StaticMesh;
import org.ragnavoxel.voxel.Material;
import org.ragnavoxel.voxel.Palette;
import org.ragnavoxel.voxel.VolumeBuilder;
import org.ragnavoxel.voxel.VoxelVolume;
import org.ragnavoxel.voxel.internal.mesh.Mesher;
import org.ragnavoxel.voxel.internal.mesh.SectionKey;
import org.ragnavoxel.voxel.internal.storage.Block;
import org.ragnavoxel.voxel.internal.storage.Box;
import org.ragnavoxel.voxel.internal.storage.Bricks;
import org.ragnavoxel.voxel.internal.storage.Grid;
import org.ragnavoxel.voxel.internal.storage.GridBuilder;

/** Builds the collider of one tile, which is a section of hard cells, on a worker. */
final class TileMesher {
    /**
     * A tile at one version of the world.
     *
     * @param cells 1 where it is hard, with a border
     * @param mesh null if there are no points, or if they are the ones that the tile had before
     */
    @SuppressWarnings("ArrayRecordComponent") // Never compared as a record.
    record Built(long version, VoxelVolume cells, float[] points, @Nullable StaticMesh mesh) {}

    /** Of the 64 voxels in a cell: enough for a wall one voxel thick, too many for a stalk. */
    private static final int VOXELS_FOR_A_HARD_CELL = 16;

    private static final Palette HARD = Palette.of(Material.of("hard", 0));
    private static final ThreadLocal<Mesher> MESHERS =
            ThreadLocal.withInitial(() -> new Mesher(HARD));

    private final SectionKey key;
    private final PhysicsMaterials materials;
    private final Box needed;
    private final VolumeBuilder out;
    private final GridBuilder grid;
    private final long[] fine = new long[EDGE];
    private final long[] coarse = new long[EDGE];

    TileMesher(SectionKey key, PhysicsMaterials materials) {
        this.key = key;
        this.materials = materials;
        needed = cellsOf(key);
        out = new VolumeBuilder(HARD, VoxelBoxes.regionOfBricks(key.level(), needed.touched(3)));
        grid = out.grid();
    }

    /** Returns the cells that a tile depends on: its own, and a border for faces and ramps. */
    static Box cellsOf(SectionKey key) {
        int cells = SectionKey.CELLS;
        Box own = Box.cube(key.x() * cells, key.y() * cells, key.z() * cells, cells);
        return new Box(
                own.minX() - EDGE,
                own.minY() - 1,
                own.minZ() - EDGE,
                own.maxX() + EDGE,
                own.maxY() + 1,
                own.maxZ() + EDGE);
    }

    Built build(TerrainSnapshot world, float[] pointsBefore) {
        if (world.level() > 0) {
            Grid cells = world.generate(out.region()).grid();
            grid.bricks().forEach((x, y, z) -> copy(cells, x, y, z));
        } else {
            Box bricks = needed.touched(1);
            VoxelVolume generated =
                    world.holds(bricks.scaled(EDGE))
                            ? null
                            : world.generate(VoxelBoxes.regionOfBricks(0, bricks));
            bricks.touched(3)
                    .forEach(
                            (x, y, z) -> {
                                VoxelVolume around =
                                        generated != null ? generated : world.around(x, y, z);
                                sieve(around.grid().block(x, y, z), bricks.inBlock(x, y, z));
                            });
        }
        VoxelVolume cells = out.build();
        if (cells.uniformId() != MIXED) {
            return new Built(world.version(), cells, new float[0], null);
        }
        TileTriangles triangles = TileTriangles.of(key, cells, MESHERS.get().mesh(cells, key));
        float[] points = triangles.points();
        boolean needsMesh = points.length > 0 && !Arrays.equals(points, pointsBefore);
        return new Built(world.version(), cells, points, needsMesh ? triangles.cook() : null);
    }

    private void copy(Grid cells, int x, int y, int z) {
        materials.select(
                cells.block(x >> 3, y >> 3, z >> 3),
                Block.brickIndex(x, y, z),
                PhysicsMaterials.HARD,
                fine);
        grid.paintBrick(x, y, z, fine, 1);
    }

    /** Turns bricks of voxels into cells, 2³ for each. */
    private void sieve(Block block, Box bricks) {
        if (block.uniformId() == MIXED) {
            bricks.touched(2).forEach((x, y, z) -> sieve(block, bricks, x, y, z));
        } else if (materials.is(block.uniformId(), PhysicsMaterials.HARD)) {
            bricks.touched(2).forEach((x, y, z) -> grid.fillBrick(x, y, z, 1));
        }
    }

    private void sieve(Block block, Box within, int coarseX, int coarseY, int coarseZ) {
        Arrays.fill(coarse, 0);
        Box bricks = Box.cube(coarseX, coarseY, coarseZ, 1).scaled(4).intersect(within);
        for (int y = bricks.minY(); y < bricks.maxY(); y++) {
            for (int z = bricks.minZ(); z < bricks.maxZ(); z++) {
                for (int x = bricks.minX(); x < bricks.maxX(); x++) {
                    int brick = Block.brickIndex(x, y, z);
                    if (materials.has(block, brick, PhysicsMaterials.HARD)) {
                        materials.select(block, brick, PhysicsMaterials.HARD, fine);
                        int shift = 2 * (x & 3) + 2 * EDGE * (z & 3);
                        coarse[2 * (y & 3)] |= hardQuarters(0) << shift;
                        coarse[2 * (y & 3) + 1] |= hardQuarters(4) << shift;
                    }
                }
            }
        }
        grid.paintBrick(coarseX, coarseY, coarseZ, coarse, 1);
    }

    /** Returns the 2 by 2 cells that four layers of voxels make, as a word of a mask. */
    private long hardQuarters(int y) {
        long cells = 0;
        for (int quarter = 0; quarter < 4; quarter++) {
            int x = quarter & 1;
            int z = quarter >> 1;
            long square = Bricks.rectangle(4 * x, 4 * z, 4 * x + 4, 4 * z + 4);
            int count = 0;
            for (int layer = y; layer < y + 4; layer++) {
                count += Long.bitCount(fine[layer] & square);
            }
            cells |= (count >= VOXELS_FOR_A_HARD_CELL ? 1L : 0) << (EDGE * z + x);
        }
        return cells;
    }
}
