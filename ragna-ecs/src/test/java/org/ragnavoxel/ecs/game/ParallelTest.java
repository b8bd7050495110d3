package org.ragnavoxel.ecs.game;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.ragnavoxel.ecs.game.Parts.POSITION;
import static org.ragnavoxel.ecs.game.Parts.VELOCITY;
import static org.ragnavoxel.ecs.game.Parts.X;
import static org.ragnavoxel.ecs.game.Parts.assertFails;
import static org.ragnavoxel.ecs.game.Parts.at;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.Phaser;
import java.util.function.Consumer;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.ragnavoxel.core.jobs.JobSystem;
import org.ragnavoxel.ecs.Access;
import org.ragnavoxel.ecs.ChunkView;
import org.ragnavoxel.ecs.Commands;
import org.ragnavoxel.ecs.Entity;
import org.ragnavoxel.ecs.GameSystem;
import org.ragnavoxel.ecs.Query1;
import org.ragnavoxel.ecs.Scheduler;
import org.ragnavoxel.ecs.Stage;
import org.ragnavoxel.ecs.World;
import org.ragnavoxel.ecs.game.Parts.Frozen;
import org.ragnavoxel.ecs.game.Parts.Health;
import org.ragnavoxel.ecs.game.Parts.Position;
import org.ragnavoxel.ecs.game.Parts.Velocity;

class ParallelTest {
    @AutoClose private final JobSystem jobs = new JobSystem(3);
    @AutoClose private final World world = new World(jobs);

    @Test
    void chunksAreSpreadOverThreads() {
        world.create(at(0));
        world.create(at(0), new Frozen());
        Phaser both = new Phaser(2);
        world.query(Position.class)
                .parallelForEachChunk(
                        chunk -> {
                            both.arriveAndAwaitAdvance();
                            chunk.add(X, 1);
                        });
        world.query(Position.class).forEach(p -> assertEquals(at(1), p));
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 7})
    void commandsFromParallelCallbacksComeInTheOrderOfOneThread(int workers) {
        try (JobSystem others = new JobSystem(workers);
                World parallel = new World(others)) {
            assertEquals(recordCommands(world, false), recordCommands(parallel, true));
        }
    }

    @Test
    void aParallelCallbackMayCreateEntities() {
        world.createMany(20_000, new Health(1));
        world.query(Health.class)
                .parallelForEachChunk(
                        chunk -> {
                            for (int row = 0; row < chunk.count(); row++) {
                                Entity child = world.create(new Health(2), at(row));
                                assertEquals(at(row), world.get(child, Position.class));
                                assertEquals(1, world.get(chunk.entity(row), Health.class).points);
                            }
                        });
        assertEquals(20_000, world.query(Health.class, Position.class).count());
    }

    @Test
    void aParallelCallbackWritesOnlyItsOwnChunk() {
        Entity far = world.create(new Health(0));
        Entity near = world.create(at(0));
        Query1<Position> query = world.query(Position.class);
        query.parallelForEachChunk(chunk -> world.set(chunk.entity(0), at(1)));
        assertEquals(at(1), world.get(near, Position.class));
        assertFails(
                IllegalStateException.class,
                "commands()",
                () -> query.parallelForEachChunk(_ -> world.set(far, new Health(1))));
        assertFails(
                IllegalStateException.class,
                "commands()",
                () ->
                        query.parallelForEachChunk(
                                _ -> world.query(Health.class).forEach(h -> h.points++)));
    }

    @Test
    void anotherThreadCannotIterateOrCloseMeanwhile() {
        world.create(at(0));
        Query1<Position> query = world.query(Position.class);
        query.forEach(
                _ ->
                        jobs.submit(
                                        () -> {
                                            assertFails(
                                                    IllegalStateException.class,
                                                    "Another thread",
                                                    query::count);
                                            assertFails(
                                                    IllegalStateException.class,
                                                    "iteration",
                                                    world::close);
                                        })
                                .join());
        assertEquals(1, query.count());
    }

    @Test
    void systemsThatDoNotConflictRunTogether() {
        Phaser both = new Phaser(2);
        Scheduler scheduler = new Scheduler();
        scheduler.add(
                "a",
                Stage.UPDATE,
                Access.reads(Velocity.class).andWrites(Position.class),
                (_, _) -> both.arriveAndAwaitAdvance());
        scheduler.add(
                "b",
                Stage.UPDATE,
                Access.writes(Health.class).andReads(Velocity.class),
                (_, _) -> both.arriveAndAwaitAdvance());
        scheduler.run(world, 0);
        assertEquals(1, both.getPhase());
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 4})
    void parallelSystemsGiveTheResultOfRunningInOrder(int workers) {
        try (JobSystem others = new JobSystem(workers);
                World parallel = new World(others)) {
            assertEquals(simulate(world, false), simulate(parallel, true));
        }
    }

    private static List<Object> recordCommands(World world, boolean parallel) {
        world.createMany(30_000, at(0));
        Commands commands = world.commands();
        commands.create(new Health(-1));
        Consumer<ChunkView> action =
                chunk -> {
                    for (int row = 0; row < chunk.count(); row += 50) {
                        commands.destroy(chunk.entity(row));
                        commands.create(new Health(chunk.entity(row).index()));
                    }
                };
        if (parallel) {
            world.query(Position.class).parallelForEachChunk(action);
        } else {
            world.query(Position.class).forEachChunk(action);
        }
        commands.create(new Health(-2));
        world.flush();
        List<Object> result = new ArrayList<>();
        world.query(Health.class).forEach((e, h) -> result.add(List.of(e, h.points)));
        return result;
    }

    private static List<Object> simulate(World world, boolean declared) {
        record Declared(Access access, GameSystem system) {}
        List<Declared> systems =
                List.of(
                        new Declared(
                                Access.writes(Velocity.class),
                                (w, _) ->
                                        w.query(Velocity.class)
                                                .update(
                                                        (e, v) ->
                                                                new Velocity(
                                                                        v.x() + e.index() % 7,
                                                                        1,
                                                                        1))),
                        new Declared(
                                Access.writes(Position.class).andReads(Velocity.class),
                                (w, dt) ->
                                        w.query(Position.class, Velocity.class)
                                                .parallelForEachChunk(
                                                        c -> {
                                                            c.fma(POSITION, VELOCITY, dt);
                                                            w.commands()
                                                                    .create(new Health(c.count()));
                                                        })),
                        new Declared(
                                Access.writes(Health.class),
                                (w, _) ->
                                        w.query(Health.class)
                                                .forEach(
                                                        (e, h) -> {
                                                            if ((++h.points + e.index()) % 40
                                                                    == 0) {
                                                                w.commands().destroy(e);
                                                            }
                                                        })),
                        new Declared(
                                Access.reads(Position.class).andWrites(Health.class),
                                (w, _) ->
                                        w.query(Health.class, Position.class)
                                                .changed(Position.class)
                                                .forEach((h, p) -> h.points += (int) p.x())),
                        new Declared(
                                Access.writes(Velocity.class),
                                (w, _) ->
                                        w.query(Velocity.class)
                                                .forEachChunk(c -> c.scale(VELOCITY, 0.5))));
        Scheduler scheduler = new Scheduler();
        for (int i = 0; i < systems.size(); i++) {
            if (declared) {
                scheduler.add("s" + i, Stage.UPDATE, systems.get(i).access, systems.get(i).system);
            } else {
                scheduler.add("s" + i, Stage.UPDATE, systems.get(i).system);
            }
        }
        scheduler.add("alone", Stage.UPDATE, (w, _) -> w.create(new Health(0)));
        world.createMany(5000, at(0), new Velocity(0, 0, 0), new Health(0));
        for (int step = 0; step < 20; step++) {
            scheduler.run(world, 0.5f);
        }
        List<Object> result = new ArrayList<>();
        world.query(Health.class)
                .optional(Position.class)
                .forEach((e, h, p) -> result.add(Arrays.asList(e, h.points, p)));
        return result;
    }
}
