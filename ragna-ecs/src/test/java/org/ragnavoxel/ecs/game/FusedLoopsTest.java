package org.ragnavoxel.ecs.game;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.ragnavoxel.ecs.game.Parts.POINTS;
import static org.ragnavoxel.ecs.game.Parts.POSITION;
import static org.ragnavoxel.ecs.game.Parts.VELOCITY;
import static org.ragnavoxel.ecs.game.Parts.X;
import static org.ragnavoxel.ecs.game.Parts.assertFails;
import static org.ragnavoxel.ecs.game.Parts.at;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.ragnavoxel.core.random.Pcg32;
import org.ragnavoxel.ecs.ChunkView;
import org.ragnavoxel.ecs.Entity;
import org.ragnavoxel.ecs.GameSystem;
import org.ragnavoxel.ecs.LoopSystem;
import org.ragnavoxel.ecs.Query;
import org.ragnavoxel.ecs.Query2;
import org.ragnavoxel.ecs.Scheduler;
import org.ragnavoxel.ecs.Stage;
import org.ragnavoxel.ecs.World;
import org.ragnavoxel.ecs.game.Parts.Bag;
import org.ragnavoxel.ecs.game.Parts.Frozen;
import org.ragnavoxel.ecs.game.Parts.Health;
import org.ragnavoxel.ecs.game.Parts.Name;
import org.ragnavoxel.ecs.game.Parts.Position;
import org.ragnavoxel.ecs.game.Parts.Velocity;

/** Systems added with {@code addLoop}, against the same ones in turn. */
class FusedLoopsTest {
    @AutoClose private final World world = new World();
    private final Scheduler systems = new Scheduler();

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 3, 4, 5, 6})
    void givesTheComponentsChangesAndCommandsOfRunningInTurn(int seed) {
        assertEquals(play(seed, false), play(seed, true));
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aLoopOverSomeNeighbouringChangesPassesOnThoseAlone(boolean fused) {
        List<Entity> all = world.createMany(500, at(0), new Health(0));
        List<Twin> twins =
                List.of(
                        byEntity(
                                w -> w.query(Position.class, Health.class).changed(Health.class),
                                (_, _, p, _) -> at(p.x() + 1)),
                        byEntity(
                                w -> w.query(Position.class, Health.class),
                                (_, e, p, _) -> e.equals(all.getLast()) ? at(p.x() + 1) : p));
        for (Twin twin : twins) {
            twin.addTo(systems, "system " + twins.indexOf(twin), fused);
        }
        var moved = world.query(Position.class).changed(Position.class);
        systems.run(world, 0);
        moved.forEach(_ -> {});

        List<Entity> expected = new ArrayList<>(all.subList(0, 20));
        expected.forEach(e -> world.set(e, new Health(1)));
        systems.run(world, 0);
        expected.add(all.getLast());
        assertEquals(expected, moved.entities());
    }

    @Test
    void neighboursTakeEachChunkTogetherAndOtherSystemsPartThem() {
        world.createMany(1100, at(0));
        StringBuilder order = new StringBuilder();
        for (String name : List.of("a", "b", "-", "c")) {
            if (name.equals("-")) {
                systems.add(name, Stage.UPDATE, (_, _) -> order.append(name));
            } else {
                systems.addLoop(
                        name,
                        Stage.UPDATE,
                        (w, _) -> w.query(Position.class).chunkLoop(_ -> order.append(name)));
            }
        }
        systems.run(world, 0);
        assertEquals("abab-cc", order.toString());
        assertTrue(systems.systems().stream().allMatch(system -> system.lastMs() > 0));
    }

    @Test
    void aLoopCannotReachOtherRows() {
        Entity e = world.create(at(0), new Bag());
        for (int i = 0; i < 1100; i++) {
            world.set(e, world.get(e, Position.class));
        }
        List<Runnable> misuses =
                List.of(
                        () -> world.get(e, Position.class),
                        () -> world.get(e, Bag.class),
                        () -> world.lookup(Position.class).get(e),
                        () -> world.set(e, at(1)),
                        () -> world.add(e, at(1)),
                        () -> world.ref(e, Bag.class),
                        () -> world.create(at(1)),
                        () -> world.query(Position.class).count(),
                        () -> world.query(Position.class).forEach(_ -> {}));
        systems.addLoop(
                "first", Stage.UPDATE, (w, _) -> w.query(Position.class).forEachLoop(_ -> {}));
        for (Runnable misuse : misuses) {
            systems.addLoop(
                    "nosy",
                    Stage.UPDATE,
                    (w, _) -> w.query(Position.class).forEachLoop(_ -> misuse.run()));
            assertFails(
                    IllegalStateException.class,
                    "\"nosy\" was added with addLoop",
                    () -> systems.run(world, 0));
            systems.remove("nosy");
        }
        assertEquals(List.of(e), world.query(Position.class).entities());
        assertEquals(at(0), world.get(e, Position.class));
    }

    @Test
    void aLoopOverAnotherWorldIsRefused() {
        try (World other = new World()) {
            systems.addLoop(
                    "lost", Stage.UPDATE, (_, _) -> other.query(Position.class).chunkLoop(_ -> {}));
            assertFails(
                    IllegalStateException.class,
                    "\"lost\" must return",
                    () -> systems.run(world, 0));
        }
    }

    /** Returns all that happened in some frames of randomly chosen systems. */
    private static List<Object> play(int seed, boolean fused) {
        Pcg32 random = new Pcg32(seed);
        List<Object> log = new ArrayList<>();
        Scheduler scheduler = new Scheduler();
        for (int i = 0; i < 10; i++) {
            twin(random.nextInt(8), "system " + i, log).addTo(scheduler, "system " + i, fused);
        }
        try (World world = new World()) {
            List<Entity> all = new ArrayList<>();
            for (int i = 0; i < 2500; i++) {
                Entity e = world.create(at((float) i), new Health(i));
                all.add(e);
                for (Object extra : List.of(new Velocity(1, 2, 3), new Frozen(), new Name("n"))) {
                    if (random.nextInt(4) == 0) {
                        world.add(e, extra);
                    }
                }
            }
            var watcher = world.query(Health.class).changed(Health.class);
            for (int frame = 0; frame < 5; frame++) {
                world.set(all.get(random.nextInt(all.size())), at(-1));
                world.set(all.get(random.nextInt(all.size())), new Health(-1));
                scheduler.run(world, 0.5f);
                log.add(seed % 2 == 0 ? watcher.entities() : List.of());
                world.query(Position.class, Health.class)
                        .forEach((e, p, h) -> log.add(List.of(e, p, h.points)));
            }
        }
        return log;
    }

    private record Twin(GameSystem system, LoopSystem loop) {
        void addTo(Scheduler scheduler, String name, boolean fused) {
            if (fused) {
                scheduler.addLoop(name, Stage.UPDATE, loop);
            } else {
                scheduler.add(name, Stage.UPDATE, system);
            }
        }
    }

    private static Twin twin(int kind, String name, List<Object> log) {
        return switch (kind) {
            case 0 ->
                    byChunk(
                            w -> w.query(Position.class, Velocity.class),
                            c -> c.fma(POSITION, VELOCITY, 0.5));
            case 1 ->
                    byChunk(
                            w -> w.query(Health.class).without(Frozen.class),
                            c -> c.column(POINTS).set(0, (int) c.column(X).get(0)));
            case 2 ->
                    byEntity(
                            w -> w.query(Position.class, Health.class),
                            (_, e, p, h) -> e.index() % 97 == 0 ? at(p.x() + h.points) : p);
            case 3 ->
                    byEntity(
                            w -> w.query(Position.class, Health.class).with(Name.class),
                            (_, _, p, h) -> at(p.x() - h.points++));
            case 4 ->
                    byEntity(
                            w -> w.query(Position.class, Health.class).changed(Health.class),
                            (_, _, p, _) -> at(p.x() + 1));
            case 5 ->
                    byChunk(
                            w -> w.query(Position.class).changed(Position.class),
                            c -> c.column(POINTS).set(0, c.column(POINTS).get(0) + 1));
            case 6 ->
                    byEntity(
                            w -> w.query(Position.class, Health.class).changed(Position.class),
                            (w, e, p, h) -> {
                                h.points++;
                                w.commands().custom(_ -> log.add(List.of(name, e, p)));
                                return p;
                            });
            default ->
                    byEntity(
                            w -> w.query(Position.class, Health.class),
                            (w, e, p, h) -> {
                                if (h.points % 50 == 0) {
                                    w.commands().add(e, new Frozen());
                                    w.commands().create(p, new Health(1));
                                }
                                return p;
                            });
        };
    }

    private interface Row {
        Position apply(World world, Entity entity, Position position, Health health);
    }

    private static Twin byChunk(Function<World, Query<?>> query, Consumer<ChunkView> action) {
        return new Twin(
                (w, _) -> query.apply(w).forEachChunk(action),
                (w, _) -> query.apply(w).chunkLoop(action));
    }

    private static Twin byEntity(Function<World, Query2<Position, Health>> query, Row row) {
        return new Twin(
                (w, _) -> query.apply(w).update((e, p, h) -> row.apply(w, e, p, h)),
                (w, _) -> query.apply(w).updateLoop((e, p, h) -> row.apply(w, e, p, h)));
    }
}
