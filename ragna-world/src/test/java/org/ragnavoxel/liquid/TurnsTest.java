package org.ragnavoxel.liquid;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import org.joml.Vector3i;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.ragnavoxel.ecs.Entity;
import org.ragnavoxel.ecs.data.Saved;
import org.ragnavoxel.engine.QuickSaves;
import org.ragnavoxel.objects.Transform;
import org.ragnavoxel.voxel.chunks.ChunkStore;

/** More liquid wants to move than the limit on tiles allows. */
class TurnsTest {
    @Test
    void sourcesThatHoldEveryTileLeaveADigItsTurnAndGoOnAfterwards() {
        try (var pool = Pool.scene(new LiquidPlugin().withMaxTiles(16))) {
            pool.tank(1600, 64, 800, 1632, 120, 832, 0);
            pool.tank(1633, 64, 800, 1665, 120, 832, 32);
            pool.settle();
            List<Entity> sources = new ArrayList<>();
            for (int i = 0; i < 16; i++) {
                int x = 100 + 256 * (i % 8);
                int z = 100 + 256 * (i / 8);
                pool.tank(x, 64, z, x + 32, 200, z + 32, 0);
                var at = Transform.at((x + 8) / 64.0, 1.1, (z + 8) / 64.0);
                sources.add(pool.engine.world().create(at, new LiquidSource("water", 0.005)));
            }
            pool.run(30);
            assertEquals(16, pool.flow.activeTiles());

            pool.fill(1632, 64, 800, 1633, 120, 832, Pool.AIR);
            for (int second = 0; Double.isNaN(pool.levelAt(1610, 70, 810)); second++) {
                assertTrue(second < 15, "The dig is still dry");
                pool.run(60);
                assertTrue(pool.flow.activeTiles() <= 16);
            }
            pool.run(600);
            double level = pool.levelAt(110, 65, 110);
            pool.run(600);
            assertTrue(pool.levelAt(110, 65, 110) > level + 1);

            sources.forEach(pool.engine.world()::destroy);
            pool.settle();
            assertEquals(80, pool.levelAt(1610, 70, 810), 1);
            assertEquals(32 * 32 * 32 + pool.flow.ledger().fromSources(), pool.count(Pool.WATER));
        }
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aSolidInLiquidThatHasNoRoomToWakeDisplacesItLaterAlsoAfterALoad(boolean undone) {
        try (var pool = Pool.coast(ChunkStore.inMemory(), new LiquidPlugin().withMaxTiles(16))) {
            pool.tank(100, 64, 8100, 164, 160, 8164, 32);
            pool.settle();
            for (int i = 0; i < 16; i++) {
                pool.tank(100 + 512 * i, 64, 100, 116 + 512 * i, 200, 116, 0);
                var at = Transform.at((108 + 512 * i) / 64.0, 1.1, 108 / 64.0);
                pool.engine
                        .world()
                        .create(at, new LiquidSource("water", 0.001), Saved.ALWAYS_LOADED);
            }
            pool.run(20);
            assertEquals(16, pool.flow.activeTiles());

            pool.terrain().checkpoint();
            pool.fill(100, 64, 8100, 132, 80, 8164, Pool.ROCK);
            pool.terrain().flushEdits();
            pool.run(1);
            assertTrue(!undone || pool.terrain().undo());
            QuickSaves saves = pool.engine.resource(QuickSaves.class);
            saves.save("crowded").join();
            var _ = saves.load("crowded");
            pool.run(1);
            pool.engine
                    .world()
                    .query(LiquidSource.class)
                    .entities()
                    .forEach(pool.engine.world()::destroy);
            pool.settle();
            assertEquals(64 * 64 * 32, pool.count(Pool.WATER, 96, 64, 8096, 168, 192, 8168));
            assertEquals(
                    undone ? 96 : 104,
                    pool.count(Pool.WATER, 136, 64, 8104, 144, 192, 8112) / 64 + 64);
            assertEquals(0, pool.flow.ledger().carved());
        }
    }

    /** Odd seeds have a world of cubes. {@code -Dragna.floods=N} takes more. */
    @Test
    void twoLiquidsThatTakeTurnsUnderRandomEditsLoseNothing() {
        for (int seed = 0; seed < Integer.getInteger("ragna.floods", 1); seed++) {
            var plugin = new LiquidPlugin().withMaxTiles(16);
            try (var pool =
                    Pool.coast(ChunkStore.inMemory(), plugin, seed % 2 * (3 + seed % 3), 3600)) {
                var random = new Random(seed);
                List<Entity> sources = new ArrayList<>();
                for (int pit = 0; pit < 10; pit++) {
                    pool.fill(192 + 768 * pit, -192, 64, 320 + 768 * pit, 64, 128, Pool.AIR);
                    for (String name : pit % 2 == 0 ? List.of("water", "oil") : List.of("water")) {
                        var at = Transform.at(3.5 + 12 * pit, -1, 1.5);
                        sources.add(pool.engine.world().create(at, new LiquidSource(name, 0.05)));
                    }
                }
                for (int edit = 0; edit < 80; edit++) {
                    var min =
                            new Vector3i(
                                    192 + 768 * random.nextInt(10) + 32 * random.nextInt(4),
                                    -192,
                                    64);
                    int id = random.nextBoolean() ? Pool.ROCK : Pool.AIR;
                    pool.fill(min.x, min.y, min.z, min.x + 32, min.y + 32, min.z + 32, id);
                    pool.terrain().flushEdits();
                    pool.run(10);
                }
                sources.forEach(pool.engine.world()::destroy);
                pool.settle();
                long volume = 0;
                for (int pit = 0; pit < 10; pit++) {
                    for (int id : List.of(Pool.WATER, Pool.OIL)) {
                        volume +=
                                pool.count(id, 768 * pit + 192, -192, 64, 768 * pit + 320, 64, 128);
                    }
                }
                assertEquals(pool.flow.ledger().balance(), volume, "Seed " + seed);
            }
        }
    }

    /** {@code -Dragna.diggers=400} takes more, at the default limit. */
    @Test
    void playersWhoNeverStopDiggingAtTheShoreAllGetTheSea() {
        int players = Integer.getInteger("ragna.diggers", 12);
        var plugin = players < 400 ? new LiquidPlugin().withMaxTiles(16) : new LiquidPlugin();
        try (var pool = Pool.coast(ChunkStore.inMemory(), plugin)) {
            Set<Integer> wet = new HashSet<>();
            for (int step = 0; wet.size() < players; step++) {
                assertTrue(step < 30 * 60 + 15 * players, "Only " + wet + " have had water");
                for (int player = step % 40; player < players; player += 40) {
                    int z = 16_384 * player + 100;
                    int rim = step / 40 % 2 == 0 ? Pool.AIR : Pool.ROCK;
                    if (step < 40) {
                        pool.fill(0, -32, z, 48, 64, z + 32, Pool.AIR);
                    } else {
                        pool.fill(48, -8, z, 50, 64, z + 32, rim);
                    }
                    if (!Double.isNaN(pool.levelAt(40, -8, z + 16))) {
                        wet.add(player);
                    }
                }
                pool.run(1);
            }
        }
    }
}
