package org.ragnavoxel.terrain.internal;

import java.util.concurrent.atomic.AtomicReferenceArray;
import java.util.function.Function;
import java.util.function.ToIntFunction;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.core.random.Hash;

/**
 * Remembers some of the recent answers of a pure function, in a table of fixed size. Thread-safe;
 * two threads may work out the same answer.
 */
public final class Memo<K, V> {
    /** A key for the squares of a grid. */
    public record Square(int x, int z) {
        @Override
        public int hashCode() {
            return x * 65_599 + z;
        }

        @Override
        public boolean equals(@Nullable Object other) {
            return other instanceof Square square && x == square.x && z == square.z;
        }
    }

    private record Entry<K, V>(K key, V value) {}

    private final AtomicReferenceArray<@Nullable Entry<K, V>> entries;
    private final Function<K, V> function;

    private final ToIntFunction<K> slots;

    /** The size is a power of two. */
    public Memo(int size, Function<K, V> function) {
        this(size, function, key -> (int) Hash.mix(key.hashCode()));
    }

    /** Returns one that never forgets the answer for a level. */
    public static <V> Memo<Integer, V> byLevel(Function<Integer, V> function) {
        return new Memo<>(32, function, level -> level);
    }

    private Memo(int size, Function<K, V> function, ToIntFunction<K> slots) {
        this.slots = slots;
        entries = new AtomicReferenceArray<>(size);
        this.function = function;
    }

    public V get(K key) {
        int slot = slots.applyAsInt(key) & (entries.length() - 1);
        Entry<K, V> entry = entries.get(slot);
        if (entry == null || !entry.key.equals(key)) {
            entry = new Entry<>(key, function.apply(key));
            entries.set(slot, entry);
        }
        return entry.value;
    }
}
