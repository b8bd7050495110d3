package org.ragnavoxel.ecs.game;

import static java.lang.constant.ConstantDescs.CD_Object;
import static java.lang.constant.ConstantDescs.CD_long;
import static java.lang.constant.ConstantDescs.INIT_NAME;
import static java.lang.constant.ConstantDescs.MTD_void;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertSame;
import static org.ragnavoxel.ecs.game.Parts.assertFails;
import static org.ragnavoxel.ecs.game.Parts.at;

import java.lang.classfile.ClassFile;
import java.lang.constant.ClassDesc;
import java.lang.invoke.MethodHandles;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.ragnavoxel.ecs.Entity;
import org.ragnavoxel.ecs.Field;
import org.ragnavoxel.ecs.Unsplit;
import org.ragnavoxel.ecs.World;
import org.ragnavoxel.ecs.game.Parts.Bag;
import org.ragnavoxel.ecs.game.Parts.Everything;
import org.ragnavoxel.ecs.game.Parts.Frozen;
import org.ragnavoxel.ecs.game.Parts.Position;

class ComponentKindsTest {
    private static final AtomicInteger CLASSES = new AtomicInteger();

    @AutoClose private final World world = new World();

    private static class Base {
        private final long id;

        Base(long id) {
            if (id == 0) {
                throw new IllegalArgumentException();
            }
            this.id = id;
        }
    }

    private static final class Derived extends Base {
        private double weight;

        Derived(long id) {
            super(id);
        }
    }

    @Unsplit
    static final class Counter {
        int value;
    }

    enum Mood {
        CALM,
        ANGRY {}
    }

    @Test
    void everyPrimitiveSurvivesMovesLoopsAndColumns() {
        Everything value =
                new Everything(true, (byte) -1, (short) -2, '\uffff', -4, 5.5f, 1L << 40, 0.1);
        world.create(new Everything(false, (byte) 0, (short) 0, 'a', 0, 0, 0, 0), new Frozen());
        Entity e = world.create(value);
        world.add(e, new Frozen());
        world.query(Everything.class).update(same -> same);
        assertEquals(value, world.get(e, Everything.class));

        world.query(Everything.class)
                .forEachChunk(
                        chunk -> {
                            var a = chunk.column(Field.ofBoolean(Everything.class, "a"));
                            var b = chunk.column(Field.ofByte(Everything.class, "b"));
                            var c = chunk.column(Field.ofShort(Everything.class, "c"));
                            var d = chunk.column(Field.ofChar(Everything.class, "d"));
                            var i = chunk.column(Field.ofInt(Everything.class, "e"));
                            var f = chunk.column(Field.ofFloat(Everything.class, "f"));
                            var g = chunk.column(Field.ofLong(Everything.class, "g"));
                            var h = chunk.column(Field.ofDouble(Everything.class, "h"));
                            a.set(0, a.get(1));
                            b.set(0, b.get(1));
                            c.set(0, c.get(1));
                            d.set(0, d.get(1));
                            i.set(0, i.get(1));
                            f.set(0, f.get(1));
                            g.set(0, g.get(1));
                            h.set(0, h.get(1));
                        });
        List<Everything> seen = new ArrayList<>();
        world.query(Everything.class).forEach(each -> seen.add(each));
        assertEquals(List.of(value, value), seen);
    }

    @Test
    void aClassIsSplitWithItsPrivateFinalAndInheritedFields() {
        Derived original = new Derived(42);
        Entity e = world.create(original);
        original.weight = 9;
        world.query(Derived.class).forEach(d -> d.weight += 0.5);

        Derived copy = world.get(e, Derived.class);
        assertEquals(42, ((Base) copy).id);
        assertEquals(0.5, copy.weight);
    }

    @Test
    void everythingElseStaysWhole() {
        Object[] whole = {new Counter(), new AtomicInteger(), new int[3], "text", 1000, new Bag()};
        Entity e = world.create(whole);
        for (Object component : whole) {
            assertSame(component, world.ref(e, component.getClass()));
        }
    }

    @Test
    void anEnumConstantWithABodyCountsAsItsEnum() {
        Entity e = world.create(Mood.CALM);
        world.set(e, Mood.ANGRY);
        assertEquals(Mood.ANGRY, world.get(e, Mood.class));
        world.query(Mood.class).update(_ -> Mood.CALM);
        assertEquals(Mood.CALM, world.get(e, Mood.class));
    }

    @Test
    void takesHundredsOfComponentTypes() throws ReflectiveOperationException {
        List<Object> components = new ArrayList<>();
        for (int i = 0; i < 300; i++) {
            components.add(componentWithFields(i % 2));
        }
        Entity all = world.create(components.toArray());
        for (Object component : components) {
            Entity one = world.create(component);
            assertEquals(List.of(all, one), world.query(component.getClass()).entities());
        }
    }

    @Test
    void refusesWhatIsTooLargeForAChunk() throws ReflectiveOperationException {
        Object huge = componentWithFields(256);
        assertFails(IllegalArgumentException.class, "too large", () -> world.create(huge));

        Object largest = componentWithFields(255);
        List<Entity> entities = world.createMany(20, largest);
        Entity e = entities.getLast();
        assertFails(IllegalArgumentException.class, "too large", () -> world.add(e, at(1)));
        assertFalse(world.has(e, Position.class));
        assertEquals(entities, world.query(largest.getClass()).entities());
    }

    private static Object componentWithFields(int fields) throws ReflectiveOperationException {
        String name = ComponentKindsTest.class.getName() + "Made" + CLASSES.incrementAndGet();
        byte[] bytes =
                ClassFile.of()
                        .build(
                                ClassDesc.of(name),
                                type -> {
                                    for (int i = 0; i < fields; i++) {
                                        type.withField("f" + i, CD_long, 0);
                                    }
                                    type.withMethodBody(
                                            INIT_NAME,
                                            MTD_void,
                                            ClassFile.ACC_PUBLIC,
                                            code ->
                                                    code.aload(0)
                                                            .invokespecial(
                                                                    CD_Object, INIT_NAME, MTD_void)
                                                            .return_());
                                });
        return MethodHandles.lookup().defineClass(bytes).getConstructor().newInstance();
    }
}
