package org.ragnavoxel.ecs.internal.bulk;

import java.lang.foreign.MemorySegment;

/** Applies an operation in place to a run of cells. Offsets are in bytes. */
interface NativeKernels {
    void floats(
            Operation op,
            MemorySegment memory,
            int target,
            int source,
            int cells,
            float a,
            float b);

    void doubles(
            Operation op,
            MemorySegment memory,
            int target,
            int source,
            int cells,
            double a,
            double b);
}
