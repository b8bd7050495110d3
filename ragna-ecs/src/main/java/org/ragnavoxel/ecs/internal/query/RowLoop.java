package org.ragnavoxel.ecs.internal.query;

import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.ragnavoxel.ecs.internal.run.Overlap;

/**
 * A loop over a chunk's rows, generated for one class of callback. Its call of the callback has one
 * receiver, so the JIT inlines it, removes the gathered objects and can vectorise what is left.
 */
abstract class RowLoop {
    // The places in the array of arrays. Each term's columns follow in order from FIRST_TERM.
    static final int INDICES = 0;
    static final int ENTITY_TABLE = 1;
    static final int FIRST_TERM = 2;

    private static final ClassValue<Map<Key, RowLoop>> LOOPS =
            new ClassValue<>() {
                @Override
                protected Map<Key, RowLoop> computeValue(Class<?> callback) {
                    return new ConcurrentHashMap<>();
                }
            };

    private record Key(Signature signature, List<Term> terms) {}

    static RowLoop of(Class<?> callback, Signature signature, List<Term> terms) {
        return LOOPS.get(callback)
                .computeIfAbsent(
                        new Key(signature, terms),
                        _ -> LoopGenerator.generate(callback, signature, terms));
    }

    abstract void run(Object callback, Object[] arrays, int rows, Overlap overlap);
}
