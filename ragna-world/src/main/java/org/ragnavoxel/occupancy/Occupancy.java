package org.ragnavoxel.occupancy;

import java.lang.foreign.MemorySegment;
import org.ragnavoxel.core.jobs.JobSystem;
import org.ragnavoxel.voxel.Region;
import org.ragnavoxel.voxel.query.VoxelReader;

/**
 * Measures how much of each cell of a region is opaque, as one unsigned byte a cell.
 *
 * <p>A cell's coverage is its share of opaque voxels times 255, rounded, except that only an empty
 * cell is 0 and only a full one is 255. Cells are laid out as a 3D texture wants them: X runs
 * fastest, then Y, then Z, with no padding.
 *
 * <p>Any thread that may use the reader may call it. The reader is called on the caller's thread
 * alone, once for each chunk that lies both in the region and in {@link VoxelReader#chunkBounds}.
 * The counting is shared with the workers, and has ended when a call returns.
 */
public final class Occupancy {
    private Occupancy() {}

    /** Returns how many bytes the coverage of a region takes. */
    public static long bytes(Region region) {
        return (long) region.sizeX() * region.sizeY() * region.sizeZ();
    }

    /** Returns where a cell, given in world cells of the region's level, lies in the output. */
    public static long offsetOf(Region region, int x, int y, int z) {
        if (!region.contains(x, y, z)) {
            throw new IndexOutOfBoundsException(
                    "Cell (%d, %d, %d) is outside %s".formatted(x, y, z, region));
        }
        return Output.offsetOf(region, x, y, z);
    }

    /** Writes the coverage of a region, with the help of the global job system. */
    public static void compute(VoxelReader reader, Region region, MemorySegment out) {
        compute(reader, region, out, JobSystem.global());
    }

    /**
     * Writes the coverage of a region.
     *
     * @param region the cells, of any level, finer or coarser than the reader's data
     * @param out any segment that the caller may write: on the heap or off it, shared or confined.
     *     Its first {@link #bytes} bytes are all written and never read, so it may be a mapped
     *     upload buffer.
     * @throws IllegalArgumentException if the segment is too small or read-only
     */
    public static void compute(
            VoxelReader reader, Region region, MemorySegment out, JobSystem jobs) {
        long bytes = bytes(region);
        if (out.byteSize() < bytes) {
            throw new IllegalArgumentException(
                    "The coverage of %s takes %d bytes, but the segment has %d"
                            .formatted(region, bytes, out.byteSize()));
        }
        if (out.isReadOnly()) {
            throw new IllegalArgumentException("The segment for the coverage is read-only");
        }
        new Survey(reader, region, new Output(region, out.asSlice(0, bytes)), jobs).run();
    }
}
