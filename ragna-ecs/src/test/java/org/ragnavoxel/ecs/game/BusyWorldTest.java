package org.ragnavoxel.ecs.game;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.ragnavoxel.ecs.game.Parts.X;
import static org.ragnavoxel.ecs.game.Parts.assertFails;
import static org.ragnavoxel.ecs.game.Parts.at;

import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.ragnavoxel.ecs.Entity;
import org.ragnavoxel.ecs.World;
import org.ragnavoxel.ecs.game.Parts.Everything;
import org.ragnavoxel.ecs.game.Parts.Frozen;
import org.ragnavoxel.ecs.game.Parts.Name;
import org.ragnavoxel.ecs.game.Parts.Position;
import org.ragnavoxel.ecs.game.Parts.Velocity;

/** What is done often, or to many entities, takes other code. It must give the same. */
class BusyWorldTest {
    /** Even half as many get a recipe or a transition its generated code. */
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

    private static Mood mood(int i) {
        return i % 3 == 0 ? Mood.ANGRY : Mood.CALM;
    }

    private static Everything everything(int n) {
        return new Everything(
                n % 2 == 0, (byte) n, (short) -n, (char) n, n, n / 3f, -3L * n, n / 7.0);
    }
}
