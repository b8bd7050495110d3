package org.ragnavoxel.terrain;

import java.util.Arrays;
import org.ragnavoxel.voxel.Palette;
import org.ragnavoxel.voxel.Region;
import org.ragnavoxel.voxel.Units;
import org.ragnavoxel.voxel.VolumeBuilder;
import org.ragnavoxel.voxel.internal.storage.Box;

/**
 * The top of a {@link ReferenceWorld}'s ground in each column of a region, for a source that sets
 * things on it. Columns are world cells of the region's level. For one thread at a time.
 */
public final class Surface {
    private static final int UNKNOWN = Integer.MIN_VALUE;

    private final Caves caves;
    private final Region region;
    private final int[] tops;
    private final byte[] kinds;

    /**
     * For each column of blocks, twice the Y of the block last looked at, plus 1 if it has a cave.
     */
    private int[] lastBlocks = {};

    Surface(Caves caves, Region region, int[] tops, byte[] kinds) {
        this.caves = caves;
        this.region = region;
        this.tops = tops;
        this.kinds = kinds;
    }

    /**
     * Returns the Y of the first cell above the ground or the sea bed, as if there were no caves.
     */
    public int top(int x, int z) {
        return tops[columnOf(x, z)];
    }

    /**
     * Returns the id of the cell under {@link #top}, trees aside. Up to block level it is air
     * wherever a cave cuts that cell's block, so whatever stands on another id has ground under it.
     */
    public int id(int x, int z) {
        int column = columnOf(x, z);
        int shift = Units.BLOCK_LEVEL - region.level();
        if (shift >= 0 && hasCave(x >> shift, (tops[column] - 1) >> shift, z >> shift, shift)) {
            return Palette.AIR;
        }
        return Cover.topId(kinds[column]);
    }

    void requireOf(Caves world, Region other) {
        if (world != caves) {
            throw new IllegalArgumentException("The surface is that of another world");
        }
        if (!columnsOf(other).equals(columnsOf(region))) {
            throw new IllegalArgumentException(
                    "The surface is that of %s, not of %s".formatted(region, other));
        }
    }

    void lay(VolumeBuilder out) {
        out.fillColumns(tops, kinds, Cover.layers(region.level()));
    }

    /** Returns a region that is the same for all that have these columns. */
    static Region columnsOf(Region at) {
        return new Region(at.level(), at.minX(), 0, at.minZ(), at.maxX(), 8, at.maxZ());
    }

    private boolean hasCave(int x, int y, int z, int shift) {
        int width = (region.sizeX() >> shift) + 2;
        if (lastBlocks.length == 0) {
            lastBlocks = new int[width * ((region.sizeZ() >> shift) + 2)];
            Arrays.fill(lastBlocks, UNKNOWN);
        }
        int at = (z - (region.minZ() >> shift)) * width + x - (region.minX() >> shift);
        if (lastBlocks[at] >> 1 != y) {
            lastBlocks[at] = 2 * y + (caves.isClearOf(Box.cube(x, y, z, 1)) ? 0 : 1);
        }
        return (lastBlocks[at] & 1) != 0;
    }

    private int columnOf(int x, int z) {
        if (x < region.minX() || x >= region.maxX() || z < region.minZ() || z >= region.maxZ()) {
            throw new IndexOutOfBoundsException(
                    "Column (%d, %d) is outside %s".formatted(x, z, region));
        }
        return (z - region.minZ()) * region.sizeX() + x - region.minX();
    }
}
