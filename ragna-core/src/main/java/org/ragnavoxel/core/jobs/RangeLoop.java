package org.ragnavoxel.core.jobs;

import java.util.function.IntConsumer;

/** The loop over a batch. {@link RangeLoops} copies this class, so it must stand alone. */
final class RangeLoop implements RangeLoops.Range {
    @Override
    public void run(IntConsumer body, int from, int to) {
        for (int i = from; i < to; i++) {
            body.accept(i);
        }
    }
}
