package org.ragnavoxel.physics.internal.shape;

import static org.ragnavoxel.voxel.internal.storage.Bricks.EDGE;

import java.util.List;
import org.joml.Vector3d;
import org.ragnavoxel.voxel.internal.storage.Box;

/**
 * How many of some cells lie in each slice across each axis. When they are parted, only the smaller
 * part is counted again, and the other is the difference.
 */
final class SliceAreas {
    private final int[] lowest;
    private final long[][] areas = new long[3][];

    private SliceAreas(int[] lowest, int[] sizes, List<BrickCells> bricks) {
        this.lowest = lowest;
        for (int axis = 0; axis < 3; axis++) {
            areas[axis] = new long[sizes[axis]];
        }
        for (BrickCells brick : bricks) {
            add(areas[0], brick.x() - lowest[0], brick.acrossX());
            add(areas[1], brick.y() - lowest[1], brick.acrossY());
            add(areas[2], brick.z() - lowest[2], brick.acrossZ());
        }
    }

    /** Counts the cells of some bricks, of which there is at least one. */
    static SliceAreas of(List<BrickCells> bricks) {
        int[] lowest = new int[3];
        int[] sizes = new int[3];
        for (int axis = 0; axis < 3; axis++) {
            int low = Integer.MAX_VALUE;
            int high = Integer.MIN_VALUE;
            for (BrickCells brick : bricks) {
                low = Math.min(low, brick.corner(axis));
                high = Math.max(high, brick.corner(axis));
            }
            lowest[axis] = low;
            sizes[axis] = high + EDGE - low;
        }
        return new SliceAreas(lowest, sizes, bricks);
    }

    /** Counts some of its cells. */
    SliceAreas ofPart(List<BrickCells> bricks) {
        return new SliceAreas(
                lowest, new int[] {areas[0].length, areas[1].length, areas[2].length}, bricks);
    }

    /** Returns what is left without a part. */
    SliceAreas without(SliceAreas part) {
        SliceAreas rest = ofPart(List.of());
        for (int axis = 0; axis < 3; axis++) {
            for (int slice = 0; slice < areas[axis].length; slice++) {
                rest.areas[axis][slice] = areas[axis][slice] - part.areas[axis][slice];
            }
        }
        return rest;
    }

    /** Returns the area of a slice within its bounds. */
    long at(int axis, int slice) {
        return areas[axis][slice - lowest[axis]];
    }

    long count() {
        long count = 0;
        for (long area : areas[0]) {
            count += area;
        }
        return count;
    }

    /** Returns the mean of the cells' centres. */
    Vector3d mean() {
        var mean = new Vector3d();
        double count = (double) count();
        for (int axis = 0; axis < 3; axis++) {
            long moment = 0;
            for (int slice = 0; slice < areas[axis].length; slice++) {
                moment += slice * areas[axis][slice];
            }
            mean.setComponent(axis, lowest[axis] + 0.5 + (double) moment / count);
        }
        return mean;
    }

    Box bounds() {
        return new Box(first(0), first(1), first(2), end(0), end(1), end(2));
    }

    /** Returns the first slice that has cells. */
    int first(int axis) {
        int slice = 0;
        while (areas[axis][slice] == 0) {
            slice++;
        }
        return lowest[axis] + slice;
    }

    /** Returns the slice after the last that has cells. */
    int end(int axis) {
        int end = areas[axis].length;
        while (areas[axis][end - 1] == 0) {
            end--;
        }
        return lowest[axis] + end;
    }

    /** Takes a brick's counts, with a byte for each slice. */
    private static void add(long[] areas, int first, long counts) {
        for (int slice = 0; slice < EDGE; slice++) {
            areas[first + slice] += (counts >>> (Byte.SIZE * slice)) & 0xFF;
        }
    }
}
