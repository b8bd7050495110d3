package org.ragnavoxel.ecs.game;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.ragnavoxel.ecs.game.Parts.X;
import static org.ragnavoxel.ecs.game.Parts.assertFails;
import static org.ragnavoxel.ecs.game.Parts.at;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.ragnavoxel.ecs.Access;
import org.ragnavoxel.ecs.Entity;
import org.ragnavoxel.ecs.GameSystem;
import org.ragnavoxel.ecs.Query1;
import org.ragnavoxel.ecs.Removals;
import org.ragnavoxel.ecs.Scheduler;
import org.ragnavoxel.ecs.Stage;
import org.ragnavoxel.ecs.Subscription;
import org.ragnavoxel.ecs.World;
import org.ragnavoxel.ecs.game.Parts.Bag;
import org.ragnavoxel.ecs.game.Parts.Frozen;
import org.ragnavoxel.ecs.game.Parts.Health;
import org.ragnavoxel.ecs.game.Parts.Name;
import org.ragnavoxel.ecs.game.Parts.Position;

class ChangeTest {
    @AutoClose private final World world = new World();

    @Test
    void onlyTheChangedChunkIsVisited() {
        List<Entity> entities = world.createMany(5000, at(0), new Health(0));
        Query1<Position> moved = world.query(Position.class).changed(Position.class);
        assertEquals(entities, moved.entities());
        world.set(entities.getFirst(), new Health(1));
        assertEquals(0, moved.count());

        world.set(entities.getLast(), at(1));
        assertTrue(moved.count() < 1000);
        assertTrue(moved.entities().contains(entities.getLast()));
        assertEquals(List.of(), moved.entities());
    }

    @Test
    void everyKindOfWriteCountsAndNoKindOfRead() {
        Entity e = world.create(at(0), new Health(0), new Bag(), new Name("n"));
        var changed =
                world.query(Position.class)
                        .changed(Position.class, Health.class, Bag.class, Name.class);
        var all = world.query(Position.class, Health.class, Name.class);
        assertEquals(List.of(e), changed.entities());

        all.forEach((_, _, _) -> {});
        all.update((p, _, _) -> p);
        all.forEachChunk(c -> assertEquals(0, c.column(X).get(0)));
        all.forEachChunk(c -> assertEquals(List.of(), c.column(Bag.class).get(0).items));
        world.query(Bag.class).readOnly(Bag.class).forEach(_ -> {});
        world.get(e, Bag.class);
        world.add(e, new Frozen());
        assertEquals(0, changed.count());

        List<Runnable> writes =
                List.of(
                        () -> world.set(e, at(1)),
                        () -> world.add(e, at(2)),
                        () -> world.ref(e, Bag.class),
                        () -> world.query(Bag.class).forEach(bag -> bag.items.add("key")),
                        () -> world.query(Name.class).update(_ -> new Name("m")),
                        () -> all.forEach((_, h, _) -> h.points++),
                        () -> all.update((_, _, _) -> at(3)),
                        () -> all.forEachChunk(c -> c.column(X).set(0, 4)),
                        () -> all.forEachChunk(c -> c.column(Name.class).set(0, new Name("o"))),
                        () -> all.forEachChunk(c -> c.column(Bag.class).ref(0)),
                        () -> all.parallelForEachChunk(c -> c.add(X, 1)),
                        () -> {
                            world.remove(e, Health.class);
                            world.add(e, new Health(0));
                        });
        for (Runnable write : writes) {
            write.run();
            assertEquals(List.of(e), changed.entities());
            assertEquals(List.of(), changed.entities());
        }
    }

    @Test
    void anUnseenChangeFollowsItsRow() {
        List<Entity> entities = world.createMany(5000, at(0));
        Query1<Position> moved = world.query(Position.class).changed(Position.class);
        moved.forEach(_ -> {});

        world.set(entities.getLast(), at(1));
        world.destroy(entities.getFirst());
        assertTrue(moved.entities().contains(entities.getLast()));
        world.set(entities.get(1), at(1));
        world.add(entities.get(1), new Frozen());
        assertTrue(moved.entities().contains(entities.get(1)));
    }

    @Test
    void aQueryIgnoresItsOwnWritesButNotWhatItCreates() {
        world.create(new Health(0));
        Query1<Health> mine = world.query(Health.class).changed(Health.class);
        Query1<Health> theirs = world.query(Health.class).changed(Health.class);
        theirs.forEach(_ -> {});
        mine.forEach(
                h -> {
                    h.points++;
                    world.create(new Health(0), new Frozen());
                });
        assertEquals(world.query(Frozen.class).entities(), mine.entities());
        assertEquals(2, theirs.count());
    }

    @Test
    void aNestedQueryMissesNoLaterWriteOfTheOuterOne() {
        Entity e = world.create(at(0));
        Query1<Position> inner = world.query(Position.class).changed(Position.class);
        world.query(Position.class)
                .changed(Position.class)
                .update(
                        _ -> {
                            assertEquals(List.of(e), inner.entities());
                            return at(1);
                        });
        assertEquals(List.of(e), inner.entities());
    }

    @Test
    void rowsBeingInitialisedAreFoundOnlyAfterwards() {
        Entity old = world.create(at(0));
        Query1<Position> moved = world.query(Position.class).changed(Position.class);
        List<Entity> made =
                world.createMany(2, _ -> assertEquals(List.of(old), moved.entities()), at(1));
        assertEquals(made, moved.entities());
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 1, 2, 7, 600})
    void aFixedStepSystemSeesEachChangeAndRemovalOnce(int framesBetweenSteps) {
        Entity watched = world.create(at(0));
        List<Object> seen = new ArrayList<>();
        List<Object> seenByFrames = new ArrayList<>();
        Scheduler fixed = new Scheduler();
        Scheduler frame = new Scheduler();
        fixed.add("watch", Stage.UPDATE, watching(seen));
        fixed.add("watch in parallel", Stage.LAST, Access.reads(Position.class), watching(seen));
        frame.add("watch", Stage.UPDATE, watching(seenByFrames));
        fixed.run(world, 0);
        frame.run(world, 0);

        for (int step = 1; step <= 3; step++) {
            seen.clear();
            List<Object> expected = new ArrayList<>(List.of(at(step)));
            world.set(watched, at(step));
            for (int i = 0; i <= framesBetweenSteps; i++) {
                Entity brief = world.create(new Health(0));
                if (i % 2 == 0) {
                    world.remove(brief, Health.class);
                }
                world.destroy(brief);
                expected.add(brief);
                if (i < framesBetweenSteps) {
                    frame.run(world, 0);
                }
            }
            fixed.run(world, 0);
            fixed.run(world, 0);
            assertEquals(expected, seen.subList(0, seen.size() / 2));
            assertEquals(expected, seen.subList(seen.size() / 2, seen.size()));
        }
        assertEquals(seenByFrames.size(), Set.copyOf(seenByFrames).size());
    }

    @Test
    void twoEqualQueriesInASystemEachSeeTheChange() {
        Entity e = world.create(at(0));
        List<Object> seen = new ArrayList<>();
        Scheduler scheduler = new Scheduler();
        scheduler.add(
                "twice",
                Stage.UPDATE,
                (w, dt) -> {
                    watching(seen).run(w, dt);
                    watching(seen).run(w, dt);
                });
        scheduler.run(world, 0);
        scheduler.run(world, 0);
        world.set(e, at(1));
        scheduler.run(world, 0);
        assertEquals(List.of(at(0), at(0), at(1), at(1)), seen);
    }

    @Test
    void observersSeeAddsAndRemovesWithTheirValues() {
        List<String> seen = new ArrayList<>();
        Subscription adds = world.onAdd(Health.class, (_, h) -> seen.add("+" + h.points));
        world.onRemove(
                Health.class,
                (e, h) -> seen.add("-" + h.points + " " + world.has(e, Health.class)));

        Entity e = world.create(new Health(1), at(0));
        world.add(e, new Health(2));
        world.remove(e, Position.class);
        world.remove(e, Health.class);
        world.commands().add(e, new Health(3));
        world.flush();
        world.destroy(e);
        world.createMany(2, new Health(4));
        adds.close();
        world.create(new Health(5));
        assertEquals(List.of("+1", "-2 true", "+3", "-3 true", "+4", "+4"), seen);
    }

    @Test
    void anObserverChangesStructureThroughCommands() {
        world.onAdd(Health.class, (e, _) -> world.commands().add(e, new Frozen()));
        world.commands().create(new Health(1));
        world.flush();
        Entity e = world.query(Frozen.class).entities().getFirst();

        Removals removals = world.removals(Health.class);
        world.onRemove(Frozen.class, (same, _) -> world.destroy(same));
        assertFails(IllegalStateException.class, "commands()", () -> world.destroy(e));
        assertTrue(world.alive(e));
        List<Entity> removed = new ArrayList<>();
        removals.forEach(removed::add);
        assertEquals(List.of(), removed);
    }

    private static GameSystem watching(List<Object> seen) {
        return (w, _) -> {
            w.query(Position.class).changed(Position.class).forEach(p -> seen.add(p));
            w.removals(Health.class).forEach(seen::add);
        };
    }
}
