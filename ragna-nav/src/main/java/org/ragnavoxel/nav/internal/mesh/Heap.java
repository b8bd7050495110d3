package org.ragnavoxel.nav.internal.mesh;

import java.util.Arrays;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A binary min-heap whose keys lie beside it, so that an item can be in it under several. */
public final class Heap<T> {
    private double[] keys = new double[256];
    private @Nullable Object[] items = new @Nullable Object[256];
    private int size;

    public boolean isEmpty() {
        return size == 0;
    }

    public void clear() {
        Arrays.fill(items, 0, size, null);
        size = 0;
    }

    public double leastKey() {
        return keys[0];
    }

    public void add(double key, T item) {
        if (size == keys.length) {
            keys = Arrays.copyOf(keys, 2 * size);
            items = Arrays.copyOf(items, 2 * size);
        }
        int at = size++;
        while (at > 0 && keys[(at - 1) >> 1] > key) {
            int parent = (at - 1) >> 1;
            keys[at] = keys[parent];
            items[at] = items[parent];
            at = parent;
        }
        keys[at] = key;
        items[at] = item;
    }

    @SuppressWarnings("unchecked") // Only add stores items.
    public T remove() {
        T least = (T) Objects.requireNonNull(items[0]);
        double key = keys[--size];
        Object item = items[size];
        int at = 0;
        for (int child = 1; child < size; child = 2 * at + 1) {
            child += child + 1 < size && keys[child + 1] < keys[child] ? 1 : 0;
            if (keys[child] >= key) {
                break;
            }
            keys[at] = keys[child];
            items[at] = items[child];
            at = child;
        }
        keys[at] = key;
        items[at] = item;
        items[size] = null;
        return least;
    }
}
