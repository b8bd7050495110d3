package org.ragnavoxel.ecs.game;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertNotNull;
import static org.junit.jupiter.api.Assertions.assertSame;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.ragnavoxel.ecs.game.Parts.assertFails;

import java.time.Duration;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.UUID;
import org.junit.jupiter.api.Test;
import org.ragnavoxel.ecs.Entity;
import org.ragnavoxel.ecs.data.CompactCodec;
import org.ragnavoxel.ecs.data.CompactContext;
import org.ragnavoxel.ecs.data.ComponentRegistry;
import org.ragnavoxel.ecs.data.EntityDataException;
import org.ragnavoxel.ecs.data.EntityRef;
import org.ragnavoxel.ecs.data.SharedValue;

class CompactCodecTest {
    enum Mood {
        CALM,
        WILD {}
    }

    sealed interface Figure permits Ball, Group {}

    record Ball(double radius) implements Figure {}

    record Group(List<Figure> parts) implements Figure {}

    record Rich(
            boolean on,
            byte small,
            char letter,
            long large,
            float single,
            double real,
            Integer boxed,
            String text,
            Mood mood,
            Duration time,
            UUID id,
            Optional<Figure> figure,
            Map<String, Set<Short>> map,
            Entity other,
            @EntityRef long bits) {}

    @SuppressWarnings("ArrayRecordComponent") // Games have such components.
    record Arrayed(byte[] bytes, float[] floats, String[] texts) {}

    record Point(double x, double y, boolean seen) {}

    record Spot(double x, double y, boolean seen) {}

    record Other(double x, float y, boolean seen) {}

    record Link(Link next) {}

    record Text(String words) {}

    record Book(Text text) {}

    /** Calls entities by their handles, and keeps shared values by their keys. */
    private static final class Ends implements CompactContext {
        final Map<Long, byte[]> apart = new HashMap<>();

        @Override
        public long idOf(Entity entity) {
            return entity.bits();
        }

        @Override
        public Entity entityOf(long id) {
            return Entity.ofBits(id);
        }

        @Override
        public boolean keepsApart() {
            return true;
        }

        @Override
        public void keepApart(SharedValue value) {
            apart.put(value.key(), value.bytes().toArray());
        }

        @Override
        public byte[] findApart(long key) {
            return apart.get(key);
        }
    }

    private static final Rich RICH =
            new Rich(
                    true,
                    (byte) -3,
                    '\uD83D',
                    Long.MIN_VALUE,
                    -0f,
                    0.1,
                    null,
                    "åß\uDE00",
                    Mood.WILD,
                    Duration.ofMillis(5),
                    new UUID(1, 2),
                    Optional.of(new Group(List.of(new Ball(2), new Group(List.of())))),
                    Map.of("a", Set.of((short) 7)),
                    new Entity(9, 1),
                    Entity.NONE.bits());

    private final ComponentRegistry registry = new ComponentRegistry();
    private final Ends ends = new Ends();

    @Test
    void everyKindOfFieldComesBack() {
        assertEquals(RICH, roundTrip(Rich.class, RICH));
        Arrayed arrays =
                roundTrip(
                        Arrayed.class,
                        new Arrayed(new byte[] {1, -1}, new float[100], new String[] {null, ""}));
        assertArrayEquals(new byte[] {1, -1}, arrays.bytes);
        assertArrayEquals(new float[100], arrays.floats);
        assertArrayEquals(new String[] {null, ""}, arrays.texts);
        assertEquals(5, registry.compact(Point.class).encode(new Point(0, 1.5, true), ends).length);
    }

    @Test
    void aSchemaGoesByFieldsAndNotByClasses() {
        assertEquals(registry.compact(Point.class).schema(), registry.compact(Spot.class).schema());
        assertNotEquals(
                registry.compact(Point.class).schema(), registry.compact(Other.class).schema());
        assertEquals("{next:^0;}", registry.compact(Link.class).schema());
    }

    @Test
    void aSharedValueGoesByItsKeyOrItsId() {
        registry.sharedCodec(Text.class, String.class, Text::words, Text::new);
        var book = new Book(new Text("long".repeat(100)));
        assertEquals(9, registry.compact(Book.class).encode(book, ends).length);
        Book first = roundTrip(Book.class, book);
        assertEquals(book, first);
        assertSame(first.text, roundTrip(Book.class, new Book(new Text(book.text.words))).text);
        assertEquals(1, ends.apart.size());
        assertSame(registry.assets().put("it", book.text), roundTrip(Book.class, book).text);
    }

    @Test
    void badBytesAreRefusedWithTheCause() {
        CompactCodec<Point> points = registry.compact(Point.class);
        assertFails(
                EntityDataException.class,
                "y: A number is NaN",
                () -> points.decode(points.encode(new Point(0, Double.NaN, true), ends), ends));
        byte[] endless = new byte[10_000];
        Arrays.fill(endless, (byte) -1);
        assertFails(
                EntityDataException.class,
                "deep",
                () -> registry.compact(Link.class).decode(endless, ends));
        CompactCodec<Rich> codec = registry.compact(Rich.class);
        var random = new SplittableRandom(1);
        int refused = 0;
        for (int round = 0; round < 3000; round++) {
            byte[] bytes = codec.encode(RICH, ends);
            bytes[random.nextInt(bytes.length)] = (byte) random.nextInt();
            try {
                assertNotNull(codec.decode(bytes, ends));
            } catch (EntityDataException _) {
                refused++;
            }
        }
        assertTrue(refused > 1000, refused + " were refused");
    }

    private <T> T roundTrip(Class<T> type, T value) {
        return registry.compact(type).decode(registry.compact(type).encode(value, ends), ends);
    }
}
