package org.ragnavoxel.ecs.game;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.ragnavoxel.ecs.game.Parts.X;
import static org.ragnavoxel.ecs.game.Parts.assertFails;
import static org.ragnavoxel.ecs.game.Parts.at;

import java.util.ArrayList;
import java.util.List;
import java.util.NoSuchElementException;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.ragnavoxel.ecs.Entity;
import org.ragnavoxel.ecs.Lookup;
import org.ragnavoxel.ecs.World;
import org.ragnavoxel.ecs.game.Parts.Everything;
import org.ragnavoxel.ecs.game.Parts.Frozen;
import org.ragnavoxel.ecs.game.Parts.Health;
import org.ragnavoxel.ecs.game.Parts.Name;
import org.ragnavoxel.ecs.game.Parts.Position;
import org.ragnavoxel.ecs.game.Parts.Velocity;

/** What is done often, or to many entities, takes other code. It must give the same. */
class BusyWorldTest {
    /** Several chunks, and enough reads and writes to take the short way. */
    private static final int OFTEN = 4400;

    @AutoClose private final World world = new World();

    enum Mood {
        CALM,
        ANGRY {}
    }

    @Test
    void frequentCreationAndMovesKeepEveryValue() {
        List<Entity> entities = new ArrayList<>();
        for (int i = 0; i < OFTEN; i++) {
            entities.add(world.create(at((float) i), mood(i), everything(i), new Frozen()));
        }
        for (int i = 0; i < OFTEN; i++) {
            world.add(entities.get(i), new Name("n" + i));
            world.add(entities.get(i), new Velocity(1, (float) i, 3));
            world.remove(entities.get(i), Position.class);
        }
        for (int i = 0; i < OFTEN; i++) {
            assertEquals(mood(i), world.get(entities.get(i), Mood.class));
            world.remove(entities.get(i), Mood.class);
        }

        List<Entity> found = new ArrayList<>();
        world.query(Everything.class, Name.class, Velocity.class)
                .with(Frozen.class)
                .without(Position.class, Mood.class)
                .forEach(
                        (e, all, name, velocity) -> {
                            int i = e.index();
                            assertEquals(everything(i), all);
                            assertEquals("n" + i, name.text());
                            assertEquals(new Velocity(1, (float) i, 3), velocity);
                            found.add(e);
                        });
        assertEquals(entities, found);
        assertEquals(OFTEN, world.query(Frozen.class).count());
    }

    @Test
    void holesLeftByFrequentMovesAreFilled() {
        List<Entity> entities = world.createMany(3 * OFTEN, at(0), new Name(""));
        for (Entity e : entities) {
            world.set(e, at((float) e.index()));
            world.set(e, new Name("n" + e.index()));
        }
        entities.stream().filter(e -> e.index() % 2 == 0).forEach(e -> world.add(e, new Frozen()));

        world.query(Position.class, Name.class)
                .forEach(
                        (e, p, name) -> {
                            assertEquals(at((float) e.index()), p);
                            assertEquals(p, world.get(e, Position.class));
                            assertEquals("n" + e.index(), name.text());
                        });
        assertEquals(3 * OFTEN / 2, world.query(Position.class).without(Frozen.class).count());
        assertEquals(3 * OFTEN, world.query(Position.class).count());
    }

    @Test
    void aFrequentRecipeTakesNoOtherComponents() {
        for (int i = 0; i < OFTEN; i++) {
            world.create(at(1), new Name("n"));
        }
        assertFails(NullPointerException.class, "null", () -> world.create(at(1), null));
        assertFails(IllegalArgumentException.class, "twice", () -> world.create(at(1), at(2)));
        assertEquals(OFTEN, world.stats().entities());

        Object[][] others = {
            {at(2)}, {at(2), new Frozen()}, {new Velocity(2, 2, 2), new Name("v")}
        };
        for (Object[] components : others) {
            world.create(at(1), new Name("n"));
            Entity e = world.create(components);
            for (Object component : components) {
                assertEquals(component, world.get(e, component.getClass()));
            }
            assertFalse(world.has(e, Position.class) && world.has(e, Name.class));
        }
    }

    @Test
    void anIterationThatReadsAheadVisitsEveryRowOnce() {
        // Over a thousand chunks, in two archetypes of different layouts.
        world.createMany(200_000, at(1), everything(1));
        world.createMany(170_001, everything(2), new Velocity(0, 0, 0), at(1));
        world.query(Position.class).update(p -> at(p.x() + 1));
        world.query(Position.class)
                .parallelForEachChunk(
                        chunk -> {
                            var x = chunk.column(X);
                            for (int row = 0; row < chunk.count(); row++) {
                                assertEquals(2, x.get(row));
                            }
                        });
        assertEquals(370_001, world.query(Position.class).count());
        assertTrue(world.stats().chunks() > 1024);
    }

    @Test
    void aBatchReadsWhatGetWouldInTurn() {
        List<Entity> entities = new ArrayList<>();
        for (int i = 0; i < 1000; i++) {
            entities.add(
                    i % 3 == 0
                            ? world.create(everything(i), new Name("n" + i))
                            : world.create(new Name("n" + i), at(0), everything(i)));
        }
        List<Entity> order = entities.reversed();
        List<Object> read = new ArrayList<>();
        world.lookup(Everything.class)
                .forEach(
                        order,
                        (all, i) -> {
                            read.add(all);
                            world.add(order.get(Math.min(i + 1, 999)), new Frozen());
                        });
        world.lookup(Name.class).forEach(order, (name, _) -> read.add(name));
        for (int i = 0; i < 1000; i++) {
            assertEquals(everything(999 - i), read.get(i));
            assertEquals(new Name("n" + (999 - i)), read.get(1000 + i));
        }

        Lookup<Position> positions = world.lookup(Position.class);
        long[] handles = {entities.get(1).bits(), Entity.NONE.bits()};
        positions.forEach(handles, 1, (p, _) -> assertEquals(at(0), p));
        assertFails(
                IllegalStateException.class,
                "not alive",
                () -> positions.forEach(handles, 2, (_, _) -> {}));
        assertFails(
                NoSuchElementException.class,
                "has no",
                () -> positions.forEach(entities, (_, _) -> {}));
        assertFails(
                IndexOutOfBoundsException.class,
                "3",
                () -> positions.forEach(handles, 3, (_, _) -> {}));
    }

    @Test
    void aComponentThatIsOftenReadAndSetKeepsItsChecks() {
        Entity e = world.create(new Health(0));
        Entity without = world.create(at(0));
        for (int i = 0; i < OFTEN; i++) {
            world.set(e, new Health(world.get(e, Health.class).points + 1));
        }
        assertEquals(OFTEN, world.get(e, Health.class).points);
        assertFails(
                NoSuchElementException.class, "has no", () -> world.set(without, new Health(0)));
        world.destroy(without);
        assertFails(
                IllegalStateException.class, "not alive", () -> world.get(without, Health.class));
        world.query(Health.class)
                .forEach(
                        health -> {
                            health.points = 1;
                            world.set(e, health);
                            health.points = 2;
                        });
        assertEquals(2, world.get(e, Health.class).points);
        try (World other = new World()) {
            Entity stranger = other.create(at(0));
            assertFails(
                    NoSuchElementException.class,
                    "has no",
                    () -> other.get(stranger, Health.class));
        }
    }

    /** Past 2,048 chunks a loop is tried in place, so some of these chunks are taken each way. */
    @Test
    void aLoopInPlaceGivesWhatOneOverMirrorsDoes() {
        int count = 64;
        int rounds = 4400;
        // So wide that a chunk has few rows.
        List<Entity> entities =
                world.createMany(
                        count, everything(0), new Health(0), at(0), new Name("n"), new Wide());
        Entity last = entities.getLast();
        int[] inner = {0};
        for (int round = 0; round < rounds; round++) {
            world.query(Everything.class, Health.class, Name.class)
                    .update(
                            (e, all, health, name) -> {
                                assertEquals(everything(health.points), all);
                                if (e.index() == 3) {
                                    assertEquals(
                                            all.e() + 1,
                                            world.get(entities.get(2), Health.class).points);
                                    world.set(last, at((float) all.e()));
                                    world.query(Health.class)
                                            .forEach(h -> inner[0] += h.points - all.e());
                                }
                                health.points += name.text().length();
                                return everything(health.points);
                            });
        }
        entities.forEach(e -> assertEquals(everything(rounds), world.get(e, Everything.class)));
        assertEquals(at(rounds - 1f), world.get(last, Position.class));
        assertEquals(3 * rounds, inner[0]);
    }

    @SuppressWarnings("unused")
    static class Wide {
        long a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q, r, s, t, u, v, w, x, y, z;
    }

    private static Mood mood(int i) {
        return i % 3 == 0 ? Mood.ANGRY : Mood.CALM;
    }

    private static Everything everything(int n) {
        return new Everything(
                n % 2 == 0, (byte) n, (short) -n, (char) n, n, n / 3f, -3L * n, n / 7.0);
    }
}
