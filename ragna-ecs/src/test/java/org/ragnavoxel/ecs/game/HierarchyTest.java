package org.ragnavoxel.ecs.game;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.ragnavoxel.ecs.game.Parts.assertFails;
import static org.ragnavoxel.ecs.game.Parts.at;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Random;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.ragnavoxel.ecs.Entity;
import org.ragnavoxel.ecs.EntitySnapshot;
import org.ragnavoxel.ecs.EntityState;
import org.ragnavoxel.ecs.World;
import org.ragnavoxel.ecs.game.Parts.Frozen;
import org.ragnavoxel.ecs.game.Parts.Name;
import org.ragnavoxel.ecs.game.Parts.Position;

class HierarchyTest {
    @AutoClose private final World world = new World();

    @Test
    void anEntityListsItsComponents() {
        Entity entity = world.create(at(1), new Name("a"), new Frozen());
        assertEquals(List.of(at(1), new Name("a"), new Frozen()), world.components(entity));
        world.remove(entity, Name.class);
        assertEquals(List.of(Position.class, Frozen.class), world.componentTypes(entity));
    }

    @Test
    void childrenGoBeforeTheirParentAndObserversStillSeeIt() {
        Entity root = world.create(new Name("root"));
        Entity arm = childOf(root, "arm");
        childOf(arm, "hand");
        childOf(root, "leg");
        List<String> gone = new ArrayList<>();
        world.onRemove(
                Name.class,
                (entity, name) -> gone.add(name.text() + world.parent(entity).isPresent()));
        world.destroy(root);
        assertEquals(List.of("handtrue", "armtrue", "legtrue", "rootfalse"), gone);
        assertEquals(0, world.stats().entities());
        assertEquals(List.of(), world.children(world.create()));
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void aDeepChainIsBuiltFromEitherEndAndDestroyed(boolean downwards) {
        List<Entity> chain = world.createMany(300_000, at(0));
        for (int i = 1; i < chain.size(); i++) {
            int child = downwards ? i : chain.size() - i;
            world.setParent(chain.get(child), chain.get(child - 1));
        }
        assertEquals(chain, world.subtree(chain.getFirst()));
        assertFails(
                IllegalArgumentException.class,
                "cycle",
                () -> world.setParent(chain.getFirst(), chain.getLast()));
        assertEquals(chain.size(), snapshot().states().size());
        world.destroy(chain.getFirst());
        assertEquals(0, world.stats().entities());
    }

    @Test
    void randomChangesMatchAMapOfParents() {
        Random random = new Random(1);
        List<Entity> all = new ArrayList<>(world.createMany(40, at(0)));
        Map<Entity, Entity> parents = new LinkedHashMap<>();
        for (int step = 0; step < 3000; step++) {
            Entity a = all.get(random.nextInt(all.size()));
            Entity b = all.get(random.nextInt(all.size()));
            int action = random.nextInt(12);
            if (action == 0) {
                List<Entity> doomed = all.stream().filter(e -> isBelow(parents, e, a)).toList();
                world.destroy(a);
                doomed.forEach(parents::remove);
                all.replaceAll(e -> doomed.contains(e) ? world.create(at(0)) : e);
            } else if (action == 1) {
                assertEquals(parents.remove(a) != null, world.removeParent(a));
            } else if (isBelow(parents, b, a)) {
                assertThrows(IllegalArgumentException.class, () -> world.setParent(a, b));
            } else if (!b.equals(parents.get(a))) {
                world.setParent(a, b);
                parents.remove(a);
                parents.put(a, b);
            }
            assertEquals(all.size(), world.stats().entities());
            for (Entity entity : all) {
                assertEquals(Optional.ofNullable(parents.get(entity)), world.parent(entity));
                assertEquals(
                        parents.keySet().stream()
                                .filter(e -> parents.get(e).equals(entity))
                                .toList(),
                        world.children(entity));
            }
        }
    }

    @Test
    void duringIterationParentsChangeByCommands() {
        Entity parent = world.create(at(0));
        Entity child = world.create();
        world.query(Position.class)
                .forEach(
                        _ -> {
                            assertFails(
                                    IllegalStateException.class,
                                    "commands()",
                                    () -> world.setParent(child, parent));
                            world.commands().setParent(child, parent);
                        });
        world.flush();
        assertEquals(List.of(child), world.children(parent));
        world.commands().removeParent(child);
        world.flush();
        assertEquals(List.of(), world.children(parent));
    }

    @Test
    void aSuspendedTreeComesBackUnderItsHandles() {
        Entity root = world.create(at(3));
        Entity second = world.create(new Name("second"));
        Entity first = childOf(root, "first");
        world.setParent(second, root);
        List<EntityState> states = snapshot().states();
        world.suspend(root);
        assertTrue(world.isReserved(first));
        assertFails(IllegalStateException.class, "not loaded", () -> world.get(first, Name.class));
        assertFalse(world.createMany(1000, new Frozen()).contains(first));

        List<Boolean> whole = new ArrayList<>();
        world.onAdd(Position.class, (_, _) -> whole.add(world.alive(second)));
        world.restore(states);
        assertEquals(List.of(true), whole);
        assertEquals(List.of(first, second), world.children(root));
        assertEquals(at(3), world.get(root, Position.class));
    }

    @Test
    void aRefusedRestoreCreatesNothingAndAReleasedHandleStaysDead() {
        Entity good = world.reserve();
        Entity released = world.reserve();
        assertTrue(world.release(released));
        assertFalse(world.release(released));
        EntityState fine = new EntityState(good, null, List.of(at(1)));
        for (EntityState bad :
                List.of(
                        fine,
                        new EntityState(released, null, List.of()),
                        new EntityState(world.reserve(), released, List.of()),
                        new EntityState(world.reserve(), null, List.of(at(1), at(2))))) {
            assertThrows(IllegalArgumentException.class, () -> world.restore(List.of(fine, bad)));
        }
        assertEquals(0, world.stats().entities());
        assertFalse(world.alive(Entity.NONE) || world.isReserved(Entity.NONE));
    }

    private EntitySnapshot snapshot() {
        return world.snapshot(type -> type == Position.class, _ -> UnaryOperator.identity());
    }

    private Entity childOf(Entity parent, String name) {
        Entity child = world.create(new Name(name));
        world.setParent(child, parent);
        return child;
    }

    private static boolean isBelow(Map<Entity, Entity> parents, Entity entity, Entity root) {
        return Stream.iterate(entity, Objects::nonNull, parents::get).anyMatch(root::equals);
    }
}
