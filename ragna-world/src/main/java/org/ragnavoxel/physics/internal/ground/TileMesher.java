package org.ragnavoxel.physics.internal.ground;

import static org.ragnavoxel.physics.internal.ground.TileVoxels.BRICKS;
import static org.ragnavoxel.voxel.internal.storage.Bricks.EDGE;
import static org.ragnavoxel.voxel.internal.storage.Bricks.MIXED;

import java.lang.ref.WeakReference;
import java.util.Objects;
import org.joml.Vector3d;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.cells.internal.VoxelBoxes;
import org.ragnavoxel.physics.internal.PhysicsMaterials;
import org.ragnavoxel.physics.internal.TerrainSnapshot;
import org.ragnavoxel.physics.internal.physx.StaticMesh;
import org.ragnavoxel.voxel.Region;
import org.ragnavoxel.voxel.VoxelVolume;
import org.ragnavoxel.voxel.internal.mesh.SectionKey;
import org.ragnavoxel.voxel.internal.storage.Block;
import org.ragnavoxel.voxel.internal.storage.Box;

/** Builds the collider of one tile, on a worker. A tile is 64³ cells of 4³ voxels. */
final class TileMesher {
    /**
     * A tile at one version of the world.
     *
     * @param mesh null if there are no triangles, if only characters want them, or if the tile has
     *     them already
     * @param source null if no voxel is hard
     */
    record Built(
            long version,
            CollidingVoxels hard,
            TriangleMesh triangles,
            TriangleGrid grid,
            @Nullable StaticMesh mesh,
            @Nullable TileLiquid liquid,
            TileVoxels.@Nullable Fingerprint source) {
        /** Returns about how much heap it takes, with the grid of its triangles. */
        long bytes() {
            return 1024
                    + hard.bytes()
                    + 60L * triangles.count()
                    + (liquid == null ? 0 : liquid.cells().bytes());
        }

        /** Returns it with a mesh for PhysX. */
        Built cooked(SectionKey key) {
            Vector3d corner = new Vector3d(key.x(), key.y(), key.z()).mul(key.metres());
            return new Built(
                    version,
                    hard,
                    triangles,
                    grid,
                    triangles.count() == 0
                            ? null
                            : new StaticMesh(
                                    corner,
                                    triangles.points(),
                                    triangles.corners(),
                                    triangles.friction()),
                    liquid,
                    source);
        }
    }

    /**
     * What a worker keeps from one tile to the next. One rough tile makes them grow to 8 MB, so
     * each worker holds its own only weakly.
     */
    private static final class Buffers {
        private static final ThreadLocal<WeakReference<Buffers>> OF_THREAD =
                ThreadLocal.withInitial(() -> new WeakReference<>(null));

        final TileVoxels voxels = new TileVoxels();
        final SurfaceNet net = new SurfaceNet(voxels);
        final MeshSimplifier simplifier = new MeshSimplifier();

        static Buffers ofThread() {
            Buffers buffers = OF_THREAD.get().get();
            if (buffers == null) {
                buffers = new Buffers();
                OF_THREAD.set(new WeakReference<>(buffers));
            }
            return buffers;
        }
    }

    /** The widest part of a tile's rim. */
    static final int RIM_CELLS = -2 * TileVoxels.WITH_RIM.minX();

    private final SectionKey key;
    private final PhysicsMaterials materials;
    private final Buffers buffers = Buffers.ofThread();
    private final long[] mask = new long[EDGE];
    private @Nullable TileLiquid liquid;
    private @Nullable VoxelVolume ids;
    private boolean anyHard;

    TileMesher(SectionKey key, PhysicsMaterials materials) {
        this.key = key;
        this.materials = materials;
    }

    /** Returns the cells that a tile depends on: its own, and a rim. */
    static Box cellsOf(SectionKey key) {
        return bricksOf(key).scaled(2);
    }

    /**
     * Builds the tile. Many changes near one leave its form alone: those of leaves and liquids, and
     * most of those in its rim. Then it keeps the triangles of its earlier version.
     */
    Built build(TerrainSnapshot world, @Nullable Built earlier) {
        TileVoxels voxels = buffers.voxels;
        voxels.clear();
        if (world.level() > 0) {
            anyHard = true;
            readCells(world);
        } else {
            readVoxels(world);
        }
        if (!anyHard) {
            return new Built(
                    world.version(),
                    CollidingVoxels.NONE,
                    TriangleMesh.NONE,
                    new TriangleGrid(TriangleMesh.NONE, key.metres()),
                    null,
                    liquid,
                    null);
        }
        if (earlier != null && earlier.source != null && voxels.matches(earlier.source)) {
            var triangles =
                    new TriangleMesh(earlier.triangles.points(), earlier.triangles.corners());
            return new Built(
                    world.version(),
                    earlier.hard,
                    withFriction(triangles),
                    earlier.grid,
                    null,
                    liquid,
                    earlier.source);
        }
        voxels.findSolidCells();
        buffers.simplifier.clear();
        buffers.net.span((float) key.metres() / (EDGE * BRICKS), buffers.simplifier);
        buffers.simplifier.simplify();
        TriangleMesh triangles = withFriction(buffers.simplifier.result());
        return new Built(
                world.version(),
                new CollidingVoxels(voxels),
                triangles,
                new TriangleGrid(triangles, key.metres()),
                null,
                liquid,
                voxels.fingerprint());
    }

    private TriangleMesh withFriction(TriangleMesh triangles) {
        return TileFriction.of(triangles, key, Objects.requireNonNull(ids), materials);
    }

    private static Box bricksOf(SectionKey key) {
        return TileVoxels.WITH_RIM.moved(key.x() * BRICKS, key.y() * BRICKS, key.z() * BRICKS);
    }

    private void readVoxels(TerrainSnapshot world) {
        Box bricks = bricksOf(key);
        VoxelVolume generated =
                world.holds(bricks.scaled(EDGE))
                        ? null
                        : world.generate(VoxelBoxes.regionOfBricks(0, bricks));
        Region own = TileLiquid.regionOf(key, 0);
        VoxelVolume source =
                generated != null
                        ? generated
                        : world.around(own.minX() >> 6, own.minY() >> 6, own.minZ() >> 6);
        // A chunk of one id comes in cubes that are smaller than a tile.
        ids = source.region().sizeX() < own.sizeX() ? world.generate(own) : source;
        liquid = TileLiquid.of(key, ids);
        bricks.touched(3)
                .forEach(
                        (x, y, z) -> {
                            VoxelVolume around =
                                    generated != null ? generated : world.around(x, y, z);
                            Block block = around.grid().block(x, y, z);
                            if (block.uniformId() == MIXED) {
                                read(block, bricks.inBlock(x, y, z));
                            } else if (materials.is(block.uniformId(), PhysicsMaterials.HARD)) {
                                fill(bricks.inBlock(x, y, z));
                            }
                        });
    }

    private void fill(Box bricks) {
        anyHard = true;
        Box own = bricks.moved(-key.x() * BRICKS, -key.y() * BRICKS, -key.z() * BRICKS);
        for (int y = own.minY(); y < own.maxY(); y++) {
            for (int z = own.minZ(); z < own.maxZ(); z++) {
                buffers.voxels.fillBricks(own.minX(), y, z, own.maxX() - own.minX());
            }
        }
    }

    private void read(Block block, Box bricks) {
        int cornerX = key.x() * BRICKS;
        for (int y = bricks.minY(); y < bricks.maxY(); y++) {
            for (int z = bricks.minZ(); z < bricks.maxZ(); z++) {
                readRow(
                        block,
                        Block.brickIndex(0, y, z),
                        bricks.minX() - cornerX,
                        bricks.maxX() - cornerX,
                        y - key.y() * BRICKS,
                        z - key.z() * BRICKS);
            }
        }
    }

    /** Reads some of the bricks in a row along X. Coordinates count from the tile's corner. */
    private void readRow(Block block, int firstBrick, int fromX, int toX, int y, int z) {
        for (int x = fromX; x < toX; x++) {
            int brick = firstBrick + (x & 7);
            int id = block.brickId(brick);
            if (id == MIXED) {
                materials.select(block, brick, PhysicsMaterials.HARD, mask);
                anyHard |= buffers.voxels.setBrick(x, y, z, mask);
            } else if (materials.is(id, PhysicsMaterials.HARD)) {
                anyHard = true;
                buffers.voxels.fillBrick(x, y, z);
            }
        }
    }

    /** A world of larger voxels is read in cells, each of which is full or empty. */
    private void readCells(TerrainSnapshot world) {
        VoxelVolume cells =
                world.generate(VoxelBoxes.regionOfBricks(key.level(), cellsOf(key).touched(3)));
        ids = cells;
        liquid = TileLiquid.of(key, cells);
        bricksOf(key)
                .forEach(
                        (x, y, z) -> {
                            int solid = 0;
                            for (int i = 0; i < 8; i++) {
                                int id =
                                        cells.get(
                                                2 * x + (i & 1),
                                                2 * y + (i >> 2),
                                                2 * z + ((i >> 1) & 1));
                                solid |= materials.is(id, PhysicsMaterials.HARD) ? 1 << i : 0;
                            }
                            TileVoxels.voxelsOfCells(solid, mask);
                            buffers.voxels.setBrick(
                                    x - key.x() * BRICKS,
                                    y - key.y() * BRICKS,
                                    z - key.z() * BRICKS,
                                    mask);
                        });
    }
}
