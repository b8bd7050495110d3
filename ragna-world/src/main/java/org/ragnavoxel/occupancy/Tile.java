package org.ragnavoxel.occupancy;

import java.util.Arrays;
import org.ragnavoxel.voxel.VoxelVolume;
import org.ragnavoxel.voxel.internal.storage.Box;

/** A box of cells of {@code level} inside one chunk: one worker's piece of a survey. */
record Tile(VoxelVolume chunk, int level, Box cells) {
    private static final byte[] EMPTY = {};

    /** Returns the coverage in the order of {@link Box#indexOf}, or nothing if all of it is 0. */
    byte[] coverage() {
        var counter = new OpaqueCounter(chunk, level, cells);
        int uniform = counter.uniformId();
        if (uniform != VoxelVolume.MIXED && !chunk.palette().isOpaque(uniform)) {
            return EMPTY;
        }
        byte[] coverage = new byte[cells.count()];
        if (uniform != VoxelVolume.MIXED) {
            Arrays.fill(coverage, Output.coverage(1, 0));
            return coverage;
        }
        int[] counts = counter.count();
        int shift = counter.fullShift();
        for (int i = 0; i < counts.length; i++) {
            if (counts[i] != 0) {
                coverage[i] = Output.coverage(counts[i], shift);
            }
        }
        return coverage;
    }

    /** Returns the number of opaque voxels in a tile of one cell. */
    long opaqueVoxels() {
        long dataCells = new OpaqueCounter(chunk, level, cells).count()[0];
        return dataCells << (3 * chunk.region().level());
    }
}
