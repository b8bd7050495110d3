package org.ragnavoxel.core.jobs;

import java.io.IOException;
import java.io.InputStream;
import java.lang.invoke.MethodHandles;
import java.util.Objects;
import java.util.function.IntConsumer;

/**
 * Gives each class of body that has run for many indices a copy of the loop to itself. The call in
 * that copy has one receiver, so the JIT inlines the body, and can unroll and vectorise it.
 */
final class RangeLoops {
    /** By then the calls have cost about as much as making a class does. */
    static final int INDICES_BEFORE_COPYING = 1 << 17;

    private static final Range SHARED = new RangeLoop();

    private static final ClassValue<RangeLoops> BY_BODY =
            new ClassValue<>() {
                @Override
                protected RangeLoops computeValue(Class<?> body) {
                    return new RangeLoops();
                }
            };

    // A race loses a count or makes a second copy, and neither matters.
    private Range range = SHARED;
    private long indices;

    /** Calls a body for each index from {@code from} to before {@code to}. */
    interface Range {
        void run(IntConsumer body, int from, int to);
    }

    private RangeLoops() {}

    /** Returns the loop for a body that is about to run for some indices. */
    static Range of(IntConsumer body, int count) {
        RangeLoops known = BY_BODY.get(body.getClass());
        if (known.indices < INDICES_BEFORE_COPYING) {
            known.indices += count;
            if (known.indices >= INDICES_BEFORE_COPYING) {
                known.range = copy();
            }
        }
        return known.range;
    }

    private static Range copy() {
        try (InputStream code = RangeLoop.class.getResourceAsStream("RangeLoop.class")) {
            byte[] bytes = Objects.requireNonNull(code, "RangeLoop.class").readAllBytes();
            Class<?> copy = MethodHandles.lookup().defineHiddenClass(bytes, true).lookupClass();
            return (Range) copy.getDeclaredConstructor().newInstance();
        } catch (IOException | ReflectiveOperationException failure) {
            throw new IllegalStateException("Could not copy the class of a parallel loop", failure);
        }
    }
}
