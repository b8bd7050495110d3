package org.ragnavoxel.ecs.internal.component;

import org.jspecify.annotations.Nullable;

/** An immutable map from classes, whose look-up is a few loads. Safe to share without a lock. */
public final class ClassMap<V> {
    private static final ClassMap<?> EMPTY = new ClassMap<>(new Object[2], 0);

    /** Keys at even places, each followed by its value; open addressing, at most a quarter full. */
    private final @Nullable Object[] table;

    private final int size;

    private ClassMap(@Nullable Object[] table, int size) {
        this.table = table;
        this.size = size;
    }

    @SuppressWarnings("unchecked")
    public static <V> ClassMap<V> empty() {
        return (ClassMap<V>) EMPTY;
    }

    @SuppressWarnings("unchecked")
    public @Nullable V get(Class<?> key) {
        return (V) table[place(table, key) + 1];
    }

    public ClassMap<V> with(Class<?> key, V value) {
        @Nullable Object[] grown = new Object[Integer.highestOneBit(size + 1) * 16];
        for (int i = 0; i < table.length; i += 2) {
            Object old = table[i];
            if (old != null) {
                put(grown, old, table[i + 1]);
            }
        }
        put(grown, key, value);
        return new ClassMap<>(grown, get(key) == null ? size + 1 : size);
    }

    private static void put(@Nullable Object[] table, Object key, @Nullable Object value) {
        int place = place(table, key);
        table[place] = key;
        table[place + 1] = value;
    }

    @SuppressWarnings("ReferenceEquality")
    private static int place(@Nullable Object[] table, Object key) {
        int mask = table.length - 2;
        int i = System.identityHashCode(key) & mask;
        while (table[i] != key && table[i] != null) {
            i = (i + 2) & mask;
        }
        return i;
    }
}
