package org.ragnavoxel.ecs.game;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.ragnavoxel.ecs.game.Parts.X;
import static org.ragnavoxel.ecs.game.Parts.assertFails;
import static org.ragnavoxel.ecs.game.Parts.at;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.ragnavoxel.ecs.Access;
import org.ragnavoxel.ecs.Entity;
import org.ragnavoxel.ecs.Scheduler;
import org.ragnavoxel.ecs.Stage;
import org.ragnavoxel.ecs.SystemInfo;
import org.ragnavoxel.ecs.World;
import org.ragnavoxel.ecs.game.Parts.Bag;
import org.ragnavoxel.ecs.game.Parts.Health;
import org.ragnavoxel.ecs.game.Parts.Name;
import org.ragnavoxel.ecs.game.Parts.Position;

class SchedulerTest {
    @AutoClose private final World world = new World();
    private final Scheduler scheduler = new Scheduler();

    @Test
    void runsStagesInOrderAndFlushesAfterEach() {
        List<String> seen = new ArrayList<>();
        for (var system :
                List.of(
                        Map.entry("c", Stage.LAST),
                        Map.entry("a", Stage.UPDATE),
                        Map.entry("b", Stage.UPDATE))) {
            scheduler.add(
                    system.getKey(),
                    system.getValue(),
                    (w, dt) -> {
                        seen.add(system.getKey() + w.stats().entities() + " " + dt);
                        w.commands().create();
                    });
        }
        SystemInfo first = scheduler.systems().getFirst();
        assertEquals(
                List.of("a", Stage.UPDATE, 0.0),
                List.of(first.name(), first.stage(), first.lastMs()));
        scheduler.run(world, 0.5f);

        assertEquals(List.of("a0 0.5", "b0 0.5", "c2 0.5"), seen);
        assertEquals(3, world.stats().entities());
        assertEquals(
                List.of("a", "b", "c"),
                scheduler.systems().stream().map(SystemInfo::name).toList());
    }

    @Test
    void reportsHowLongASystemTook() {
        scheduler.add(
                "wait for the clock",
                Stage.UPDATE,
                (_, _) -> {
                    for (long start = System.nanoTime(); System.nanoTime() - start < 1_000_000; ) {
                        Thread.onSpinWait();
                    }
                });
        scheduler.run(world, 0);
        assertTrue(scheduler.systems().getFirst().lastMs() >= 1);
    }

    @Test
    void systemsComeAndGoByName() {
        scheduler.add(
                "once",
                Stage.UPDATE,
                (w, _) -> {
                    w.create();
                    assertTrue(scheduler.remove("once"));
                });
        assertFails(
                IllegalArgumentException.class,
                "once",
                () -> scheduler.add("once", Stage.LAST, (_, _) -> {}));
        scheduler.run(world, 0);
        scheduler.run(world, 0);
        assertEquals(1, world.stats().entities());
        assertFalse(scheduler.remove("once"));
    }

    @Test
    void aSystemCannotGoBeyondItsAccess() {
        Entity e = world.create(at(0), new Health(0), new Bag(), new Name("n"), new Parts.Frozen());
        world.setResource("rules");
        List<Consumer<World>> trespasses =
                List.of(
                        w -> w.get(e, Name.class),
                        w -> w.lookup(Parts.Frozen.class).get(e),
                        w -> w.set(e, at(1)),
                        w -> w.ref(e, Bag.class),
                        w -> w.resource(String.class),
                        w -> w.setResource("other rules"),
                        w -> w.query(Name.class).forEach(_ -> {}),
                        w -> w.query(Health.class).changed(Name.class).count(),
                        w -> w.query(Health.class).forEach(h -> h.points++),
                        w -> w.query(Health.class).forEachChunk(c -> c.column(X).set(0, 1)),
                        w -> w.query(Health.class).parallelForEachChunk(c -> c.fill(X, 1)),
                        w -> w.create(),
                        w -> w.destroy(e));
        for (Consumer<World> trespass : trespasses) {
            scheduler.remove("reader");
            scheduler.add(
                    "reader",
                    Stage.UPDATE,
                    Access.reads(Position.class, Health.class, Bag.class),
                    (w, _) -> trespass.accept(w));
            assertFails(IllegalStateException.class, "Access", () -> scheduler.run(world, 0));
        }
        assertEquals(at(0), world.get(e, Position.class));
        assertEquals(0, world.get(e, Health.class).points);
        world.destroy(e);
    }
}
