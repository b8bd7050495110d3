package org.ragnavoxel.voxel.internal.mesh;

import java.lang.invoke.MethodHandles;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.core.internal.simd.VectorModule;
import org.ragnavoxel.core.internal.simd.VectorWarmUp;

/**
 * Supplies the mesher's inner loops: these scalar ones, or {@link VectorKernels}. Both give the
 * same quads in the same order.
 */
class Kernels {
    /** Returns the vector loops where the JVM and the processor have them. */
    static Kernels fastest() {
        return Fastest.INSTANCE;
    }

    /** Returns what tells when these loops are fast, or null if they always are. */
    @Nullable VectorWarmUp warmUp() {
        return null;
    }

    Unpacker newUnpacker(SectionIds ids) {
        return new Unpacker(ids);
    }

    FaceFinder newFaceFinder() {
        return new FaceFinder();
    }

    RowList newRowList() {
        return new RowList();
    }

    RunList newRunList(QuadList out) {
        return new RunList(out);
    }

    private static final class Fastest {
        static final Kernels INSTANCE =
                Objects.requireNonNullElseGet(
                        VectorModule.load(MethodHandles.lookup(), "VectorKernels", Kernels.class),
                        Kernels::new);
    }
}
