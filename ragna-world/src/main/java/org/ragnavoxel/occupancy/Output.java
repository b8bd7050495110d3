package org.ragnavoxel.occupancy;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;

import java.lang.foreign.MemorySegment;
import org.ragnavoxel.voxel.Region;
import org.ragnavoxel.voxel.internal.storage.Box;

/** The caller's segment, addressed by cell. */
record Output(Region region, MemorySegment segment) {
    private static final int FULL = 255;

    static long offsetOf(Region region, int x, int y, int z) {
        long row = (long) (z - region.minZ()) * region.sizeY() + (y - region.minY());
        return row * region.sizeX() + (x - region.minX());
    }

    /** Returns the coverage of a cell in which {@code count} of {@code 1 << shift} are opaque. */
    static byte coverage(long count, int shift) {
        long rounded = (2 * FULL * count + (1L << shift)) >> (shift + 1);
        long least = Math.min(count, 1);
        long most = FULL - 1 + (count >> shift);
        return (byte) Math.min(Math.max(rounded, least), most);
    }

    boolean isOpenToWorkers() {
        return segment.isAccessibleBy(new Thread(() -> {}, "ragna-probe"));
    }

    void clear() {
        segment.fill((byte) 0);
    }

    void write(int x, int y, int z, byte coverage) {
        segment.set(JAVA_BYTE, offsetOf(region, x, y, z), coverage);
    }

    /** Writes a box of cells from an array in the order of {@link Box#indexOf}. */
    void write(Box cells, byte[] coverage) {
        int width = cells.maxX() - cells.minX();
        for (int z = cells.minZ(); z < cells.maxZ(); z++) {
            for (int y = cells.minY(); y < cells.maxY(); y++) {
                int from = cells.indexOf(cells.minX(), y, z);
                long to = offsetOf(region, cells.minX(), y, z);
                MemorySegment.copy(coverage, from, segment, JAVA_BYTE, to, width);
            }
        }
    }
}
