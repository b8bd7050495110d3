package org.ragnavoxel.liquid;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.ragnavoxel.liquid.Pool.AIR;
import static org.ragnavoxel.liquid.Pool.ROCK;
import static org.ragnavoxel.liquid.Pool.WATER;

import org.joml.Vector3d;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.ragnavoxel.core.jobs.JobSystem;
import org.ragnavoxel.ecs.Entity;
import org.ragnavoxel.ecs.World;
import org.ragnavoxel.ecs.data.Saved;
import org.ragnavoxel.engine.QuickSaves;
import org.ragnavoxel.liquid.internal.FlowSave;
import org.ragnavoxel.objects.Transform;
import org.ragnavoxel.streaming.ChunkStreamer;
import org.ragnavoxel.voxel.chunks.ChunkStore;

/** Liquids in a streamed world of which nothing is loaded, and in its saves. */
class SeaTest {
    private static final long TANK = 100 * 100 * 90;

    @Test
    void theSeaFillsAPitAndStaysLevel() {
        try (var pool = Pool.coast(ChunkStore.inMemory(), new LiquidPlugin())) {
            pool.fill(300, -100, -60, 428, 64, 68, AIR);
            pool.run(2);
            assertEquals(0, pool.flow.activeTiles(), "A dry hole wakes nothing");
            pool.fill(0, -30, -20, 300, 64, 20, AIR);
            pool.settle();
            long hole = 128 * 128 * 100 + 300 * 40 * 30;
            assertEquals(hole, pool.count(WATER, 0, -128, -128, 512, 128, 128));
            assertEquals(hole, pool.flow.ledger().balance());
            assertEquals(1024 * 1024 * 128, pool.count(WATER, -1024, -128, -512, 0, 128, 512));

            pool.fill(-200, 100, 0, -150, 150, 50, WATER);
            pool.settle();
            assertEquals(hole - 50 * 50 * 50, pool.flow.ledger().balance());
            assertEquals(0, pool.count(WATER, -1024, 0, -512, 512, 256, 512));
        }
    }

    @Test
    void aSmallDigLeavesNoDentInTheSea() {
        try (var pool = Pool.coast(ChunkStore.inMemory(), new LiquidPlugin())) {
            pool.fill(-140, -10, 120, -130, 0, 130, AIR);
            pool.settle();
            assertEquals(512 * 512 * 128, pool.count(WATER, -512, -128, 0, 0, 128, 512));
        }
    }

    @Test
    void aCofferdamIsPumpedOutAcrossAQuickLoadAndFillsThroughABreach() {
        try (var pool = Pool.shallowSea()) {
            // The walls are one voxel thick, and lie in the eight tiles around an untouched one.
            pool.fill(-1033, -16, -9, -759, 16, 265, ROCK);
            pool.fill(-1032, -16, -8, -760, 16, 264, AIR);
            pool.fill(-1032, -16, -8, -760, 0, 264, WATER);
            pool.settle();
            long sea = seaBalance(pool);
            assertEquals(
                    0, pool.count(WATER, -1280, 0, -256, -512, 16, -16), "No bump is left outside");
            long full = pool.count(WATER, -1032, -16, -8, -760, 16, 264);
            World world = pool.engine.world();
            for (int i = 0; i < 16; i++) {
                world.create(
                        Transform.at(-15.5 + i % 4, -0.25, 0.5 + (i >> 2)),
                        new LiquidDrain(0.1),
                        Saved.ALWAYS_LOADED);
            }
            pool.run(60);
            QuickSaves saves = pool.engine.resource(QuickSaves.class);
            saves.save("half").join();
            var _ = saves.load("half");
            for (int steps = 0; pool.flow.ledger().toDrains() < 272 * 272 * 12; steps++) {
                assertTrue(steps < 3600);
                pool.run(1);
            }
            world.query(LiquidDrain.class).entities().forEach(world::destroy);
            pool.settle();
            long inside = pool.count(WATER, -1032, -16, -8, -760, 16, 264);

            assertEquals(full - inside, pool.flow.ledger().toDrains());
            assertEquals(sea, seaBalance(pool));

            pool.fill(-760, -16, 64, -759, 16, 192, AIR);
            pool.settle();
            assertEquals(272 * 272 * 16, pool.count(WATER, -1032, -16, -8, -760, 16, 264));
        }
    }

    @Test
    void theSeaBehindAWallOfManyTilesIsCutOffUntilAGapOfAWholeTileOpensIt() {
        try (var pool = Pool.shallowSea()) {
            // A bay of 24 by 24 m against the shore, with a slit that cannot keep up with the pump.
            pool.fill(-1537, -16, -1, 0, 16, 0, ROCK);
            pool.fill(-1537, -16, 1536, 0, 16, 1537, ROCK);
            pool.fill(-1537, -16, 0, -1536, 16, 1535, ROCK);
            pool.engine.world().create(Transform.at(-12, -0.25, 12), new LiquidDrain(4));
            pool.run(90);
            assertTrue(pool.levelAt(-700, -16, 768) < -1);
            assertTrue(pool.flow.ledger().toDrains() > 20 * pool.flow.ledger().fromSea());

            pool.fill(-1537, -16, 500, -1536, 0, 800, WATER);
            pool.fill(-1537, 0, 500, -1536, 16, 800, AIR);
            pool.run(1);
            assertTrue(pool.levelAt(-700, -16, 768) < -1, "The sea has to flow in");
            pool.run(60);
            assertTrue(pool.flow.ledger().fromSea() > 100_000);
        }
    }

    @Test
    void aSmallLakeKeepsItsLevelUntilADamDividesIt() {
        for (boolean dammed : new boolean[] {false, true}) {
            try (var pool = Pool.lake(-2048)) {
                pool.fill(-1030, -16, 0, -1028, 16, dammed ? 1024 : 2, ROCK);
                pool.settle();
                long before = pool.flow.ledger().fromSea();
                pool.engine.world().create(Transform.at(-6, -0.25, 10), new LiquidDrain(1));
                pool.run(30);
                LiquidLedger ledger = pool.flow.ledger();
                assertTrue(ledger.toDrains() > 0);
                assertEquals(
                        dammed ? 0 : 1,
                        (double) (ledger.fromSea() - before) / ledger.toDrains(),
                        0.01);
            }
        }
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aTunnelOfMoreTilesThanTheLimitFillsInTurns(boolean workerKeepsUp) {
        try (var pool = Pool.coast(ChunkStore.inMemory(), new LiquidPlugin().withMaxTiles(16))) {
            pool.fill(0, -120, 100, 20 * 256, -112, 116, AIR);
            pool.fill(0, -120, 100, 17 * 256, -112, 116, WATER);
            int most = 0;
            for (int steps = 0; steps < 2 || !pool.flow.isStill(); steps++) {
                assertTrue(steps < 3000);
                for (int i = 0; i < 8; i++) {
                    pool.engine.step(Pool.STEP);
                    if (workerKeepsUp) {
                        pool.engine.awaitSettled();
                    }
                }
                pool.run(1);
                most = Math.max(most, pool.flow.activeTiles());
            }
            assertEquals(16, most);
            assertEquals(20 * 256 * 8 * 16, pool.count(WATER, 0, -128, 96, 20 * 256, -64, 128));
            assertEquals(3 * 256 * 8 * 16, pool.flow.ledger().balance());
        }
    }

    @Test
    void aQuickLoadFromAnyMomentOfAFloodNeitherLosesNorDoubles() {
        try (var pool = Pool.coast(ChunkStore.inMemory(), new LiquidPlugin())) {
            buildTanks(pool);
            QuickSaves saves = pool.engine.resource(QuickSaves.class);
            pool.fill(300, 64, 140, 301, 100, 170, AIR);
            int slots = 0;
            long lastVersion = 0;
            boolean partlyWritten = false;
            for (int step = 0; step < 2 || !pool.flow.isStill(); step++) {
                assertTrue(step < 6000);
                boolean writes = pool.terrain().version() > lastVersion && step > 100;
                lastVersion = pool.terrain().version();
                if (step == 0 || step == 40 || (writes && !partlyWritten)) {
                    partlyWritten |= writes;
                    saves.save("slot" + slots++).join();
                }
                pool.run(1);
            }
            assertEquals(3, slots);
            for (int slot = 0; slot < slots; slot++) {
                var _ = saves.load("slot" + slot);
                assertFalse(pool.flow.isStill());
                pool.settle();
                assertLevel(pool);
            }
        }
    }

    @Test
    void anExitInMidFlowKeepsTheWaterAndItsSource() {
        var store = ChunkStore.inMemory();
        try (var pool = Pool.coast(store, new LiquidPlugin())) {
            buildTanks(pool);
            pool.fill(300, 64, 140, 301, 100, 170, AIR);
            pool.engine.world().create(Transform.at(-4, 1, 2), new LiquidSource("water", 0));
            pool.run(40);
            // It displaces water that no step has looked at yet.
            pool.fill(210, 64, 110, 220, 74, 120, ROCK);
        }
        try (var pool = Pool.coast(store, new LiquidPlugin())) {
            var _ =
                    pool.engine
                            .world()
                            .resource(ChunkStreamer.class)
                            .addFocus(new Vector3d(0, 1, 0));
            pool.engine.awaitSettled();
            assertTrue(
                    pool.flow.sample(Pool.metres(306, 65, 150)).orElseThrow().current().x() > 0.1);
            assertEquals(1, pool.engine.world().query(LiquidSource.class).count());
            pool.settle();
            assertLevel(pool);
        }
    }

    @Test
    void aFloodOfManyTilesIsTheSameToTheByteOnAnyNumberOfThreads() {
        assertArrayEquals(wideFlood(1), wideFlood(4));
    }

    @Test
    void damagedBytesAreRefused() {
        assertThrows(
                IllegalArgumentException.class,
                () -> FlowSave.fromBytes(new byte[] {'L', 0, 1, 2, 3, 4, 5}));
    }

    private static byte[] wideFlood(int threads) {
        try (var jobs = new JobSystem(threads);
                var pool = Pool.coast(ChunkStore.inMemory(), new LiquidPlugin().withJobs(jobs))) {
            pool.fill(20, 64, 20, 1500, 128, 1500, WATER);
            pool.engine.awaitSettled();
            pool.run(70);
            assertTrue(pool.flow.activeTiles() > 40 && pool.flow.ledger().toSea() > 0);
            World world = pool.engine.world();
            Entity kept = world.query(FlowEntity.State.class).entities().getFirst();
            return world.get(kept, FlowEntity.State.class).flow().toBytes();
        }
    }

    private static long seaBalance(Pool pool) {
        return pool.flow.ledger().fromSea() - pool.flow.ledger().toSea();
    }

    private static void buildTanks(Pool pool) {
        pool.tank(200, 64, 100, 300, 170, 200, 90);
        pool.tank(301, 64, 100, 401, 170, 200, 0);
        pool.settle();
    }

    private static void assertLevel(Pool pool) {
        assertEquals(TANK, pool.count(WATER, 0, 0, 0, 512, 256, 256));
        assertEquals(TANK / 2.0, (double) pool.count(WATER, 0, 0, 0, 304, 256, 256), TANK / 40.0);
        assertEquals(0, pool.flow.ledger().balance());
    }
}
