package org.ragnavoxel.ecs.game;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNotSame;
import static org.junit.jupiter.api.Assertions.assertSame;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.ragnavoxel.ecs.game.Parts.assertFails;
import static org.ragnavoxel.ecs.game.Parts.at;

import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.ragnavoxel.ecs.Entity;
import org.ragnavoxel.ecs.EntitySnapshot;
import org.ragnavoxel.ecs.EntityState;
import org.ragnavoxel.ecs.World;
import org.ragnavoxel.ecs.data.ByteString;
import org.ragnavoxel.ecs.data.ComponentData;
import org.ragnavoxel.ecs.data.ComponentRegistry;
import org.ragnavoxel.ecs.data.EntityData;
import org.ragnavoxel.ecs.data.EntityDataException;
import org.ragnavoxel.ecs.data.EntityFormat;
import org.ragnavoxel.ecs.data.EntityIds;
import org.ragnavoxel.ecs.data.EntityRef;
import org.ragnavoxel.ecs.data.Prefab;
import org.ragnavoxel.ecs.data.UnknownComponents;
import org.ragnavoxel.ecs.game.Parts.Bag;
import org.ragnavoxel.ecs.game.Parts.Everything;
import org.ragnavoxel.ecs.game.Parts.Frozen;
import org.ragnavoxel.ecs.game.Parts.Health;
import org.ragnavoxel.ecs.game.Parts.Name;
import org.ragnavoxel.ecs.game.Parts.Position;

@SuppressWarnings("ArrayRecordComponent") // Games have such components.
class RegistryTest {
    enum Mood {
        CALM,
        WILD {}
    }

    sealed interface QueryShape permits Ball, Group, Plain {}

    record Ball(double radius) implements QueryShape {}

    record Group(List<QueryShape> parts) implements QueryShape {}

    enum Plain implements QueryShape {
        POINT
    }

    record Pair<A, B>(A first, B second) {}

    record Link(int value, Link next) {}

    record Rich(
            Everything numbers,
            String text,
            Mood mood,
            Optional<Position> home,
            Optional<String> none,
            Map<String, List<Integer>> map,
            Set<Mood> set,
            Pair<String, Pair<Long, Float>> pair,
            QueryShape shape,
            Link chain,
            UUID uuid,
            Duration delay,
            Integer nothing) {}

    record Arrayed(byte[] bytes, int[][] grid, String... names) {}

    record Target(Entity entity, List<Entity> others) {}

    record Aim(@EntityRef long target) {}

    static final class Inventory {
        final List<String> items = new ArrayList<>();
        int slots = 8;
        transient String cache = "fresh";
    }

    static final class Sound {}

    record Speaker(Sound sound) {}

    record Mesh(byte[] data) {}

    record Look(Mesh mesh) {}

    static final Rich RICH =
            new Rich(
                    new Everything(
                            true,
                            (byte) -1,
                            (short) -300,
                            '\uffff',
                            Integer.MIN_VALUE,
                            -0f,
                            Long.MAX_VALUE,
                            Double.NaN),
                    "Grüße \0 \ud83d\ude00 \ud800",
                    Mood.WILD,
                    Optional.of(at(2)),
                    Optional.empty(),
                    Map.of("a", List.of(1, 2)),
                    Set.of(Mood.CALM),
                    new Pair<>("p", new Pair<>(1L, 2f)),
                    new Group(List.of(new Ball(1), Plain.POINT, new Group(List.of()))),
                    new Link(1, new Link(2, null)),
                    new UUID(1, 2),
                    Duration.ofMillis(1500),
                    null);

    @AutoClose private final World world = new World();
    @AutoClose private final World other = new World();
    private final ComponentRegistry registry = ComponentRegistry.of(world);
    private final ComponentRegistry otherRegistry = ComponentRegistry.of(other);
    private final EntityIds ids = new EntityIds(world);
    private final EntityIds otherIds = new EntityIds(other);

    @Test
    void derivedCodecsKeepEveryValue() {
        for (Object component : List.of(RICH, Mood.WILD, new Frozen(), "text", new Link(1, null))) {
            register(component instanceof Mood ? Mood.class : component.getClass());
            assertEquals(List.of(component), other.components(send(world.create(component))));
            assertEquals(component, registry.copy(component, e -> e));
        }
    }

    @Test
    void arraysAndMutableClassesAreCopiedDeeply() {
        register(Arrayed.class, Inventory.class, Health.class);
        Inventory inventory = new Inventory();
        inventory.items.add("axe");
        inventory.cache = "used";
        Arrayed arrays = new Arrayed(new byte[] {1, 2}, new int[][] {{3}, null}, "x");
        Entity entity = world.create(inventory, arrays, new Health(4), at(1));
        EntitySnapshot snapshot = registry.snapshot(world);
        inventory.items.clear();
        arrays.grid()[0][0] = 0;
        arrays.bytes()[0] = 0;
        world.destroy(entity);

        Entity loaded =
                otherIds.load(List.of(registry.toData(snapshot.states().getFirst(), ids::idOf)))
                        .getFirst();
        assertEquals(List.of("axe"), other.get(loaded, Inventory.class).items);
        assertEquals("fresh", other.get(loaded, Inventory.class).cache);
        assertEquals(4, other.get(loaded, Health.class).points);
        assertArrayEquals(new int[][] {{3}, null}, other.get(loaded, Arrayed.class).grid());
        assertArrayEquals(new byte[] {1, 2}, other.get(loaded, Arrayed.class).bytes());
        assertArrayEquals(new String[] {"x"}, other.get(loaded, Arrayed.class).names());
        assertFalse(other.has(loaded, Position.class));
    }

    @Test
    void passiveComponentsAloneDoNotPutAnEntityIntoASnapshot() {
        registry.register("position", Position.class).passive();
        registry.register("name", Name.class);
        world.create(at(0));
        Entity named = world.create(at(1), new Name("a"));
        Entity child = world.create(at(2), new Frozen());
        world.setParent(child, named);
        assertEquals(
                List.of(
                        new EntityState(named, null, List.of(at(1), new Name("a"))),
                        new EntityState(child, named, List.of(at(2)))),
                registry.snapshot(world).states());
    }

    @Test
    void referencesHoldInWhateverOrderEntitiesArrive() {
        register(Target.class, Aim.class, Name.class);
        other.createMany(10, new Frozen());
        Entity late = world.create(new Name("late"));
        Entity early =
                world.create(new Target(late, List.of(Entity.NONE, late)), new Aim(late.bits()));
        Entity arrived = send(early);
        Entity awaited = other.get(arrived, Target.class).entity();
        assertTrue(other.isReserved(awaited));
        assertEquals(awaited, send(late));
        assertEquals(List.of(Entity.NONE, awaited), other.get(arrived, Target.class).others());
        assertEquals(awaited.bits(), other.get(arrived, Aim.class).target());
        assertEquals(ids.export(List.of(early)), otherIds.export(List.of(arrived)));
        assertEquals(List.of(), otherIds.load(ids.export(List.of(late))));
    }

    @Test
    void onlyHandlesThatNothingRefersToAreForgotten() {
        register(Target.class, Name.class);
        Entity wanted = world.create(new Name("wanted"));
        Entity unwanted = world.create(new Name("unwanted"));
        world.create(new Target(wanted, List.of()));
        List<EntityData> data = ids.export(List.of(wanted, unwanted));
        ids.unload(wanted);
        ids.unload(unwanted);
        ids.forgetUnused(Set.of());
        assertEquals(1, ids.size());
        assertFalse(world.isReserved(unwanted));
        List<Entity> back = ids.load(data);
        assertEquals(wanted, back.getFirst());
        assertEquals(data, ids.export(back));
    }

    @Test
    void fieldsMayComeGoMoveAndWiden() {
        record Old(int a, float b, String gone, String c) {}
        record New(
                Optional<String> c,
                double b,
                long a,
                Mood mood,
                List<String> list,
                Position place,
                Entity friend,
                int lives) {}
        registry.register("thing", Old.class);
        otherRegistry.register("renamed", New.class).formerly("thing");
        Entity old = world.create(new Old(1, 2, "x", "c"));
        assertEquals(
                new New(Optional.of("c"), 2, 1, Mood.CALM, List.of(), at(0), Entity.NONE, 0),
                other.get(send(old), New.class));
    }

    @Test
    void newFieldsTakeDefaultsOrTheirInitialisers() {
        record Stats(String text, int lives) {}
        registry.register("a", Name.class);
        registry.register("b", Bag.class);
        otherRegistry.register("a", Stats.class).defaults(new Stats("", 3));
        otherRegistry.register("b", Inventory.class);
        Entity loaded = send(world.create(new Name("n"), new Bag()));
        assertEquals(new Stats("n", 3), other.get(loaded, Stats.class));
        assertEquals(8, other.get(loaded, Inventory.class).slots);
    }

    @Test
    void migrationsRunInOrderFromTheStoredVersion() {
        record Life(float share) {}
        registry.register("health", Health.class);
        otherRegistry
                .register("health", Life.class)
                .migration(0, old -> old.renamed("points", "percent"))
                .migration(1, old -> old.with("share", old.get("percent", Long.class) / 100f));
        Entity loaded = send(world.create(new Health(50)));
        assertEquals(new Life(0.5f), other.get(loaded, Life.class));
        ComponentData newer = otherIds.export(List.of(loaded)).getFirst().components().getFirst();
        assertEquals(new Life(0.5f), otherRegistry.fromData(newer, otherIds::handleOf));
        assertFails(
                EntityDataException.class,
                "version 2",
                () -> registry.fromData(newer, ids::handleOf));
    }

    @Test
    void whatCannotBeReadIsKeptAndWrittenBack() {
        record Tiny(byte points) {}
        registry.register("rich", Rich.class);
        registry.register("target", Target.class);
        registry.register("health", Health.class);
        otherRegistry.register("health", Tiny.class);
        Entity entity = world.create(RICH, new Health(1000), new Target(world.create(), List.of()));
        Entity loaded = send(entity);
        assertEquals(
                "Cannot read \"health\": points: 1000 does not fit the type byte",
                other.get(loaded, UnknownComponents.class).reasons().getFirst());
        assertEquals(
                ids.export(List.of(entity)).getFirst(),
                otherRegistry.toData(
                        otherRegistry.snapshot(other).states().getFirst(), otherIds::idOf));

        other.add(loaded, new Tiny((byte) 1));
        assertEquals(3, otherIds.export(List.of(loaded)).getFirst().components().size());
    }

    @Test
    void aDoubleBecomesAFloatOnlyIfItFits() {
        record Wide(double value) {}
        record Narrow(float value) {}
        registry.register("number", Wide.class);
        otherRegistry.register("number", Narrow.class);
        for (double fits : new double[] {0.1, Double.NEGATIVE_INFINITY, Double.NaN}) {
            Entity loaded = send(world.create(new Wide(fits)));
            assertEquals(new Narrow((float) fits), other.get(loaded, Narrow.class));
        }
        assertTrue(other.has(send(world.create(new Wide(1e300))), UnknownComponents.class));
    }

    static class Holding<T> {
        final List<T> items = new ArrayList<>();
    }

    static final class Bag extends Holding<String> {}

    @Test
    void theFieldsOfAGenericSuperclassHaveTheTypesThatItIsGiven() {
        register(Bag.class);
        var bag = new Bag();
        bag.items.add("rope");
        assertEquals(List.of("rope"), other.get(send(world.create(bag)), Bag.class).items);
    }

    @Test
    void assetsGoById() {
        Sound bell = registry.assets().put("bell", new Sound());
        Sound theirs = new Sound();
        otherRegistry.assets().loader(Sound.class, id -> id.equals("bell") ? theirs : null);
        register(Speaker.class);
        assertSame(theirs, other.get(send(world.create(new Speaker(bell))), Speaker.class).sound());
        assertEquals(Optional.of("bell"), otherRegistry.assets().idOf(Sound.class, theirs));
        assertSame(bell, registry.copy(new Speaker(bell), e -> e).sound());

        Entity horn = send(world.create(new Speaker(registry.assets().put("horn", new Sound()))));
        assertTrue(other.get(horn, UnknownComponents.class).reasons().getFirst().contains("horn"));
        assertFails(
                EntityDataException.class,
                "sound: This",
                () -> send(world.create(new Speaker(new Sound()))));
    }

    @Test
    void sharedValuesAreEncodedOnceStoredOnceAndReadAsOne() {
        AtomicInteger encodings = new AtomicInteger();
        for (ComponentRegistry each : List.of(registry, otherRegistry)) {
            each.sharedCodec(
                    Mesh.class,
                    byte[].class,
                    mesh -> {
                        encodings.incrementAndGet();
                        return mesh.data();
                    },
                    Mesh::new);
        }
        register(Look.class);
        List<Entity> all = world.createMany(100, new Look(new Mesh(new byte[10_000])));
        assertTrue(EntityFormat.encode(ids.export(all)).length < 12_000);
        Map<String, ByteString> apart = new HashMap<>();
        byte[] bytes = EntityFormat.encode(ids.export(all), blob -> apart.put(blob.digest(), blob));
        assertTrue(bytes.length < 2000);
        assertEquals(1, encodings.get());
        assertFails(EntityDataException.class, "missing", () -> EntityFormat.decode(bytes));

        List<Entity> loaded = otherIds.load(EntityFormat.decode(bytes, apart::get));
        assertSame(
                other.get(loaded.getFirst(), Look.class).mesh(),
                other.get(loaded.getLast(), Look.class).mesh());
    }

    @Test
    void aCustomCodecStandsInForAType() {
        record Flags(BitSet bits) {}
        assertFails(
                IllegalArgumentException.class,
                "Flags.bits: No codec",
                () -> register(Flags.class));
        registry.codec(BitSet.class, long[].class, BitSet::toLongArray, BitSet::valueOf);
        otherRegistry.codec(BitSet.class, long[].class, BitSet::toLongArray, BitSet::valueOf);
        register(Flags.class);
        Flags flags = new Flags(BitSet.valueOf(new long[] {5, 9}));
        assertEquals(flags, other.get(send(world.create(flags)), Flags.class));
    }

    @Test
    void clashesAndCyclesAreRefused() {
        register(Name.class, Group.class);
        assertFails(
                IllegalArgumentException.class,
                "is taken",
                () -> registry.register("Name", Health.class));
        assertFails(
                IllegalArgumentException.class,
                "already",
                () -> registry.register("other", Name.class));
        assertFails(
                IllegalStateException.class,
                "before registering",
                () -> registry.assets().declare(Ball.class));
        Group loop = new Group(new ArrayList<>());
        loop.parts().add(loop);
        assertFails(
                EntityDataException.class,
                "contains itself",
                () -> registry.toData(loop, ids::idOf));
    }

    @Test
    void mutatedBytesAreRefusedOrReadWithinBounds() {
        register(Rich.class, Arrayed.class, Target.class, Inventory.class);
        Entity root = world.create(RICH, new Arrayed(new byte[20], new int[2][2]), new Inventory());
        world.setParent(world.create(new Target(root, List.of(root))), root);
        byte[] valid = EntityFormat.encode(ids.export(world.subtree(root)));
        var threads =
                (com.sun.management.ThreadMXBean)
                        java.lang.management.ManagementFactory.getThreadMXBean();
        Random random = new Random(14);
        int refused = 0;
        for (int round = 0; round < 10_000; round++) {
            byte[] bytes =
                    Arrays.copyOf(
                            valid,
                            round % 10 == 0 ? 1 + random.nextInt(valid.length) : valid.length);
            int at = random.nextInt(bytes.length);
            int end = Math.min(bytes.length, at + 1 + random.nextInt(round % 3 == 0 ? 4 : 1));
            Arrays.fill(bytes, at, end, (byte) (random.nextBoolean() ? -1 : random.nextInt()));
            long before = threads.getCurrentThreadAllocatedBytes();
            try {
                EntityFormat.decode(bytes)
                        .forEach(data -> otherRegistry.fromData(data, _ -> Entity.NONE));
                assertTrue(Prefab.fromBytes(otherRegistry, bytes).size() > 0);
            } catch (EntityDataException expected) {
                refused++;
            }
            assertTrue(threads.getCurrentThreadAllocatedBytes() - before < 8 << 20);
        }
        assertTrue(refused > 5000 && refused < 10_000, refused + " refused");
    }

    @Test
    void listsNestedWithoutEndAreRefused() {
        ByteBuffer bytes = ByteBuffer.allocate(200_000).put(EntityFormat.encode(List.of()), 0, 5);
        bytes.put((byte) 1).put(new byte[11]);
        while (bytes.remaining() > 1) {
            bytes.put((byte) 10).put((byte) 1);
        }
        assertFails(EntityDataException.class, "deep", () -> EntityFormat.decode(bytes.array()));
    }

    @Test
    void eachInstanceOfAPrefabRefersToItsOwnEntities() {
        Entity outside = world.create();
        Prefab.Builder builder = Prefab.builder(at(1), new Bag());
        Entity wheel = builder.child(builder.root(), new Aim(builder.root().bits()));
        builder.add(builder.root(), new Target(wheel, List.of(outside)));
        Prefab cart = builder.build();

        Entity first = cart.spawn(world);
        Entity second = cart.spawn(world, at(5));
        for (Entity root : List.of(first, second)) {
            Entity child = world.children(root).getFirst();
            assertEquals(new Target(child, List.of(outside)), world.get(root, Target.class));
            assertEquals(root.bits(), world.get(child, Aim.class).target());
        }
        assertEquals(at(5), world.get(second, Position.class));
        assertNotSame(world.get(first, Bag.class).items, world.get(second, Bag.class).items);
    }

    @Test
    void aPrefabOfLivingEntitiesTravelsAsBytes() {
        register(Target.class, Name.class);
        Entity root = world.create(new Name("root"), new Frozen());
        world.setParent(world.create(new Target(root, List.of(world.create()))), root);
        byte[] bytes = Prefab.of(world, root).toBytes(registry);

        other.create(at(0));
        other.query(Position.class)
                .forEach(_ -> Prefab.fromBytes(otherRegistry, bytes).spawn(other));
        Entity copy = other.query(Name.class).entities().getFirst();
        assertEquals(List.of(new Name("root")), other.components(copy));
        assertEquals(
                new Target(copy, List.of(Entity.NONE)),
                other.get(other.children(copy).getFirst(), Target.class));
        assertFails(
                EntityDataException.class,
                "No component",
                () -> Prefab.fromBytes(new ComponentRegistry(), bytes));
    }

    private void register(Class<?>... types) {
        for (Class<?> type : types) {
            registry.register(type.getSimpleName(), type);
            otherRegistry.register(type.getSimpleName(), type);
        }
    }

    private Entity send(Entity entity) {
        byte[] bytes = EntityFormat.encode(ids.export(world.subtree(entity)));
        return otherIds.load(EntityFormat.decode(bytes)).getFirst();
    }
}
