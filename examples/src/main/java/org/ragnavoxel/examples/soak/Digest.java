package org.ragnavoxel.examples.soak;

import java.util.Arrays;
import org.ragnavoxel.core.random.Hash;
import org.ragnavoxel.voxel.Region;
import org.ragnavoxel.voxel.VoxelVolume;

/**
 * A checksum of every cell of a cube, however the cells are stored: the sum of each id times a
 * weight for each of its coordinates. A weight is the step between two hashes, so the weights of a
 * run add up to the step between its ends, and a uniform cube takes no longer than a cell.
 */
final class Digest {
    private static final int BRICK_CELLS = 8;

    private Digest() {}

    /** Takes a cube whose edge is a power of two. */
    static long of(VoxelVolume cube) {
        Region at = cube.region();
        int edge = at.sizeX();
        int id = cube.uniformId();
        if (id != VoxelVolume.MIXED) {
            return id
                    * weight(0, at.minX(), edge)
                    * weight(1, at.minY(), edge)
                    * weight(2, at.minZ(), edge);
        }
        if (edge == BRICK_CELLS) {
            return ofCells(cube, at);
        }
        long sum = 0;
        int half = edge / 2;
        for (int octant = 0; octant < 8; octant++) {
            int x = at.minX() + (octant & 1) * half;
            int y = at.minY() + (octant >> 1 & 1) * half;
            int z = at.minZ() + (octant >> 2) * half;
            sum += of(cube.slice(Region.cube(at.level(), x, y, z, half)));
        }
        return sum;
    }

    private static long ofCells(VoxelVolume brick, Region at) {
        long[] across = new long[BRICK_CELLS];
        Arrays.setAll(across, x -> weight(0, at.minX() + x, 1));
        long sum = 0;
        for (int z = at.minZ(); z < at.maxZ(); z++) {
            for (int y = at.minY(); y < at.maxY(); y++) {
                long row = 0;
                for (int x = 0; x < BRICK_CELLS; x++) {
                    row += brick.get(at.minX() + x, y, z) * across[x];
                }
                sum += row * weight(1, y, 1) * weight(2, z, 1);
            }
        }
        return sum;
    }

    private static long weight(int axis, int from, int cells) {
        return Hash.mix(3L * (from + (long) cells) + axis) - Hash.mix(3L * from + axis);
    }
}
