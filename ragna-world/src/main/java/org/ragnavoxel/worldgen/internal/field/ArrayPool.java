package org.ragnavoxel.worldgen.internal.field;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.Consumer;
import java.util.function.IntFunction;

/**
 * Lends the arrays of one batch after another, so that they stay in the cache and make no garbage.
 * They come with old values in them. For one thread at a time.
 */
public final class ArrayPool {
    /** Keeps a pool for each of the threads that work at once. Thread-safe. */
    public static final class Shared {
        private final Queue<ArrayPool> idle = new ConcurrentLinkedQueue<>();

        /** Runs some work, which must keep none of the arrays. */
        public void use(Consumer<ArrayPool> work) {
            ArrayPool found = idle.poll();
            ArrayPool pool = found == null ? new ArrayPool() : found;
            work.accept(pool);
            pool.takeBack();
            idle.add(pool);
        }
    }

    /** The arrays of one length, of which the first {@code lent} are out. */
    private static final class Shelf<A> {
        final List<A> arrays = new ArrayList<>();
        int lent;
    }

    /** A pool that has grown past this, with lengths that are no longer asked for, starts anew. */
    private static final long MOST_BYTES = 16 << 20;

    private final Map<Integer, Shelf<float[]>> floats = new HashMap<>();
    private final Map<Integer, Shelf<double[]>> doubles = new HashMap<>();
    private final List<Shelf<?>> inUse = new ArrayList<>();
    private long bytes;

    /** Takes back all that was lent. */
    public void takeBack() {
        inUse.forEach(shelf -> shelf.lent = 0);
        inUse.clear();
        if (bytes > MOST_BYTES) {
            floats.clear();
            doubles.clear();
            bytes = 0;
        }
    }

    public float[] floats(int length) {
        return lend(floats, length, Float.BYTES, float[]::new);
    }

    double[] doubles(int length) {
        return lend(doubles, length, Double.BYTES, double[]::new);
    }

    private <A> A lend(Map<Integer, Shelf<A>> shelves, int length, int size, IntFunction<A> maker) {
        Shelf<A> shelf = shelves.computeIfAbsent(length, _ -> new Shelf<>());
        if (shelf.lent == 0) {
            inUse.add(shelf);
        }
        if (shelf.lent == shelf.arrays.size()) {
            shelf.arrays.add(maker.apply(length));
            bytes += (long) length * size;
        }
        return shelf.arrays.get(shelf.lent++);
    }
}
