package org.ragnavoxel.nav.internal.mesh;

import java.util.Arrays;
import org.ragnavoxel.nav.internal.columns.Voxels;

/**
 * The heights of floors that hang together and do not lie over each other, by column of their tile.
 * It takes the place of Recast's detail mesh.
 */
final class Sheet {
    static final int NONE = Integer.MIN_VALUE;
    private static final short GAP = Short.MIN_VALUE;

    final Ground.Cover cover;
    private final int minX;
    private final int minZ;
    private final int width;
    private final int depth;
    private final int base;
    private final short[] heights;
    private int lowest = Integer.MAX_VALUE;
    private int highest = Integer.MIN_VALUE;

    /** Starts with no floor. Those that are set must lie within 500 m of the base. */
    Sheet(Ground.Cover cover, int minX, int minZ, int width, int depth, int base) {
        this.cover = cover;
        this.minX = minX;
        this.minZ = minZ;
        this.width = width;
        this.depth = depth;
        this.base = base;
        heights = new short[width * depth];
        Arrays.fill(heights, GAP);
    }

    void set(int x, int z, int height) {
        heights[(z - minZ) * width + x - minX] = (short) (height - base);
        lowest = Math.min(lowest, height);
        highest = Math.max(highest, height);
    }

    /** Returns how many metres a height lies over or under all its floors. */
    double heightGap(double metres) {
        return Math.max(Voxels.metres(lowest) - metres, metres - Voxels.metres(highest));
    }

    /** Returns the height of a column in voxels, or {@link #NONE}. */
    int at(int x, int z) {
        int across = x - minX;
        int along = z - minZ;
        if (across < 0 || along < 0 || across >= width || along >= depth) {
            return NONE;
        }
        short height = heights[along * width + across];
        return height == GAP ? NONE : base + height;
    }

    /** Returns the height of the nearest floor. Polygons reach a little past their columns. */
    int near(int x, int z) {
        int height = at(x, z);
        for (int ring = 1; height == NONE && ring <= 2 * Tile.EDGE; ring++) {
            for (int i = 0; height == NONE && i < 8 * ring; i++) {
                // Each side is searched from its middle outwards.
                int along = (i / 4 + 1) / 2 * (i / 4 % 2 == 0 ? -1 : 1);
                int side = i % 4;
                height =
                        at(
                                x + ring * Floors.STEP_X[side] + along * Floors.STEP_Z[side],
                                z + ring * Floors.STEP_Z[side] - along * Floors.STEP_X[side]);
            }
        }
        return height == NONE ? base : height;
    }
}
