package org.ragnavoxel.liquid;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.ragnavoxel.liquid.Pool.AIR;
import static org.ragnavoxel.liquid.Pool.ROCK;
import static org.ragnavoxel.liquid.Pool.WATER;

import java.util.Random;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.joml.Vector3i;
import org.junit.jupiter.api.Test;
import org.ragnavoxel.streaming.ChunkStreamer;
import org.ragnavoxel.voxel.Region;
import org.ragnavoxel.voxel.VoxelVolume;
import org.ragnavoxel.voxel.chunks.ChunkStore;
import org.ragnavoxel.voxel.query.VoxelFilter;
import org.ragnavoxel.world.VoxelWorld;

/** What a terrain's queries see of liquid while it moves. */
class MovingVoxelsTest {
    private static final Vector3dc DOWN = new Vector3d(0, -1, 0);

    @Test
    void voxelsRaysAndBoxesFindTheWaterWhereItIs() {
        try (var pool = Pool.scene()) {
            pool.tank(900, 64, 100, 1000, 200, 200, 120);
            pool.tank(1001, 64, 100, 1101, 200, 200, 0);
            pool.settle();
            pool.fill(1000, 64, 130, 1001, 84, 170, AIR);
            pool.run(150);
            assertFalse(pool.flow.isStill());
            VoxelWorld terrain = pool.terrain();
            for (int x : new int[] {900, 950, 999, 1001, 1050, 1100}) {
                double level = pool.levelAt(x, 70, 110);
                assertTrue(level > 80 && level < 170);
                int top = (int) Math.round(level);
                assertEquals(WATER, terrain.voxelAt(x, top - 1, 110));
                assertEquals(AIR, terrain.voxelAt(x, top, 110));
                var hit = terrain.raycast(Pool.metres(x, 300, 110), DOWN, 9, VoxelFilter.ANY);
                assertEquals(top - 1, hit.orElseThrow().y());
                assertEquals(
                        63, terrain.raycast(Pool.metres(x, 300, 110), DOWN, 9).orElseThrow().y());
            }
            assertFalse(
                    terrain.overlaps(
                            Pool.metres(900, 175, 100),
                            Pool.metres(999, 183, 199),
                            VoxelFilter.LIQUID));
            assertEquals(AIR, terrain.voxelAt(1102, 70, 110), "Behind a wall of one voxel");

            VoxelVolume now =
                    pool.flow.snapshot(terrain).read(new Region(0, 768, 0, 0, 1280, 256, 256));
            long volume = now.blocks().stream().mapToLong(block -> block.count(WATER)).sum();
            assertEquals(100 * 100 * 120, (double) volume, 100 * 100 / 2.0);
            assertAgree(terrain, now);

            terrain.setVoxel(1050, 190, 150, WATER);
            assertEquals(WATER, terrain.voxelAt(1050, 190, 150), "An edit shows at once");
            assertEquals(
                    190,
                    terrain.raycast(Pool.metres(1050, 300, 150), DOWN, 9, VoxelFilter.LIQUID)
                            .orElseThrow()
                            .y());
        }
    }

    @Test
    void waterThatFallsIsFoundInTheAirAndASlantingWallKeepsItsOtherSideDry() {
        try (var pool = Pool.scene()) {
            pool.tank(96, 64, 96, 160, 200, 160, 0);
            pool.terrain()
                    .fillWhere(
                            new Vector3i(96, 64, 96),
                            new Vector3i(160, 200, 160),
                            ROCK,
                            (x, _, z) -> x == z + 5);
            pool.fill(144, 400, 96, 160, 464, 112, WATER);
            pool.run(30);
            var hit =
                    pool.terrain().raycast(Pool.metres(150, 600, 100), DOWN, 9, VoxelFilter.LIQUID);
            assertEquals(464 - 64 * 9.81 / 8, hit.orElseThrow().y(), 10);
            pool.run(80);
            assertFalse(pool.flow.isStill());
            assertEquals(WATER, pool.terrain().voxelAt(140, 65, 134));
            assertEquals(AIR, pool.terrain().voxelAt(138, 65, 134));
        }
    }

    @Test
    void aWorldOfCubesShowsWholeCubes() {
        try (var pool = Pool.coast(ChunkStore.inMemory(), new LiquidPlugin(), 4, 3600)) {
            pool.engine.world().resource(ChunkStreamer.class).addFocus(new Vector3d());
            pool.fill(0, -64, 0, 128, 64, 64, AIR);
            pool.terrain().flushEdits();
            pool.run(120);
            assertFalse(pool.flow.isStill());
            assertEquals(WATER, pool.terrain().voxelAt(100, -60, 30));
            var hit = pool.terrain().raycast(Pool.metres(100, 60, 30), DOWN, 9, VoxelFilter.LIQUID);
            assertEquals(pool.levelAt(104, -60, 24), 64 * hit.orElseThrow().point().y(), 8);
        }
    }

    @Test
    void editsTakeWaterFromWhereItHasComeAndAddItWhereItHasGone() {
        try (var pool = Pool.scene()) {
            pool.tank(900, 64, 100, 1000, 200, 200, 120);
            pool.tank(1001, 64, 100, 1101, 200, 200, 0);
            pool.settle();
            pool.fill(1000, 64, 130, 1001, 84, 170, AIR);
            pool.run(150);
            VoxelWorld terrain = pool.terrain();
            assertEquals(0, pool.count(WATER, 1008, 0, 0, 1280, 256, 256));

            terrain.setVoxel(1050, 66, 110, AIR);
            pool.fill(1060, 64, 110, 1080, 70, 130, AIR);
            pool.run(1);
            long carved = 1 + 20 * 6 * 20;
            assertEquals(carved, pool.flow.ledger().carved());

            // Its upper half changes stored voxels, and its lower half none.
            pool.fill(910, 180, 110, 930, 188, 130, WATER);
            pool.fill(910, 180, 110, 930, 188, 130, WATER);
            terrain.setVoxel(950, 182, 150, WATER);
            pool.fill(960, 64, 110, 980, 70, 130, WATER);
            pool.settle();
            assertEquals(100 * 100 * 120 - carved + 20 * 8 * 20 + 1, pool.count(WATER));
        }
    }

    @Test
    void airTakesWaterThatFalls() {
        try (var pool = Pool.coast(ChunkStore.inMemory(), new LiquidPlugin(), 4, 3600)) {
            pool.fill(512, 512, 96, 528, 576, 112, WATER);
            pool.terrain().flushEdits();
            pool.run(30);
            pool.fill(500, 64, 90, 540, 600, 120, AIR);
            pool.terrain().flushEdits();
            pool.settle();
            assertEquals(16 * 64 * 16, pool.flow.ledger().carved());
        }
    }

    private static void assertAgree(VoxelWorld terrain, VoxelVolume snapshot) {
        var random = new Random(1);
        for (int i = 0; i < 20_000; i++) {
            int x = 890 + random.nextInt(220);
            int y = 60 + random.nextInt(140);
            int z = 90 + random.nextInt(120);
            assertEquals(terrain.voxelAt(x, y, z), snapshot.get(x, y, z));
            assertEquals(terrain.voxelAt(x, y, z), terrain.chunkAt(x >> 10, 0, 0).get(x, y, z));
        }
    }
}
