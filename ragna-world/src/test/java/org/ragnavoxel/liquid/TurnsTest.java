package org.ragnavoxel.liquid;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.ragnavoxel.ecs.Entity;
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
