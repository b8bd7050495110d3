package org.ragnavoxel.streaming;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.locks.LockSupport;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.ragnavoxel.ecs.Entity;
import org.ragnavoxel.ecs.data.GlobalName;
import org.ragnavoxel.streaming.SavedEntitiesTest.Run;
import org.ragnavoxel.streaming.SavedEntitiesTest.Space;
import org.ragnavoxel.streaming.SavedEntitiesTest.Tag;
import org.ragnavoxel.voxel.chunks.ChunkStore;
import org.ragnavoxel.voxel.chunks.SaveBatch;

@Timeout(120)
class StowedEntitiesTest {
    private static final int UPDATES_TO_UNLOAD = 1200;

    /** All but the last have one hash, and so one record. */
    private static final List<String> NAMES = List.of("AaAa", "AaBB", "BBAa", "BBBB", "other");

    @Test
    void oneStaysWithTheWorldWhenATerrainInMemoryIsReplaced() {
        try (Run run = new Run(ChunkStore.inMemory(), Tag.class)) {
            run.saved.stow(run.saved.global("guest", () -> run.create(7, 0)));
            update(run, UPDATES_TO_UNLOAD);
            run.streamer.close();

            try (var next =
                    new ChunkStreamer(
                            new Space(run.streamer.palette()), StreamingConfig.defaults())) {
                next.keepEntitiesOf(run.world);
                assertTrue(run.saved.unstow(run.saved.findGlobal("guest").orElseThrow()));
                assertEquals(List.of(7), run.tags());
            }
        }
    }

    /** Each visit raises a player's tag, so one who is lost, doubled or out of date shows. */
    @Test
    void playersComeAndGoDuringCommitsAndAKillKeepsEachOnce() {
        for (int seed = 0; seed < Integer.getInteger("ragna.stowings", 2); seed++) {
            var random = new Random(seed);
            var disk = new FakeDisk(true);
            Map<String, Integer> visits = new HashMap<>();
            try (Run run = new Run(disk, 0.001, Tag.class)) {
                for (int step = 0; step < 80; step++) {
                    String name = NAMES.get(random.nextInt(NAMES.size()));
                    switch (random.nextInt(8)) {
                        case 0, 1 -> {
                            assertEquals(visits.getOrDefault(name, 0), visit(run, name));
                            visits.merge(name, 1, Integer::sum);
                        }
                        case 2, 3 -> run.saved.findGlobal(name).ifPresent(run.saved::stow);
                        case 4 -> {
                            var _ = run.saved.preloadStowed(name);
                            update(run, random.nextInt(3));
                        }
                        case 5 -> assertAKillKeeps(visits, run, disk);
                        default -> update(run, UPDATES_TO_UNLOAD / 2);
                    }
                }
            }
            assertHolds(visits, disk);
        }
    }

    /** Returns the player's tag as it was. */
    private static int visit(Run run, String name) {
        Entity player = run.saved.global(name, () -> run.create(0, 0));
        var _ = run.saved.unstow(player);
        int number = run.world.get(player, Tag.class).number();
        run.world.set(player, new Tag(number + 1));
        return number;
    }

    private static void assertAKillKeeps(Map<String, Integer> visits, Run run, FakeDisk disk) {
        CompletableFuture<?> saved = run.streamer.saver().autosave();
        while (!saved.isDone()) {
            update(run, 1);
            LockSupport.parkNanos(100_000);
        }
        var copy = new FakeDisk(true);
        copy.bind(disk.readMeta().orElseThrow());
        for (SaveBatch batch : disk.batches) {
            copy.write(batch);
        }
        assertHolds(visits, copy);
    }

    private static void assertHolds(Map<String, Integer> visits, FakeDisk disk) {
        try (Run run = new Run(disk, Tag.class)) {
            visits.forEach((name, count) -> assertEquals(count, visit(run, name), name));
            assertEquals(visits.size(), run.world.query(GlobalName.class).count());
        }
    }

    private static void update(Run run, int times) {
        for (int i = 0; i < times; i++) {
            run.streamer.update(run.world);
        }
    }
}
