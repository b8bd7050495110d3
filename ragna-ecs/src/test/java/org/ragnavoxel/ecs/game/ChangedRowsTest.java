package org.ragnavoxel.ecs.game;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.ragnavoxel.ecs.game.Parts.X;
import static org.ragnavoxel.ecs.game.Parts.at;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.ragnavoxel.core.random.Pcg32;
import org.ragnavoxel.ecs.Entity;
import org.ragnavoxel.ecs.Query1;
import org.ragnavoxel.ecs.World;
import org.ragnavoxel.ecs.game.BusyWorldTest.Wide;
import org.ragnavoxel.ecs.game.Parts.Everything;
import org.ragnavoxel.ecs.game.Parts.Frozen;
import org.ragnavoxel.ecs.game.Parts.Health;
import org.ragnavoxel.ecs.game.Parts.Name;
import org.ragnavoxel.ecs.game.Parts.Position;

/** What {@code changed} finds, against a set of entities for each reader. */
class ChangedRowsTest {
    @AutoClose private final World world = new World();

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 3, 4})
    void eachReaderFindsExactlyWhatChangedSinceItsLastRun(int seed) {
        Pcg32 random = new Pcg32(seed);
        List<Entity> alive = new ArrayList<>(world.createMany(2500, at(0), new Name("")));
        List<Query1<Position>> readers = new ArrayList<>();
        List<Set<Entity>> unseen = new ArrayList<>();
        for (int i = 0; i < 3; i++) {
            readers.add(world.query(Position.class).changed(Position.class, Name.class));
            unseen.add(new HashSet<>(alive));
        }
        Consumer<Entity> changed = e -> unseen.forEach(set -> set.add(e));
        for (int step = 1; step <= 4000; step++) {
            float x = (float) step;
            int place = random.nextInt(alive.size());
            Entity e = alive.get(place);
            int choice = random.nextInt(400);
            if (choice < 100) {
                world.set(e, choice < 80 ? at(x) : new Name("n"));
                changed.accept(e);
            } else if (choice < 200) {
                world.add(e, new Frozen());
            } else if (choice < 260) {
                world.remove(e, Frozen.class);
            } else if (choice < 320) {
                world.destroy(alive.remove(place));
                unseen.forEach(set -> set.remove(e));
            } else if (choice < 360) {
                List<Entity> made =
                        choice < 355
                                ? List.of(world.create(at(x), new Name("")))
                                : world.createMany(7, at(x), new Name(""));
                alive.addAll(made);
                made.forEach(changed);
            } else if (choice < 363) {
                world.query(Position.class).update((each, p) -> each.equals(e) ? at(x) : p);
                changed.accept(e);
            } else if (choice == 363) {
                Query1<Position> frozen = world.query(Position.class).with(Frozen.class);
                frozen.forEachChunk(chunk -> chunk.add(X, 0.25));
                frozen.entities().forEach(changed);
            } else {
                // The readers run at very different rates.
                int reader = choice < 394 ? 0 : choice < 399 ? 1 : 2;
                assertEquals(unseen.get(reader).size(), readers.get(reader).count());
                Set<Entity> found = new HashSet<>();
                readers.get(reader)
                        .forEach(
                                (each, p) ->
                                        assertTrue(
                                                found.add(each)
                                                        && p.equals(
                                                                world.get(each, Position.class))));
                assertEquals(unseen.get(reader), found);
                unseen.get(reader).clear();
            }
        }
    }

    @Test
    void aLoopOverAFewChangedRowsLeavesTheOthersWhole() {
        List<Entity> all = new ArrayList<>();
        for (int i = 0; i < 3000; i++) {
            all.add(
                    world.create(
                            new Health(i),
                            new Everything(true, (byte) i, (short) i, 'c', i, (float) i, i, i)));
        }
        var wounded = world.query(Health.class, Everything.class).changed(Health.class);
        var others = world.query(Health.class).changed(Health.class);
        wounded.forEach((_, _) -> {});
        List<Integer> few = List.of(5, 90, 1700, 2999);
        few.forEach(i -> world.set(all.get(i), new Health(i)));
        others.forEach(_ -> {});

        wounded.forEach(
                (e, health, everything) -> {
                    assertEquals(world.get(e, Everything.class), everything);
                    assertEquals(6, world.get(all.get(6), Health.class).points);
                    health.points += 10_000;
                    if (e.index() == 90) {
                        world.set(all.get(7), new Health(-7));
                        world.query(Health.class)
                                .forEach(h -> h.points = h.points == 8 ? -8 : h.points);
                    }
                });

        for (int i = 0; i < all.size(); i++) {
            int expected = few.contains(i) ? i + 10_000 : i == 7 || i == 8 ? -i : i;
            assertEquals(expected, world.get(all.get(i), Health.class).points);
        }
        assertEquals(
                List.of(5, 7, 8, 90, 1700, 2999),
                others.entities().stream().map(Entity::index).toList());
    }

    @Test
    void objectsThatALoopChangesAfterANestedReaderHasRunAreFound() {
        List<Entity> all = world.createMany(3, new Name("old"));
        Query1<Name> renamed = world.query(Name.class).changed(Name.class);
        for (String name : List.of("first watched in the loop", "watched before")) {
            world.query(Name.class)
                    .update(
                            (e, _) -> {
                                if (e.equals(all.getFirst())) {
                                    renamed.forEach(_ -> {});
                                }
                                return new Name(name);
                            });
            assertEquals(all, renamed.entities(), name);
        }
    }

    /** A loop is first tried in place on its 2,048th full chunk. */
    @ParameterizedTest
    @ValueSource(ints = {2047, 2048, 2049})
    void aReaderThatStartsInsideALoopInPlaceFindsTheRestOfTheChunk(int rounds) {
        List<Entity> all = world.createMany(64, at(0), new Wide());
        Query1<Position> moved = world.query(Position.class).changed(Position.class);
        for (int round = 1; round <= rounds; round++) {
            boolean last = round == rounds;
            world.query(Position.class)
                    .update(
                            (e, p) -> {
                                if (last && e.equals(all.getFirst())) {
                                    moved.forEach(_ -> {});
                                }
                                return at(p.x() + 1);
                            });
        }
        assertEquals(all, moved.entities());
    }

    @Test
    void aLoopByChunkGetsWholeChunks() {
        List<Entity> all = world.createMany(3, at(0));
        Query1<Position> moved = world.query(Position.class).changed(Position.class);
        moved.forEach(_ -> {});
        world.set(all.get(1), at(1));
        List<Integer> counts = new ArrayList<>();
        moved.forEachChunk(chunk -> counts.add(chunk.count()));
        assertEquals(List.of(3), counts);
    }

    @Test
    void whatParallelCallbacksCreateIsFound() {
        world.createMany(3000, at(0));
        Query1<Position> moved = world.query(Position.class).changed(Position.class);
        moved.forEach(_ -> {});
        world.query(Position.class).parallelForEachChunk(_ -> world.create(at(-1)));
        List<Entity> made = new ArrayList<>();
        world.query(Position.class)
                .forEach((e, p) -> made.addAll(p.x() < 0 ? List.of(e) : List.of()));
        assertEquals(3, made.size());
        assertTrue(moved.entities().containsAll(made));
    }
}
