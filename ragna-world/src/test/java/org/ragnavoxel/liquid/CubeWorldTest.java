package org.ragnavoxel.liquid;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.ragnavoxel.liquid.Pool.AIR;
import static org.ragnavoxel.liquid.Pool.ROCK;
import static org.ragnavoxel.liquid.Pool.WATER;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.ragnavoxel.objects.Transform;
import org.ragnavoxel.voxel.Region;
import org.ragnavoxel.voxel.chunks.ChunkStore;

/** Liquids in worlds whose finest level is above 0. */
class CubeWorldTest {
    @Test
    void theSeaFillsAChannelOfCubesAcrossAnExit() {
        var store = ChunkStore.inMemory();
        try (var pool = Pool.coast(store, new LiquidPlugin(), 6, 3600)) {
            pool.fill(0, -64, 64, 5 * 64, 64, 128, AIR);
            pool.run(30);
            assertTrue(
                    pool.flow.sample(Pool.metres(40, -60, 90)).orElseThrow().current().x() > 0.5);
        }
        try (var pool = Pool.coast(store, new LiquidPlugin(), 6, 3600)) {
            pool.settle();
            assertEquals(5, cubes(pool, 0, -512));
            assertEquals(8 * 8 * 2, cubes(pool, -512, -512));
            assertEquals(5 << 18, pool.flow.ledger().balance());
        }
    }

    @ParameterizedTest
    @ValueSource(ints = {2, 4, 6})
    void aPondRunsIntoADigAndKeepsEveryCube(int level) {
        try (var pool = Pool.coast(ChunkStore.inMemory(), new LiquidPlugin(), level, 3600)) {
            int edge = 1 << level;
            pool.fill(64, 64, 0, 512, 256, 256, ROCK);
            pool.fill(128, 128, 64, 320, 256, 128, AIR);
            pool.fill(128, 128, 64, 320, 192, 128, WATER);
            pool.settle();
            long volume = cubes(pool, 0, 0);

            pool.fill(320, 128, 64, 320 + edge, 256, 64 + edge, AIR);
            pool.settle();
            assertEquals(
                    WATER,
                    pool.terrain()
                            .snapshot()
                            .read(region(level, 0, 0))
                            .get(320 >> level, 128 >> level, 64 >> level));
            assertEquals(volume, cubes(pool, 0, 0));

            pool.fill(192, 128, 64, 192 + edge, 128 + edge, 64 + edge, ROCK);
            pool.settle();
            assertEquals(volume, cubes(pool, 0, 0));
            assertEquals(new LiquidLedger(0, 0, 0, 0, 0, 0, 0), pool.flow.ledger());
        }
    }

    @Test
    void whatASourceGivesBeyondWholeCubesCountsAsDrained() {
        try (var pool = Pool.coast(ChunkStore.inMemory(), new LiquidPlugin(), 6, 3600)) {
            pool.fill(64, 0, 64, 192, 64, 128, AIR);
            var world = pool.engine.world();
            var spring = world.create(Transform.at(1.5, 0.5, 1.5), new LiquidSource("water", 0.5));
            pool.run(150);
            world.destroy(spring);
            pool.settle();
            assertEquals(1, cubes(pool, 0, 0));
            assertEquals(1 << 18, pool.flow.ledger().balance());
        }
    }

    /** Counts the cubes of water in 8 × 8 × 8 m. */
    private static long cubes(Pool pool, int x, int y) {
        return pool
                .terrain()
                .snapshot()
                .read(region(pool.terrain().finestLevel(), x, y))
                .blocks()
                .stream()
                .mapToLong(block -> block.count(WATER))
                .sum();
    }

    private static Region region(int level, int x, int y) {
        return Region.cube(level, x >> level, y >> level, 0, 512 >> level);
    }
}
