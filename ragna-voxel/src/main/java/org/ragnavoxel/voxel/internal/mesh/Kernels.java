package org.ragnavoxel.voxel.internal.mesh;

import java.lang.invoke.MethodHandles;
import java.util.Objects;
import org.ragnavoxel.core.internal.simd.VectorModule;

/**
 * Supplies the mesher's inner loops: these scalar ones, or {@link VectorKernels}. Both give the
 * same quads, though not in the same order within a group.
 */
class Kernels {
    /** Returns the vector loops where the JVM and the processor have them. */
    static Kernels fastest() {
        return Fastest.INSTANCE;
    }

    Unpacker newUnpacker() {
        return new Unpacker();
    }

    FaceMerger newMerger(QuadList out) {
        return new FaceMerger(out);
    }

    private static final class Fastest {
        static final Kernels INSTANCE =
                Objects.requireNonNullElseGet(
                        VectorModule.load(MethodHandles.lookup(), "VectorKernels", Kernels.class),
                        Kernels::new);
    }
}
