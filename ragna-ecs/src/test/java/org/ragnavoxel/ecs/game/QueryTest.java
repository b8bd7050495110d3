package org.ragnavoxel.ecs.game;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.ragnavoxel.ecs.game.Parts.POINTS;
import static org.ragnavoxel.ecs.game.Parts.assertFails;
import static org.ragnavoxel.ecs.game.Parts.at;

import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.ragnavoxel.ecs.Entity;
import org.ragnavoxel.ecs.IntColumn;
import org.ragnavoxel.ecs.Query1;
import org.ragnavoxel.ecs.World;
import org.ragnavoxel.ecs.game.Parts.Bag;
import org.ragnavoxel.ecs.game.Parts.Frozen;
import org.ragnavoxel.ecs.game.Parts.Health;
import org.ragnavoxel.ecs.game.Parts.Name;
import org.ragnavoxel.ecs.game.Parts.Position;
import org.ragnavoxel.ecs.game.Parts.Velocity;

class QueryTest {
    @AutoClose private final World world = new World();

    @Test
    void filtersByWithAndWithout() {
        Entity free = world.create(at(1));
        Entity frozen = world.create(at(2), new Frozen());
        world.create(new Frozen());
        Query1<Position> query = world.query(Position.class);

        assertEquals(2, query.count());
        assertEquals(List.of(free), query.without(Frozen.class).entities());
        assertEquals(List.of(frozen), query.with(Frozen.class).entities());
        world.create(at(3), new Name("in a later archetype"));
        assertEquals(3, query.count());
    }

    @Test
    void scattersClassesAndUpdatesRecords() {
        List<Entity> entities = world.createMany(2000, at(1), new Velocity(2, 0, 0), new Health(0));
        world.query(Position.class, Velocity.class, Health.class)
                .update(
                        (e, p, v, h) -> {
                            h.points = e.index();
                            return at(p.x() + v.x());
                        });
        world.query(Health.class).forEach(h -> h.points *= 2);
        world.query(Health.class).readOnly(Health.class).forEach(h -> h.points = -1);

        for (Entity e : entities) {
            assertEquals(at(3), world.get(e, Position.class));
            assertEquals(e.index() * 2, world.get(e, Health.class).points);
        }
    }

    @Test
    void passesSixComponentsAndTheRightGeneration() {
        world.destroy(world.create());
        Bag bag = new Bag();
        Entity entity =
                world.create(
                        at(1),
                        new Velocity(2, 0, 0),
                        new Health(3),
                        new Name("4"),
                        new Frozen(),
                        bag);
        List<Object> seen = new ArrayList<>();
        world.query(
                        Position.class,
                        Velocity.class,
                        Health.class,
                        Name.class,
                        Frozen.class,
                        Bag.class)
                .forEach(
                        (e, p, v, h, n, f, b) ->
                                seen.addAll(List.of(e, p.x(), v.x(), h.points, n.text(), f, b)));
        assertEquals(List.of(entity, 1f, 2f, 3, "4", new Frozen(), bag), seen);
    }

    @Test
    void anOptionalComponentIsNullWhereItIsAbsent() {
        world.create(at(1));
        Entity both = world.create(at(2), new Health(5), new Name("n"));
        List<String> seen = new ArrayList<>();
        world.query(Position.class)
                .optional(Health.class)
                .optional(Name.class)
                .forEach(
                        (p, h, n) ->
                                seen.add(
                                        p.x()
                                                + " "
                                                + (h == null ? null : h.points++)
                                                + " "
                                                + (n == null ? null : n.text())));

        assertEquals(List.of("1.0 null null", "2.0 5 n"), seen);
        assertEquals(6, world.get(both, Health.class).points);
    }

    @Test
    void aCallbackMayCreateEntitiesWhichItDoesNotVisit() {
        world.createMany(1500, new Health(1));
        world.create(new Health(1), new Frozen());
        world.query(Health.class)
                .forEach(
                        h -> {
                            h.points++;
                            assertEquals(
                                    100,
                                    world.get(world.create(new Health(100)), Health.class).points);
                            world.create(new Health(100), new Frozen());
                            world.create(new Health(100), at(0));
                        });
        int[] sum = {0};
        world.query(Health.class).forEach(h -> sum[0] += h.points);
        assertEquals(1501 * 302, sum[0]);
    }

    @Test
    void otherStructuralChangesPointToCommands() {
        Entity e = world.create(at(1));
        List<Runnable> changes =
                List.of(
                        () -> world.destroy(e),
                        () -> world.add(e, new Frozen()),
                        () -> world.remove(e, Position.class),
                        world::flush);
        Query1<Position> query = world.query(Position.class);
        for (Runnable change : changes) {
            assertFails(
                    IllegalStateException.class,
                    "commands()",
                    () -> query.forEach(_ -> change.run()));
            assertFails(
                    IllegalStateException.class,
                    "commands()",
                    () -> query.forEachChunk(_ -> change.run()));
            assertFails(
                    IllegalStateException.class,
                    "commands()",
                    () -> query.parallelForEachChunk(_ -> change.run()));
        }
        world.destroy(e);
        assertFalse(world.alive(e));
    }

    @Test
    void getAndSetAgreeWithTheRunningLoop() {
        List<Entity> entities = world.createMany(3, new Health(0), at(0));
        List<Object> seen = new ArrayList<>();
        world.query(Health.class, Position.class)
                .forEach(
                        (e, h, p) -> {
                            h.points += 1;
                            if (e.equals(entities.get(1))) {
                                seen.add(world.get(entities.get(0), Health.class).points);
                                world.set(entities.get(0), new Health(10));
                                world.set(entities.get(2), new Health(20));
                                world.set(entities.get(2), at(5));
                                world.set(e, at(7));
                            }
                            seen.add(p.x());
                        });
        assertEquals(List.of(0f, 1, 0f, 5f), seen);
        assertEquals(
                List.of(10, 1, 21),
                entities.stream().map(e -> world.get(e, Health.class).points).toList());
        assertEquals(at(7), world.get(entities.get(1), Position.class));
    }

    @Test
    void nestedLoopsSeeEachOthersWrites() {
        List<Entity> entities = world.createMany(3, new Health(0));
        Query1<Health> query = world.query(Health.class);
        query.forEachChunk(
                chunk -> {
                    IntColumn points = chunk.column(POINTS);
                    points.set(0, 5);
                    query.forEach(h -> h.points *= 2);
                    points.set(1, points.get(0) + 1);
                    query.parallelForEachChunk(
                            inner -> inner.column(POINTS).set(2, inner.column(POINTS).get(1) + 1));
                    points.set(0, points.get(2) + 1);
                });
        assertEquals(
                List.of(13, 11, 12),
                entities.stream().map(e -> world.get(e, Health.class).points).toList());
    }

    @Test
    void anInnerLoopMayWriteTheOuterLoopsColumns() {
        int count = 2500;
        world.createMany(count, new Health(0), at(0));
        Query1<Health> query = world.query(Health.class);
        query.forEachChunk(
                a -> {
                    IntColumn mine = a.column(POINTS);
                    query.forEachChunk(
                            b -> {
                                IntColumn theirs = b.column(POINTS);
                                for (int i = 0; i < a.count(); i++) {
                                    mine.set(i, mine.get(i) + b.count());
                                }
                                for (int j = 0; j < b.count(); j++) {
                                    theirs.set(j, theirs.get(j) + a.count());
                                }
                                a.add(Parts.X, b.count());
                            });
                });
        world.query(Health.class, Position.class)
                .forEach(
                        (h, p) -> {
                            assertEquals(2 * count, h.points);
                            assertEquals(at((float) count), p);
                        });
    }

    @Test
    void anInnerLoopFindsWhatTheOuterOneCreated() {
        Entity old = world.create(new Health(1));
        List<Entity> made = new ArrayList<>();
        Query1<Health> query = world.query(Health.class);
        query.forEachChunk(
                chunk -> {
                    chunk.column(POINTS).set(0, 2);
                    made.add(world.create(new Health(3)));
                    query.forEach(h -> h.points *= 10);
                    assertEquals(1, chunk.count());
                    assertEquals(30, world.get(made.getFirst(), Health.class).points);
                    world.set(made.getFirst(), new Health(31));
                });
        assertEquals(20, world.get(old, Health.class).points);
        assertEquals(31, world.get(made.getFirst(), Health.class).points);
    }

    @Test
    void anExceptionKeepsTheRowsDoneBeforeIt() {
        List<Entity> entities = world.createMany(2, new Health(0));
        assertThrows(
                ArithmeticException.class,
                () -> world.query(Health.class).forEach((e, h) -> h.points = 1 / (1 - e.index())));
        assertEquals(1, world.get(entities.get(0), Health.class).points);
        world.destroy(entities.get(1));
    }

    @Test
    void refusesQueriesAndResultsThatMakeNoSense() {
        world.create(at(1), new Name("n"));
        Query1<Position> query = world.query(Position.class);
        assertFails(IllegalArgumentException.class, "twice", () -> query.optional(Position.class));
        assertFails(IllegalArgumentException.class, "never", () -> query.without(Position.class));
        assertFails(IllegalArgumentException.class, "read-only", () -> query.readOnly(Name.class));
        assertFails(IllegalArgumentException.class, "null", () -> query.update(_ -> null));
        assertFails(
                IllegalArgumentException.class,
                "null",
                () -> world.query(Name.class).update(_ -> null));
    }
}
