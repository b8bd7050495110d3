package org.ragnavoxel.liquid;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.ragnavoxel.liquid.Pool.AIR;
import static org.ragnavoxel.liquid.Pool.OIL;
import static org.ragnavoxel.liquid.Pool.ROCK;
import static org.ragnavoxel.liquid.Pool.WATER;

import java.util.Random;
import org.joml.Vector3d;
import org.joml.Vector3i;
import org.junit.jupiter.api.Test;
import org.ragnavoxel.core.jobs.JobSystem;
import org.ragnavoxel.objects.Transform;
import org.ragnavoxel.voxel.VoxelVolume;
import org.ragnavoxel.voxel.chunks.ChunkStore;

/** Two liquids in one place. Oil is the lighter. */
class LayersTest {
    @Test
    void randomShapesInTwoLiquidsKeepTheVolumeOnAnyNumberOfThreads() {
        for (int seed = 0; seed < Integer.getInteger("ragna.floods", 1); seed++) {
            assertEquals(stir(seed, 1), stir(seed, 4), "Seed " + seed);
        }
    }

    private static VoxelVolume stir(int seed, int threads) {
        try (var jobs = new JobSystem(threads);
                var pool = Pool.scene(new LiquidPlugin().withJobs(jobs))) {
            pool.tank(180, 64, 200, 560, 500, 320, 0);
            pool.fill(180, 64, 200, 300, 160, 320, Pool.WATER);
            pool.fill(440, 64, 200, 560, 140, 320, Pool.OIL);
            pool.run(20);
            var random = new Random(seed);
            long volume = 120 * 120 * (96 + 76);
            for (int edit = 0; edit <= 20; edit++) {
                var at =
                        new Vector3i(
                                220 + random.nextInt(300),
                                96 + random.nextInt(30),
                                235 + random.nextInt(50));
                int id = random.nextInt(3) == 0 ? Pool.ROCK : Pool.AIR;
                if (edit < 20) {
                    pool.terrain().fillSphere(at, 4 + random.nextInt(26), id);
                    pool.run(1 + random.nextInt(15));
                } else {
                    pool.settle();
                }
                LiquidLedger ledger = pool.flow.ledger();
                assertEquals(
                        volume + ledger.balance(),
                        pool.count(Pool.WATER) + pool.count(Pool.OIL) + ledger.unwritten(),
                        "Edit " + edit);
            }
            assertEquals(0, pool.flow.ledger().crushed());
            return pool.read(0, 0, 0, 768, 512, 512);
        }
    }

    @Test
    void twoThatRunIntoEachOtherNeverShareAPlaceAndEndInLayers() {
        try (var pool = Pool.scene()) {
            pool.tank(192, 64, 96, 320, 200, 160, 0);
            pool.fill(192, 64, 96, 224, 128, 160, WATER);
            pool.fill(288, 64, 96, 320, 96, 160, OIL);
            int met = 0;
            for (int step = 0; step < 120; step++) {
                pool.run(1);
                for (int x = 200; x < 320; x += 16) {
                    var low = pool.flow.sample(Pool.metres(x, 64, 120)).orElse(null);
                    if (low != null && low.id() == WATER) {
                        var over = new Vector3d(x / 64.0, low.surfaceY() + 0.001, 120 / 64.0);
                        var high = pool.flow.sample(over).orElse(null);
                        if (high != null) {
                            met++;
                            assertEquals(OIL, high.id());
                            assertEquals(
                                    low.surfaceY(), high.surfaceY() - high.depthMetres(), 1e-4);
                        }
                    }
                }
            }
            assertTrue(met > 300, met + " samples");
            pool.settle();
            assertLayers(pool, 192, 320, 16, 8);
        }
    }

    @Test
    void waterThatIsPouredOnStillOilLiftsItAndADrainLowersItAgain() {
        try (var pool = Pool.scene()) {
            pool.tank(96, 64, 96, 160, 300, 160, 0);
            pool.fill(96, 64, 96, 160, 80, 160, OIL);
            pool.settle();
            pool.fill(96, 150, 96, 128, 214, 160, WATER);
            pool.settle();
            assertLayers(pool, 96, 160, 32, 16);

            pool.engine.world().create(Transform.at(2, 1.25, 2), new LiquidDrain(0.2));
            pool.run(30);
            assertEquals(OIL, pool.flow.sample(Pool.metres(100, 94, 100)).orElseThrow().id());
            pool.settle();
            assertEquals(80, pool.levelAt(100, 70, 100), 1);
            assertEquals(
                    48 * 64 * 64 + pool.flow.ledger().balance(),
                    pool.count(WATER) + pool.count(OIL));
        }
    }

    @Test
    void oilStaysBehindAWallThatOnlyWaterPassesUnder() {
        try (var pool = Pool.scene()) {
            pool.tank(96, 64, 96, 224, 200, 160, 64);
            pool.fill(160, 80, 96, 176, 200, 160, ROCK);
            pool.fill(96, 128, 96, 160, 136, 160, OIL);
            pool.settle();
            pool.fill(176, 128, 96, 224, 160, 160, WATER);
            pool.settle();
            assertEquals(64 * 8 * 64, pool.count(OIL, 96, 136, 96, 160, 200, 160));
        }
    }

    @Test
    void oilFloatsOnTheSeaThroughASaveInMidFlow() {
        var store = ChunkStore.inMemory();
        try (var pool = Pool.coast(store, new LiquidPlugin())) {
            pool.fill(-140, 20, 100, -124, 36, 116, OIL);
            pool.run(25);
            assertFalse(pool.flow.isStill());
        }
        try (var pool = Pool.coast(store, new LiquidPlugin())) {
            pool.settle();
            assertEquals(16 * 16 * 16, pool.count(OIL, -512, 0, -256, 0, 8, 512));
            assertEquals(512L * 128 * 768, pool.count(WATER, -512, -128, -256, 0, 8, 512));
        }
    }

    @Test
    void randomEditsLoseNoneOfEither() {
        for (int seed = 0; seed < Integer.getInteger("ragna.floods", 1); seed++) {
            try (var pool = Pool.scene()) {
                pool.tank(200, 64, 200, 320, 400, 320, 0);
                pool.fill(200, 64, 200, 320, 160, 320, ROCK);
                pool.fill(200, 160, 200, 260, 190, 320, WATER);
                pool.fill(260, 160, 200, 320, 190, 320, OIL);
                pool.run(1);
                var random = new Random(seed);
                for (int edit = 0; edit < 20; edit++) {
                    var min =
                            new Vector3i(
                                    200 + random.nextInt(80),
                                    80 + random.nextInt(90),
                                    200 + random.nextInt(80));
                    var max =
                            new Vector3i(min)
                                    .add(
                                            5 + random.nextInt(35),
                                            5 + random.nextInt(60),
                                            5 + random.nextInt(35));
                    boolean builds = random.nextInt(4) == 0;
                    pool.terrain()
                            .edit(min, max, (_, _, _, id) -> builds ? ROCK : id == ROCK ? AIR : id);
                    pool.run(1 + random.nextInt(12));
                }
                pool.settle();
                assertEquals(
                        120 * 120 * 30 + pool.flow.ledger().balance(),
                        pool.count(WATER) + pool.count(OIL),
                        "Seed " + seed);
                assertEquals(0, pool.flow.ledger().carved());
            }
        }
    }

    private static void assertLayers(Pool pool, int fromX, int toX, int water, int oil) {
        long area = (toX - fromX) * 64L;
        assertEquals(area * water, pool.count(WATER));
        assertEquals(area * oil, pool.count(OIL));
        assertEquals(area * water, pool.count(WATER, fromX, 64, 96, toX, 64 + water, 160));
        assertEquals(
                area * oil, pool.count(OIL, fromX, 64 + water, 96, toX, 64 + water + oil, 160));
    }
}
