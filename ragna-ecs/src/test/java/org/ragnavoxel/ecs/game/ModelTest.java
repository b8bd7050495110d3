package org.ragnavoxel.ecs.game;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.ragnavoxel.ecs.game.Parts.at;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;
import org.ragnavoxel.core.jobs.JobSystem;
import org.ragnavoxel.core.random.Pcg32;
import org.ragnavoxel.ecs.Entity;
import org.ragnavoxel.ecs.Query1;
import org.ragnavoxel.ecs.Removals;
import org.ragnavoxel.ecs.World;
import org.ragnavoxel.ecs.game.Parts.Everything;
import org.ragnavoxel.ecs.game.Parts.Frozen;
import org.ragnavoxel.ecs.game.Parts.Name;
import org.ragnavoxel.ecs.game.Parts.Position;

/** Random operations on a world, against a map of maps. */
class ModelTest {
    private static final List<Class<?>> TYPES =
            List.of(Position.class, Everything.class, Name.class, Frozen.class);

    @Property(tries = 25, seed = "3", shrinking = ShrinkingMode.OFF)
    void behavesLikeAMapOfMaps(@ForAll long seed) {
        // Thousands of steps expect an exception, which is cheap only on a shallow stack.
        JobSystem.global().submit(() -> play(seed)).join();
    }

    private static void play(long seed) {
        try (World world = new World()) {
            Run run = new Run(world, new Pcg32(seed));
            for (int step = 1; step <= 3000; step++) {
                run.step();
                if (step % 300 == 0) {
                    run.compare();
                }
            }
        }
    }

    private static final class Run {
        final World world;
        final Pcg32 random;
        final Map<Entity, Map<Class<?>, Object>> model = new HashMap<>();
        final List<Entity> everMade = new ArrayList<>();
        final List<Runnable> deferred = new ArrayList<>();
        final Query1<Position> moved;
        final Removals unnamed;
        final List<Entity> expectedUnnamed = new ArrayList<>();
        final Map<Entity, Object> positionsSeen = new HashMap<>();

        Run(World world, Pcg32 random) {
            this.world = world;
            this.random = random;
            moved = world.query(Position.class).changed(Position.class);
            unnamed = world.removals(Name.class);
            create(1);
        }

        void step() {
            Entity e = everMade.get(random.nextInt(everMade.size()));
            Class<?> type = TYPES.get(random.nextInt(TYPES.size()));
            Object value = value(type);
            assertEquals(model.containsKey(e), world.alive(e));
            int choice = random.nextInt(200);
            if (choice < 20) {
                create(choice == 0 ? 200 : 1);
            } else if (choice < 30) {
                world.commands().add(e, value);
                deferred.add(() -> put(e, value));
            } else if (choice < 40) {
                world.commands().remove(e, type);
                deferred.add(() -> remove(e, type));
            } else if (choice < 50) {
                world.commands().destroy(e);
                deferred.add(() -> destroy(e));
            } else if (choice < 55) {
                world.flush();
                deferred.forEach(Runnable::run);
                deferred.clear();
            } else if (choice == 55) {
                world.query(Position.class).without(Frozen.class).update(p -> at(p.x() + 1));
                model.values().stream()
                        .filter(parts -> !parts.containsKey(Frozen.class))
                        .forEach(
                                parts ->
                                        parts.computeIfPresent(
                                                Position.class,
                                                (_, p) -> at(((Position) p).x() + 1)));
            } else if (!model.containsKey(e)) {
                assertThrows(IllegalStateException.class, () -> world.add(e, value));
            } else if (choice < 110) {
                world.add(e, value);
                put(e, value);
            } else if (choice < 160) {
                assertEquals(model.get(e).containsKey(type), world.remove(e, type));
                remove(e, type);
            } else {
                world.destroy(e);
                destroy(e);
            }
        }

        void compare() {
            assertEquals(model.size(), world.stats().entities());
            for (Class<?> type : TYPES) {
                Map<Entity, Object> expected = new HashMap<>();
                model.forEach(
                        (e, parts) -> {
                            assertEquals(
                                    parts.get(type),
                                    world.has(e, type) ? world.get(e, type) : null);
                            if (parts.containsKey(type)) {
                                assertEquals(parts.get(type), world.lookup(type).get(e));
                                expected.put(e, parts.get(type));
                            }
                        });
                Map<Entity, Object> found = new HashMap<>();
                world.query(type).forEach((e, value) -> assertNull(found.put(e, value)));
                assertEquals(expected, found);
                if (type == Position.class) {
                    moved.forEach((e, p) -> positionsSeen.put(e, p));
                    positionsSeen.keySet().retainAll(expected.keySet());
                    assertEquals(expected, positionsSeen);
                }
            }
            List<Entity> lost = new ArrayList<>();
            unnamed.forEach(lost::add);
            assertEquals(expectedUnnamed, lost);
            expectedUnnamed.clear();
        }

        void create(int count) {
            Object[] values =
                    TYPES.stream().filter(_ -> random.nextInt(4) > 0).map(this::value).toArray();
            for (Entity e :
                    count == 1 ? List.of(world.create(values)) : world.createMany(count, values)) {
                assertNull(model.put(e, new HashMap<>()));
                everMade.add(e);
                Arrays.stream(values).forEach(value -> put(e, value));
            }
        }

        void put(Entity e, Object value) {
            if (model.containsKey(e)) {
                model.get(e).put(value.getClass(), value);
            }
        }

        void remove(Entity e, Class<?> type) {
            if (model.containsKey(e) && model.get(e).remove(type) instanceof Name) {
                expectedUnnamed.add(e);
            }
        }

        void destroy(Entity e) {
            remove(e, Name.class);
            model.remove(e);
        }

        Object value(Class<?> type) {
            int n = random.nextInt();
            return switch (TYPES.indexOf(type)) {
                case 0 -> at(n >> 16);
                case 1 ->
                        new Everything(
                                n < 0, (byte) n, (short) n, (char) n, n, n >> 8, 3L * n, n / 7.0);
                case 2 -> new Name("n" + n);
                default -> new Frozen();
            };
        }
    }
}
