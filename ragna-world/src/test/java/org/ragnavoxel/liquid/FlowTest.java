package org.ragnavoxel.liquid;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.ragnavoxel.liquid.Pool.AIR;
import static org.ragnavoxel.liquid.Pool.ROCK;
import static org.ragnavoxel.liquid.Pool.WATER;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.joml.Vector3i;
import org.junit.jupiter.api.Test;
import org.ragnavoxel.core.jobs.JobSystem;
import org.ragnavoxel.ecs.Entity;
import org.ragnavoxel.objects.Transform;
import org.ragnavoxel.scene.VoxelScene;
import org.ragnavoxel.voxel.Material;
import org.ragnavoxel.voxel.Palette;
import org.ragnavoxel.voxel.VoxelVolume;
import org.ragnavoxel.world.ChangeSet;

/** Liquids in a scene, against known answers. */
class FlowTest {
    @Test
    void twoJoinedTanksEndLevelAcrossAChunkBorder() {
        try (var pool = Pool.scene()) {
            pool.tank(900, 64, 100, 1021, 200, 200, 120);
            pool.tank(1022, 64, 100, 1143, 200, 200, 20);
            pool.settle();
            assertEquals(184, pool.levelAt(950, 70, 150), "A wall of one voxel holds");
            assertEquals(84, pool.levelAt(1100, 70, 150));
            long volume = pool.count(WATER);

            pool.fill(1021, 64, 140, 1022, 84, 165, AIR);
            pool.run(20);
            assertTrue(
                    pool.flow.sample(Pool.metres(1030, 70, 150)).orElseThrow().current().x() > 0.2);
            pool.settle();
            assertEquals(134, pool.levelAt(950, 70, 150), 1);
            assertEquals(134, pool.levelAt(1100, 70, 150), 1);
            assertEquals(volume, pool.count(WATER));
            assertEquals(0, pool.flow.activeTiles());
        }
    }

    @Test
    void waterRisesInTheOtherArmOfAUPipe() {
        try (var pool = Pool.scene()) {
            pool.fill(80, 64, 80, 420, 400, 160, ROCK);
            pool.fill(100, 70, 100, 140, 400, 140, AIR);
            pool.fill(350, 70, 100, 390, 400, 140, AIR);
            pool.fill(140, 70, 110, 350, 90, 130, AIR);
            pool.fill(100, 70, 100, 140, 370, 140, WATER);
            pool.settle();
            double level = 70 + (300 * 1600 - 210 * 400) / 3200.0;
            assertEquals(level, pool.levelAt(120, 100, 120), 1);
            assertEquals(level, pool.levelAt(370, 100, 120), 1);
            assertEquals(300 * 1600, pool.count(WATER));
        }
    }

    @Test
    void aStillPipeSpoutsWhenItIsTappedFarFromItsTank() {
        try (var pool = Pool.scene()) {
            pool.fill(80, 64, 80, 900, 300, 160, ROCK);
            pool.fill(100, 70, 100, 140, 300, 140, AIR);
            pool.fill(100, 70, 100, 140, 270, 140, WATER);
            pool.fill(140, 70, 110, 880, 90, 130, WATER);
            pool.settle();
            pool.fill(860, 90, 110, 880, 300, 130, AIR);
            pool.settle();
            assertEquals((270 * 1600 + 90 * 400) / 2000.0, pool.levelAt(870, 100, 120), 1);
        }
    }

    @Test
    void aBreachedDamEmptiesAndRemeshesNothingWhileItRuns() {
        try (var pool = Pool.scene()) {
            pool.tank(100, 64, 100, 600, 130, 300, 0);
            pool.fill(100, 64, 100, 229, 160, 300, ROCK);
            pool.tank(101, 160, 120, 228, 260, 280, 80);
            pool.settle();
            long volume = pool.count(WATER);
            pool.fill(228, 160, 170, 229, 260, 230, AIR);
            List<ChangeSet> changes = new ArrayList<>();
            var _ = pool.terrain().subscribe(changes::add);
            pool.run(120);
            assertEquals(List.of(), changes);
            assertFalse(pool.flow.isStill());
            pool.settle();
            assertEquals(volume, pool.count(WATER));
            long left = pool.count(WATER, 96, 160, 96, 232, 264, 304);
            assertTrue(left < volume / 100, left + " voxels are left");
            assertEquals(64 + volume / (371.0 * 200), pool.levelAt(500, 65, 200), 1);
            assertTrue(changes.stream().allMatch(each -> each.cause().equals(LiquidFlow.CAUSE)));
        }
    }

    @Test
    void theLastCentimetresOfAWideTankRunOffInSeconds() {
        try (var pool = Pool.scene()) {
            pool.tank(100, 64, 100, 500, 130, 300, 0);
            pool.fill(100, 64, 100, 301, 140, 300, ROCK);
            pool.tank(101, 140, 101, 300, 160, 299, 6);
            pool.settle();
            pool.fill(300, 140, 170, 301, 160, 230, AIR);
            double seconds = pool.settle();
            assertTrue(seconds < 15, seconds + " s");
            assertTrue(pool.count(WATER, 96, 144, 96, 304, 168, 304) == 0);
            assertTrue(pool.count(WATER, 96, 136, 96, 304, 144, 304) < 200 * 200);
        }
    }

    @Test
    void aHollowDugUnderDeepWaterThrowsNoneOverTheRim() {
        try (var pool = Pool.scene()) {
            pool.tank(96, 64, 96, 224, 336, 224, 256);
            pool.settle();
            pool.fill(176, 40, 128, 224, 64, 192, AIR);
            pool.settle();
            assertEquals(128 * 128 * 256, pool.count(WATER, 96, 0, 96, 224, 336, 224));
        }
    }

    @Test
    void aSlantingWallOfOneVoxelHolds() {
        try (var pool = Pool.scene()) {
            pool.tank(100, 64, 100, 200, 200, 200, 0);
            var min = new Vector3i(100, 64, 100);
            pool.terrain()
                    .fillWhere(min, new Vector3i(200, 200, 200), ROCK, (x, _, z) -> x == z + 5);
            pool.terrain()
                    .fillWhere(min, new Vector3i(200, 190, 200), WATER, (x, _, z) -> x > z + 5);
            VoxelVolume before = pool.read(0, 0, 0, 256, 256, 256);
            pool.settle();
            assertEquals(before, pool.read(0, 0, 0, 256, 256, 256));
        }
    }

    @Test
    void placedWaterFallsAndEachSingleVoxelCounts() {
        try (var pool = Pool.scene()) {
            pool.tank(100, 64, 100, 164, 164, 164, 0);
            pool.fill(110, 400, 110, 142, 432, 142, WATER);
            pool.run(20);
            assertTrue(Double.isNaN(pool.levelAt(120, 64, 120)), "5 m take a second");
            pool.run(60);
            assertTrue(pool.levelAt(120, 64, 120) > 64);
            for (int i = 0; i < 10; i++) {
                pool.terrain().setVoxel(130, 150, 130, WATER);
                pool.run(4);
            }
            pool.settle();
            assertEquals(32 * 32 * 32 + 10, pool.count(WATER, 96, 64, 96, 168, 80, 168));
            assertEquals(32 * 32 * 32 + 10, pool.count(WATER));
        }
    }

    @Test
    void aSolidDisplacesWaterAndItsUndoAddsNone() {
        try (var pool = Pool.scene()) {
            pool.tank(100, 64, 100, 228, 200, 228, 48);
            pool.settle();
            pool.terrain().checkpoint();
            pool.fill(130, 64, 130, 194, 200, 194, ROCK);
            pool.settle();
            assertEquals(64 + 64, pool.levelAt(110, 70, 110));
            assertEquals(128 * 128 * 48, pool.count(WATER));

            assertTrue(pool.terrain().undo());
            pool.settle();
            assertEquals(64 + 48, pool.levelAt(160, 70, 160));
            assertEquals(128 * 128 * 48, pool.count(WATER));
        }
    }

    @Test
    void aLakeAndItsPierThatAreBuiltTogetherStayAsBuilt() {
        try (var pool = Pool.scene()) {
            pool.tank(100, 64, 100, 228, 200, 228, 48);
            pool.fill(130, 64, 130, 194, 200, 194, ROCK);
            long version = pool.terrain().version();
            pool.settle();
            assertEquals(version, pool.terrain().version());
        }
    }

    @Test
    void undoingADigPutsTheGroundBackAndTheWaterToo() {
        try (var pool = Pool.scene()) {
            pool.fill(80, 64, 80, 400, 250, 250, ROCK);
            pool.tank(100, 64, 100, 228, 250, 228, 80);
            pool.settle();
            VoxelVolume before = pool.read(0, 0, 0, 512, 256, 256);
            pool.terrain().checkpoint();
            pool.fill(228, 80, 130, 350, 250, 190, AIR);
            pool.settle();
            assertEquals(WATER, pool.terrain().voxelAt(340, 90, 150));

            assertTrue(pool.terrain().undo());
            pool.settle();
            assertEquals(before, pool.read(0, 0, 0, 512, 256, 256));
        }
    }

    @Test
    void waterWithNowhereToGoIsCrushedAndTheLedgerSaysSo() {
        try (var pool = Pool.scene()) {
            pool.fill(64, 64, 64, 192, 300, 192, ROCK);
            pool.fill(100, 100, 100, 140, 140, 140, WATER);
            pool.settle();
            pool.fill(100, 100, 100, 140, 140, 110, ROCK);
            pool.settle();
            assertEquals(40 * 40 * 30, pool.count(WATER));
            assertEquals(40 * 40 * 10, pool.flow.ledger().crushed());
        }
    }

    @Test
    void aSourceFillsAndADrainEmptiesAtTheirRates() {
        try (var pool = Pool.scene()) {
            pool.tank(100, 64, 100, 228, 200, 228, 0);
            var world = pool.engine.world();
            Entity spring = world.create(Transform.at(2, 3, 2), new LiquidSource("water", 0.5));
            pool.run(240);
            assertFalse(pool.flow.isStill());
            world.destroy(spring);
            pool.settle();
            assertEquals(2 * 64 * 64 * 64, pool.count(WATER));
            assertEquals(96, pool.levelAt(200, 70, 200));

            world.create(Transform.at(3, 1.25, 3), new LiquidDrain(0.1));
            pool.run(120);
            assertEquals(0.2, pool.flow.ledger().toDrains() / Math.pow(64, 3), 0.005);
            pool.settle();
            assertEquals(80, pool.levelAt(200, 70, 200), 1);
            assertEquals(pool.flow.ledger().balance(), pool.count(WATER));

            world.create(Transform.at(2, 3, 2), new LiquidSource("rock", 1));
            assertTrue(
                    assertThrows(IllegalStateException.class, () -> pool.run(1))
                            .getMessage()
                            .contains("'rock'"));
        }
    }

    @Test
    void aSourceInATerrainWhereNothingFlowsSaysWhy() {
        try (var pool = Pool.scene()) {
            Material still = Material.builder("water").kind(Material.Kind.LIQUID).build();
            pool.engine.terrain().set(new VoxelScene(Palette.of(still), 1, 1, 1));
            pool.engine.world().create(Transform.at(2, 3, 2), new LiquidSource("water", 1));
            assertTrue(
                    assertThrows(IllegalStateException.class, () -> pool.run(1))
                            .getMessage()
                            .contains("flowing(true)"));
        }
    }

    @Test
    void randomEditsConserveVolumeAndEndTheSameOnAnyNumberOfThreads() {
        for (int seed = 4; seed < 4 + Integer.getInteger("ragna.floods", 1); seed++) {
            assertEquals(dig(seed, 1), dig(seed, 4), "Seed " + seed);
        }
    }

    static VoxelVolume dig(int seed, int threads) {
        try (var jobs = new JobSystem(threads);
                var pool = Pool.scene(new LiquidPlugin().withJobs(jobs))) {
            pool.tank(150, 64, 150, 400, 500, 400, 0);
            pool.fill(150, 64, 150, 400, 260, 400, ROCK);
            pool.fill(150, 260, 150, 400, 300, 400, WATER);
            pool.run(1);
            var random = new Random(seed);
            for (int edit = 0; edit < 40; edit++) {
                int radius = 8 + random.nextInt(40);
                var at =
                        new Vector3i(
                                200 + random.nextInt(150),
                                120 + random.nextInt(160),
                                200 + random.nextInt(150));
                boolean builds = random.nextInt(4) == 0;
                pool.terrain()
                        .edit(
                                new Vector3i(at).sub(radius, radius, radius),
                                new Vector3i(at).add(radius, radius, radius),
                                (x, y, z, id) ->
                                        at.distance(x, y, z) > radius
                                                ? id
                                                : builds ? ROCK : id == ROCK ? AIR : id);
                pool.run(random.nextInt(12));
                pool.run(1);
                LiquidLedger ledger = pool.flow.ledger();
                assertEquals(
                        250 * 250 * 40,
                        pool.count(WATER) + ledger.unwritten() - ledger.balance(),
                        "Edit " + edit);
            }
            pool.settle();
            assertEquals(250 * 250 * 40 + pool.flow.ledger().balance(), pool.count(WATER));
            return pool.read(0, 0, 0, 512, 512, 512);
        }
    }
}
