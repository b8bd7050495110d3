package org.ragnavoxel.ecs.internal.bulk;

import java.lang.foreign.MemorySegment;

/**
 * Applies an operation in place to a run of cells. Offsets are in bytes, and include the chunk's
 * base.
 */
interface NativeKernels {
    void floats(
            Operation op,
            MemorySegment memory,
            long target,
            long source,
            int cells,
            float a,
            float b);

    void doubles(
            Operation op,
            MemorySegment memory,
            long target,
            long source,
            int cells,
            double a,
            double b);
}
