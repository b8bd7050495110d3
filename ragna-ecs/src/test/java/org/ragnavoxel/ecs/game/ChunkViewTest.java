package org.ragnavoxel.ecs.game;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.ragnavoxel.ecs.game.Parts.POINTS;
import static org.ragnavoxel.ecs.game.Parts.POSITION;
import static org.ragnavoxel.ecs.game.Parts.X;
import static org.ragnavoxel.ecs.game.Parts.assertFails;
import static org.ragnavoxel.ecs.game.Parts.at;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NoSuchElementException;
import java.util.function.Consumer;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.ragnavoxel.ecs.ChunkView;
import org.ragnavoxel.ecs.Entity;
import org.ragnavoxel.ecs.EntityColumn;
import org.ragnavoxel.ecs.Field;
import org.ragnavoxel.ecs.Fields;
import org.ragnavoxel.ecs.FloatColumn;
import org.ragnavoxel.ecs.ObjectColumn;
import org.ragnavoxel.ecs.Query1;
import org.ragnavoxel.ecs.World;
import org.ragnavoxel.ecs.game.Parts.Frozen;
import org.ragnavoxel.ecs.game.Parts.Health;
import org.ragnavoxel.ecs.game.Parts.Name;
import org.ragnavoxel.ecs.game.Parts.Position;

class ChunkViewTest {
    @AutoClose private final World world = new World();

    @Test
    void givesFieldsObjectsAndEntities() {
        List<Entity> entities = world.createMany(2000, at(0), new Name("old"));
        world.query(Position.class)
                .forEachChunk(
                        chunk -> {
                            assertTrue(chunk.has(Name.class) && !chunk.has(Health.class));
                            FloatColumn x = chunk.column(X);
                            ObjectColumn<Name> names = chunk.column(Name.class);
                            EntityColumn owners = chunk.entities();
                            for (int row = 0; row < chunk.count(); row++) {
                                x.set(row, owners.get(row).index());
                                names.set(
                                        row,
                                        new Name(names.get(row).text() + owners.get(row).index()));
                            }
                        });
        for (Entity e : entities) {
            assertEquals(at(e.index()), world.get(e, Position.class));
            assertEquals(new Name("old" + e.index()), world.get(e, Name.class));
        }
    }

    @Test
    void anInitialiserSeesTheNewRowsAloneBeforeObserversDo() {
        List<Entity> old = world.createMany(5, at(-1), new Name("old"));
        world.destroy(old.getFirst());
        Map<Entity, Position> observed = new HashMap<>();
        world.onAdd(Position.class, observed::put);
        List<Entity> shown = new ArrayList<>();
        List<Entity> made =
                world.createMany(
                        2000,
                        chunk -> {
                            chunk.add(POSITION, 1);
                            FloatColumn x = chunk.column(X);
                            for (int row = 0; row < chunk.count(); row++) {
                                x.set(row, (float) shown.size());
                                assertEquals(
                                        shown.size(),
                                        world.get(chunk.entity(row), Position.class).x());
                                assertEquals(at(-1), world.get(old.getLast(), Position.class));
                                chunk.column(Name.class).set(row, new Name("n" + shown.size()));
                                shown.add(chunk.entity(row));
                            }
                            assertFails(IllegalStateException.class, "commands()", world::create);
                        },
                        at(0),
                        new Name("new"));

        assertEquals(made, shown);
        for (int i = 0; i < made.size(); i++) {
            assertEquals(new Position((float) i, 1, 1), observed.get(made.get(i)));
            assertEquals("n" + i, world.get(made.get(i), Name.class).text());
        }
        assertEquals("old", world.get(old.getLast(), Name.class).text());
    }

    @Test
    void nothingWorksPastItsCallback() {
        world.createMany(2000, at(0), new Name("n"));
        List<Runnable> kept = new ArrayList<>();
        Runnable checkKept =
                () ->
                        kept.forEach(
                                use ->
                                        assertFails(
                                                IllegalStateException.class, "callback", use::run));
        world.query(Position.class)
                .forEachChunk(
                        chunk -> {
                            FloatColumn x = chunk.column(X);
                            ObjectColumn<Name> names = chunk.column(Name.class);
                            EntityColumn owners = chunk.entities();
                            checkKept.run();
                            kept.addAll(
                                    List.of(
                                            () -> x.get(0),
                                            () -> x.set(0, 1),
                                            x::count,
                                            () -> names.get(0),
                                            () -> names.set(0, new Name("")),
                                            () -> owners.get(0),
                                            chunk::count,
                                            () -> chunk.column(X),
                                            () -> chunk.entity(0),
                                            () -> chunk.fill(X, 1)));
                        });
        assertTrue(kept.size() > 10);
        checkKept.run();
    }

    @Test
    void aKeptColumnDoesNotReviveWithItsChunk() {
        world.create(at(0));
        List<FloatColumn> kept = new ArrayList<>();
        world.query(Position.class).forEachChunk(chunk -> kept.add(chunk.column(X)));
        assertFails(
                IllegalStateException.class,
                "callback",
                () -> world.query(Position.class).forEachChunk(_ -> kept.getFirst().get(0)));
    }

    @Test
    void nothingWorksPastTheCount() {
        world.createMany(3, at(0), new Name("n"));
        for (int row : new int[] {-1, 3}) {
            List<Consumer<ChunkView>> uses =
                    List.of(
                            chunk -> chunk.column(X).get(row),
                            chunk -> chunk.column(X).set(row, 1),
                            chunk -> chunk.column(Name.class).get(row),
                            chunk -> chunk.entities().get(row),
                            chunk -> chunk.entity(row));
            uses.forEach(
                    use ->
                            assertThrows(
                                    IndexOutOfBoundsException.class,
                                    () -> world.query(Position.class).forEachChunk(use)));
        }
    }

    @Test
    void namesWhatIsWrongWithAField() {
        world.create(at(0));
        Query1<Position> query = world.query(Position.class);
        assertFails(
                IllegalArgumentException.class,
                "[x, y, z]",
                () -> Field.ofFloat(Position.class, "w"));
        assertFails(
                IllegalArgumentException.class, "float", () -> Field.ofInt(Position.class, "x"));
        assertFails(
                IllegalArgumentException.class, "not split", () -> Field.ofInt(Name.class, "text"));
        assertFails(IllegalArgumentException.class, "tag", () -> Fields.ofFloats(Frozen.class));
        assertFails(
                IllegalArgumentException.class,
                "twice",
                () -> Fields.ofFloats(Position.class, "x", "x"));
        assertFails(
                NoSuchElementException.class,
                "Health",
                () -> query.forEachChunk(c -> c.column(POINTS)));
        assertFails(
                IllegalArgumentException.class,
                "split",
                () -> query.forEachChunk(c -> c.column(Position.class)));
        assertFails(
                IllegalArgumentException.class,
                "as many",
                () -> query.forEachChunk(c -> c.add(POSITION, X)));
        assertFails(
                IllegalArgumentException.class,
                "clamp",
                () -> query.forEachChunk(c -> c.clamp(X, 1, 0)));
    }
}
