package org.ragnavoxel.ecs.internal.query;

import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.ecs.internal.run.Overlap;
import org.ragnavoxel.ecs.internal.storage.ArchetypeChunk;

/**
 * A loop over a chunk's rows, generated for one class of callback. Its call of the callback has one
 * receiver, so the JIT inlines it, removes the gathered objects and can vectorise what is left.
 */
abstract class RowLoop {
    // The places in the array of arrays. Each term's columns follow in order from FIRST_TERM.
    static final int INDICES = 0;
    static final int ENTITY_TABLE = 1;
    static final int LIST = 2;
    static final int FIRST_TERM = 3;

    /** A class takes a millisecond to make, so a callback has only so many of its own. */
    private static final int MAX_IN_PLACE = 4;

    private static final ClassValue<Map<Key, RowLoop>> LOOPS =
            new ClassValue<>() {
                @Override
                protected Map<Key, RowLoop> computeValue(Class<?> callback) {
                    return new ConcurrentHashMap<>();
                }
            };

    /**
     * What a loop's code follows from.
     *
     * @param listed whether it takes the rows of a list
     * @param offsets null for a loop over mirrors; else where each of the terms' columns lies
     */
    record Key(
            Signature signature,
            List<Term> terms,
            boolean listed,
            @Nullable List<Integer> offsets) {}

    static RowLoop of(Class<?> callback, Key key) {
        return LOOPS.get(callback).computeIfAbsent(key, _ -> LoopGenerator.generate(callback, key));
    }

    /** Returns a loop in place, unless the callback has enough of them for other layouts. */
    static @Nullable RowLoop inPlace(Class<?> callback, Key key) {
        Map<Key, RowLoop> known = LOOPS.get(callback);
        long made = known.keySet().stream().filter(other -> other.offsets != null).count();
        return made < MAX_IN_PLACE || known.containsKey(key) ? of(callback, key) : null;
    }

    /** Takes the first {@code rows} rows, or so many from the list if it was made for one. */
    abstract void run(
            Object callback, Object[] arrays, int rows, Overlap overlap, ArchetypeChunk chunk);
}
