package org.ragnavoxel.ecs.internal.bulk;

import java.lang.foreign.MemorySegment;

/** The way into the code that needs the Vector API. It is loaded by name. */
final class VectorKernels implements NativeKernels {
    @Override
    public void floats(
            Operation op,
            MemorySegment memory,
            long target,
            long source,
            int cells,
            float a,
            float b) {
        FloatVectors.apply(op, memory, target, source, cells, a, b);
    }

    @Override
    public void doubles(
            Operation op,
            MemorySegment memory,
            long target,
            long source,
            int cells,
            double a,
            double b) {
        DoubleVectors.apply(op, memory, target, source, cells, a, b);
    }
}
