package org.ragnavoxel.ecs.game;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertSame;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.ragnavoxel.ecs.game.Parts.assertFails;
import static org.ragnavoxel.ecs.game.Parts.at;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.NoSuchElementException;
import java.util.Optional;
import java.util.Set;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.ragnavoxel.core.random.Pcg32;
import org.ragnavoxel.ecs.Commands;
import org.ragnavoxel.ecs.Entity;
import org.ragnavoxel.ecs.Lookup;
import org.ragnavoxel.ecs.Query1;
import org.ragnavoxel.ecs.Removals;
import org.ragnavoxel.ecs.Scheduler;
import org.ragnavoxel.ecs.World;
import org.ragnavoxel.ecs.WorldStats;
import org.ragnavoxel.ecs.game.Parts.Bag;
import org.ragnavoxel.ecs.game.Parts.Everything;
import org.ragnavoxel.ecs.game.Parts.Frozen;
import org.ragnavoxel.ecs.game.Parts.Health;
import org.ragnavoxel.ecs.game.Parts.Name;
import org.ragnavoxel.ecs.game.Parts.Position;
import org.ragnavoxel.ecs.game.Parts.Velocity;

class WorldTest {
    @AutoClose private final World world = new World();

    @Test
    void tryGetGivesNothingForAComponentThatIsMissing() {
        try (var own = new World()) {
            Entity entity = own.create("name");
            assertEquals(Optional.of("name"), own.tryGet(entity, String.class));
            assertEquals(Optional.empty(), own.tryGet(entity, Integer.class));
        }
    }

    @Test
    void storesSplitAndUnsplitComponents() {
        Name name = new Name("third");
        Entity e = world.create(new Position(1, 2, 3), new Health(7));
        world.add(e, name);
        world.set(e, at(4));

        assertEquals(at(4), world.get(e, Position.class));
        assertEquals(7, world.get(e, Health.class).points);
        assertSame(name, world.get(e, Name.class));
        assertSame(name, world.ref(e, Name.class));
        assertFails(IllegalArgumentException.class, "get", () -> world.ref(e, Position.class));

        assertTrue(world.remove(e, Position.class));
        assertFalse(world.remove(e, Position.class));
        assertFalse(world.has(e, Position.class));
        assertFails(NoSuchElementException.class, "Position", () -> world.get(e, Position.class));
        assertFails(NoSuchElementException.class, "Position", () -> world.set(e, at(1)));
    }

    @Test
    void aLookupReadsWhatGetDoes() {
        Lookup<Health> healths = world.lookup(Health.class);
        Entity bare = world.create(at(0));
        Name name = new Name("n");
        List<Entity> many = world.createMany(5000, name, new Health(1), new Frozen());
        Entity late = world.create(new Velocity(0, 0, 0));

        assertSame(name, world.lookup(Name.class).get(many.getLast()));
        assertEquals(new Frozen(), world.lookup(Frozen.class).get(many.getLast()));
        assertFails(NoSuchElementException.class, "Health", () -> healths.get(bare));
        assertFails(NoSuchElementException.class, "Health", () -> healths.get(late));
        assertFails(IllegalArgumentException.class, "exact", () -> world.lookup(List.class));
        world.query(Health.class)
                .forEachChunk(
                        chunk -> {
                            chunk.column(Parts.POINTS).set(0, 2);
                            assertEquals(2, healths.get(chunk.entity(0)).points);
                        });

        // The chunks come back with other memory.
        many.forEach(world::destroy);
        world.createMany(3000, at(7));
        for (Entity e : world.createMany(5000, name, new Health(3), new Frozen())) {
            assertEquals(3, healths.get(e).points);
        }
    }

    @Test
    void entitiesLeaveInRunsAndAloneWithoutDisturbingOthers() {
        Pcg32 random = new Pcg32(5);
        List<Entity> living = new ArrayList<>();
        for (int round = 0; round < 200; round++) {
            for (int i = random.nextInt(2500); i > 0; i--) {
                Entity e = world.create(at(0), new Name("n"));
                world.set(e, at((float) e.index()));
                living.add(e);
            }
            for (int runs = 0; runs < 4 && !living.isEmpty(); runs++) {
                int from = random.nextInt(living.size());
                int length = Math.min(living.size() - from, random.nextInt(runs < 2 ? 2000 : 5));
                List<Entity> run = living.subList(from, from + length);
                run.forEach(runs % 2 == 0 ? world::destroy : e -> world.remove(e, Position.class));
                run.clear();
            }
            if (round % 3 == 0) {
                List<Entity> found = new ArrayList<>();
                world.query(Position.class, Name.class)
                        .forEach(
                                (e, p, name) -> {
                                    assertEquals(at((float) e.index()), p);
                                    assertEquals("n", name.text());
                                    found.add(e);
                                });
                assertEquals(living.size(), found.size());
                assertEquals(new HashSet<>(living), new HashSet<>(found));
                living = found;
            }
        }
    }

    @Test
    void anObserverMayBeTheFirstToFindHoles() {
        List<Entity> entities = world.createMany(4, at(0), new Health(0));
        world.set(entities.get(3), at(3));
        world.destroy(entities.get(0));
        List<Object> seen = new ArrayList<>();
        world.onRemove(Health.class, (_, _) -> seen.add(world.query(Health.class).count()));
        world.remove(entities.get(3), Health.class);
        world.destroy(entities.get(1));
        world.destroy(entities.get(2));
        assertEquals(List.of(3, 2, 1), seen);
        assertEquals(List.of(entities.get(3)), world.query(Position.class).entities());
        assertEquals(at(3), world.get(entities.get(3), Position.class));
    }

    @Test
    void aHandleThatWasNeverGivenOutIsDead() {
        world.create(at(1), new Name("n"));
        for (int index : new int[] {1, 255, 256, -1, Integer.MAX_VALUE}) {
            Entity unknown = new Entity(index, 0);
            assertFalse(world.alive(unknown));
            assertFails(
                    IllegalStateException.class, "alive", () -> world.get(unknown, Position.class));
            assertFails(IllegalStateException.class, "alive", () -> world.get(unknown, Name.class));
            assertFails(IllegalStateException.class, "alive", () -> world.destroy(unknown));
        }
        Entity gone = world.create(at(2));
        world.destroy(gone);
        Entity next = new Entity(gone.index(), gone.generation() + 1);
        assertFalse(world.alive(next));
        assertFails(IllegalStateException.class, "alive", () -> world.get(next, Position.class));
    }

    @Test
    void aHandleStaysDeadAfterItsIndexIsReused() {
        Entity old = world.create(at(1));
        world.destroy(old);
        assertFalse(world.alive(new Entity(old.index(), old.generation() + 1)));
        Entity young = world.create(at(2));

        assertEquals(old.index(), young.index());
        assertEquals(young, Entity.ofBits(young.bits()));
        assertFalse(world.alive(old));
        List<Runnable> uses =
                List.of(
                        () -> world.get(old, Position.class),
                        () -> world.lookup(Position.class).get(old),
                        () -> world.set(old, at(3)),
                        () -> world.ref(old, Name.class),
                        () -> world.has(old, Position.class),
                        () -> world.add(old, new Frozen()),
                        () -> world.remove(old, Position.class),
                        () -> world.destroy(old),
                        () -> world.destroy(new Entity(-1, 0)),
                        () -> world.destroy(new Entity(5, 0)));
        uses.forEach(use -> assertFails(IllegalStateException.class, "not alive", use::run));
        assertEquals(at(2), world.get(young, Position.class));
    }

    @Test
    void everyWayToAnArchetypeEndsInTheSameOne() {
        Entity e = world.create(at(1));
        world.add(e, new Name("c"));
        world.add(e, new Velocity(0, 0, 0));
        world.remove(e, Name.class);

        assertEquals(List.of(e), world.query(Position.class).entities());
        assertEquals(List.of(e), world.query(Position.class, Velocity.class).entities());
        world.create(new Velocity(0, 0, 0), at(2));
        assertEquals(1, world.stats().chunks());
    }

    @Test
    void aClosedWorldRefusesEverything() {
        Entity e = world.create(at(1));
        Query1<Position> query = world.query(Position.class);
        Lookup<Position> positions = world.lookup(Position.class);
        Commands commands = world.commands();
        Removals removals = world.removals(Position.class);
        world.close();
        world.close();

        List<Runnable> uses =
                List.of(
                        () -> world.create(at(1)),
                        () -> world.createMany(1, at(1)),
                        () -> world.get(e, Position.class),
                        () -> world.set(e, at(1)),
                        () -> positions.get(e),
                        () -> world.lookup(Position.class),
                        () -> world.alive(e),
                        () -> world.destroy(e),
                        () -> world.query(Position.class),
                        () -> query.forEach(_ -> {}),
                        () -> query.parallelForEachChunk(_ -> {}),
                        () -> commands.destroy(e),
                        () -> removals.forEach(_ -> {}),
                        () -> world.resource(String.class),
                        () -> new Scheduler().run(world, 0),
                        world::flush,
                        world::stats);
        uses.forEach(use -> assertFails(IllegalStateException.class, "closed", use::run));
    }

    @Test
    void emptyChunksGoBackToThePoolAndServeOtherArchetypes() {
        List<Entity> entities = world.createMany(20_000, at(1));
        WorldStats full = world.stats();
        entities.forEach(world::destroy);

        assertEquals(0, world.stats().chunks());
        assertEquals(full.chunks() + full.pooledChunks(), world.stats().pooledChunks());
        world.createMany(20_000, new Velocity(0, 0, 0));
        assertEquals(full.nativeBytes(), world.stats().nativeBytes());
    }

    @Test
    void createsManyAcrossChunks() {
        Everything value = new Everything(true, (byte) 1, (short) 2, 'c', 4, 5, 6, 7);
        Name name = new Name("shared");
        world.destroy(world.create(value, name));
        Entity first = world.create(new Name("first"), value);
        List<Entity> entities = world.createMany(1500, value, name);

        assertEquals(1500, Set.copyOf(entities).size());
        for (Entity e : entities) {
            assertEquals(value, world.get(e, Everything.class));
            assertSame(name, world.get(e, Name.class));
        }
        assertEquals("first", world.get(first, Name.class).text());
        assertEquals(List.of(), world.createMany(0, value));
        assertFails(IllegalArgumentException.class, "-1", () -> world.createMany(-1, value));
    }

    @Test
    void refusesWhatCannotBeAComponent() {
        Entity e = world.create();
        assertFails(IllegalArgumentException.class, "twice", () -> world.create(at(1), at(2)));
        assertFails(NullPointerException.class, "null", () -> world.create(at(1), null));
        assertFails(IllegalArgumentException.class, "instance", () -> world.add(e, Frozen.class));
        assertFails(IllegalArgumentException.class, "record", () -> world.create(e));
        assertFails(IllegalArgumentException.class, "exact class", () -> world.query(List.class));
        assertEquals(1, world.stats().entities());
    }

    @Test
    void holdsResources() {
        assertEquals(Optional.empty(), world.tryResource(Bag.class));
        assertFails(NoSuchElementException.class, "Bag", () -> world.resource(Bag.class));
        Bag bag = new Bag();
        world.setResource(bag);
        world.setResource(CharSequence.class, "rules");

        assertSame(bag, world.resource(Bag.class));
        assertEquals(Optional.of("rules"), world.tryResource(CharSequence.class));
        assertTrue(world.removeResource(Bag.class));
        assertFalse(world.removeResource(Bag.class));
    }

    @Test
    void twoWorldsShareNothing() {
        Entity mine = world.create(at(1));
        try (World other = new World()) {
            assertEquals(at(2), other.get(other.create(at(2)), Position.class));
        }
        assertEquals(at(1), world.get(mine, Position.class));
    }
}
