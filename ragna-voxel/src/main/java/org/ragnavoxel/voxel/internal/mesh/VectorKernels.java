package org.ragnavoxel.voxel.internal.mesh;

import jdk.incubator.vector.LongVector;
import jdk.incubator.vector.VectorSpecies;
import org.ragnavoxel.core.internal.simd.VectorWarmUp;

/**
 * The mesher's loops on the Vector API. Loaded by name, as the module may be absent.
 *
 * <p>Each step is a long method with its operations written out. C2 may box a vector that is passed
 * to a helper. It also inlines a method of up to 325 bytes into every caller, where the vector code
 * is compiled once more and runs short of registers.
 */
final class VectorKernels extends Kernels {
    /** At most a brick's eight layers. */
    static final VectorSpecies<Long> SPECIES =
            LongVector.SPECIES_PREFERRED.length() > 8
                    ? LongVector.SPECIES_512
                    : LongVector.SPECIES_PREFERRED;

    static final int LANES = SPECIES.length();

    static final int ALL_LANES = (1 << LANES) - 1;
    static final VectorSpecies<Integer> HALVES = SPECIES.withLanes(int.class);

    /**
     * For each mask of lanes, the order of halves that moves the other lanes down over them. AVX2
     * does that much faster than it compresses.
     */
    static final int[] CLOSINGS = closings();

    /**
     * In quads. The races and the compiling take some seconds of processor time, which a game's
     * start cannot spare. They begin after about as many quads as win that time back.
     */
    private static final VectorWarmUp.Terms RACES = new VectorWarmUp.Terms(256, 100_000_000, 1);

    /** One for the process, as the compiled code is. */
    private final VectorWarmUp warmUp = new VectorWarmUp(System::nanoTime, RACES);

    VectorKernels() {
        if (LANES < 4) {
            throw new UnsupportedOperationException("Vectors under 256 bits do not pay here");
        }
    }

    private static int[] closings() {
        int[] orders = new int[(2 * LANES) << LANES];
        for (int empty = 0; empty <= ALL_LANES; empty++) {
            int at = empty * 2 * LANES;
            for (int half = 0; half < 2 * LANES; half++) {
                if (((empty >> (half / 2)) & 1) == 0) {
                    orders[at++] = half;
                }
            }
        }
        return orders;
    }

    @Override
    VectorWarmUp warmUp() {
        return warmUp;
    }

    @Override
    Unpacker newUnpacker(SectionIds ids) {
        return new VectorUnpacker(ids);
    }

    @Override
    FaceFinder newFaceFinder() {
        return new VectorFaceFinder();
    }

    @Override
    RowList newRowList() {
        return new VectorRowList();
    }

    @Override
    RunList newRunList(QuadList out) {
        return new VectorRunList(out);
    }
}
