package org.ragnavoxel.core.memory;

import static java.lang.foreign.ValueLayout.JAVA_FLOAT;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.ragnavoxel.core.random.Pcg32;

class AoSoATest {
    @ParameterizedTest
    @ValueSource(ints = {1, 8, 64})
    void behavesLikeAList(int lanes) {
        Pcg32 random = new Pcg32(lanes);
        List<Integer> model = new ArrayList<>();
        try (AoSoA items =
                new AoSoA(
                        lanes,
                        boolean.class,
                        byte.class,
                        short.class,
                        char.class,
                        int.class,
                        float.class,
                        long.class,
                        double.class)) {
            for (int step = 0; step < 3000; step++) {
                int choice = random.nextInt(100);
                if (choice == 0) {
                    items.resize(random.nextInt(300));
                    model.addAll(Collections.nCopies(300, 0));
                    model.subList(items.size(), model.size()).clear();
                } else if (choice < 60 || model.isEmpty()) {
                    int index = items.add();
                    check(items, index, 0);
                    model.add(random.nextInt());
                    write(items, index, model.getLast());
                } else {
                    int index = random.nextInt(model.size());
                    items.swapRemove(index);
                    model.set(index, model.getLast());
                    model.removeLast();
                }
                assertEquals(model.size(), items.size());
                for (int i = 0; step % 50 == 0 && i < model.size(); i++) {
                    check(items, i, model.get(i));
                }
            }
        }
    }

    @Test
    void eachFieldOfAPacketIsAnAlignedArray() {
        try (AoSoA items = new AoSoA(8, byte.class, float.class)) {
            items.resize(11);
            items.setFloat(1, 10, 5);
            assertEquals(2, items.packets());
            assertArrayEquals(new float[] {0, 0, 5}, items.array(1, 1).toArray(JAVA_FLOAT));
            assertEquals(0, items.array(0, 0).address() % 64);
            assertEquals(items.array(0, 0).address() + 3 * 64, items.array(1, 1).address());
        }
    }

    @Test
    void misuseThrows() {
        assertThrows(IllegalArgumentException.class, () -> new AoSoA(3, int.class));
        assertThrows(IllegalArgumentException.class, () -> new AoSoA(4, String.class));
        AoSoA items = new AoSoA(4, float.class);
        items.resize(1);
        MemorySegment old = items.array(0, 0);
        assertThrows(IndexOutOfBoundsException.class, () -> items.getFloat(0, 1));
        assertThrows(IllegalArgumentException.class, () -> items.getInt(0, 0));
        items.resize(1000);
        assertThrows(IllegalStateException.class, () -> old.get(JAVA_FLOAT, 0));
        items.close();
        items.close();
        assertThrows(IllegalStateException.class, () -> items.getFloat(0, 0));
    }

    private static void write(AoSoA items, int i, int n) {
        items.setBoolean(0, i, n < 0);
        items.setByte(1, i, (byte) n);
        items.setShort(2, i, (short) n);
        items.setChar(3, i, (char) n);
        items.setInt(4, i, n);
        items.setFloat(5, i, n >> 8);
        items.setLong(6, i, 5L * n);
        items.setDouble(7, i, n / 3.0);
    }

    private static void check(AoSoA items, int i, int n) {
        assertEquals(n < 0, items.getBoolean(0, i));
        assertEquals((byte) n, items.getByte(1, i));
        assertEquals((short) n, items.getShort(2, i));
        assertEquals((char) n, items.getChar(3, i));
        assertEquals(n, items.getInt(4, i));
        assertEquals(n >> 8, items.getFloat(5, i));
        assertEquals(5L * n, items.getLong(6, i));
        assertEquals(n / 3.0, items.getDouble(7, i));
    }
}
