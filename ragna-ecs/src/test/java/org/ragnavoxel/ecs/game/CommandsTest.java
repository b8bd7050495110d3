package org.ragnavoxel.ecs.game;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.ragnavoxel.ecs.game.Parts.at;

import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.ragnavoxel.core.jobs.JobSystem;
import org.ragnavoxel.ecs.Commands;
import org.ragnavoxel.ecs.Entity;
import org.ragnavoxel.ecs.Scheduler;
import org.ragnavoxel.ecs.Stage;
import org.ragnavoxel.ecs.World;
import org.ragnavoxel.ecs.game.Parts.Frozen;
import org.ragnavoxel.ecs.game.Parts.Health;
import org.ragnavoxel.ecs.game.Parts.Position;

class CommandsTest {
    @AutoClose private final World world = new World();
    private final Commands commands = world.commands();

    @Test
    void waitForTheFlushAndKeepTheirOrder() {
        Entity e = world.create(at(1));
        Health health = new Health(1);
        List<Object> seen = new ArrayList<>();
        commands.add(e, health);
        commands.create(health, new Frozen());
        health.points = 99;
        commands.custom(w -> seen.add(w.has(e, Position.class)));
        commands.remove(e, Position.class);
        commands.remove(e, Position.class);
        commands.custom(w -> w.commands().custom(later -> seen.add(later.has(e, Position.class))));
        assertFalse(world.has(e, Health.class));

        world.flush();
        world.query(Health.class).forEach(h -> seen.add(h.points));
        assertEquals(List.of(true, false, 1, 1), seen);
    }

    @Test
    void anAddAfterADestroyIsDroppedAndLaterCommandsRun() {
        Entity doomed = world.create(at(1));
        Entity other = world.create(at(2));
        Scheduler scheduler = new Scheduler();
        scheduler.add(
                "destroy",
                Stage.UPDATE,
                (w, _) -> {
                    w.commands().destroy(doomed);
                    w.commands().create(at(3));
                });
        scheduler.add(
                "add",
                Stage.UPDATE,
                (w, _) -> {
                    w.commands().add(doomed, new Frozen());
                    w.commands().destroy(doomed);
                    w.commands().add(other, new Frozen());
                });
        scheduler.run(world, 0);

        assertFalse(world.alive(doomed));
        assertEquals(List.of(other), world.query(Frozen.class).entities());
        assertEquals(2, world.stats().entities());
    }

    @Test
    void aFailedCommandLeavesTheRestQueued() {
        commands.create(at(1));
        commands.custom(
                _ -> {
                    throw new ArithmeticException();
                });
        commands.custom(World::flush);
        commands.create(at(2));

        assertThrows(ArithmeticException.class, world::flush);
        assertEquals(1, world.stats().entities());
        world.flush();
        assertEquals(2, world.stats().entities());
    }

    @Test
    void anyThreadMayRecord() {
        JobSystem.global().parallelFor(10_000, 10, i -> commands.create(new Health(i)));
        world.flush();
        assertEquals(10_000, world.query(Health.class).count());
    }
}
