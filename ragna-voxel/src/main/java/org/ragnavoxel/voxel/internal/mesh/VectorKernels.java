package org.ragnavoxel.voxel.internal.mesh;

import jdk.incubator.vector.LongVector;
import jdk.incubator.vector.VectorSpecies;

/** The mesher's loops on the Vector API. Loaded by name, as the module may be absent. */
final class VectorKernels extends Kernels {
    /** At most a brick's eight layers. */
    static final VectorSpecies<Long> SPECIES =
            LongVector.SPECIES_PREFERRED.length() > 8
                    ? LongVector.SPECIES_512
                    : LongVector.SPECIES_PREFERRED;

    static final int LANES = SPECIES.length();

    VectorKernels() {
        if (LANES < 4) {
            throw new UnsupportedOperationException("Vectors under 256 bits do not pay here");
        }
    }

    static LongVector load(long[] words, int at) {
        return LongVector.fromArray(SPECIES, words, at);
    }

    @Override
    Unpacker newUnpacker() {
        return new VectorUnpacker();
    }

    @Override
    FaceMerger newMerger(QuadList out) {
        return new VectorMerger(out);
    }
}
