package org.ragnavoxel.liquid.internal;

import java.util.ArrayList;
import java.util.List;
import org.ragnavoxel.voxel.Region;
import org.ragnavoxel.voxel.internal.storage.Box;

/** The place of a tile, which is 16 × 16 columns of 16 × 16 voxels each, and so 4 m wide. */
public record TileKey(int x, int z) implements Comparable<TileKey> {
    public static final int COLUMN_LEVEL = 4;
    public static final int COLUMN_VOXELS = 1 << COLUMN_LEVEL;
    public static final int LEVEL = 8;
    public static final int COLUMNS = 256;

    public static TileKey ofVoxel(int x, int z) {
        return new TileKey(x >> LEVEL, z >> LEVEL);
    }

    /** Returns the index within its tile of the column that holds a voxel. */
    public static int columnAt(int x, int z) {
        return (z & 0xF0) | ((x >> COLUMN_LEVEL) & 15);
    }

    /** Lists the tiles over and under a box of voxels. */
    public static List<TileKey> across(Box voxels) {
        Box tiles = voxels.touched(LEVEL);
        List<TileKey> keys = new ArrayList<>();
        for (int z = tiles.minZ(); z < tiles.maxZ(); z++) {
            for (int x = tiles.minX(); x < tiles.maxX(); x++) {
                keys.add(new TileKey(x, z));
            }
        }
        return keys;
    }

    /** Returns the X of a column's first voxel. */
    public int voxelX(int column) {
        return (x << LEVEL) + ((column & 15) << COLUMN_LEVEL);
    }

    /** Returns the Z of a column's first voxel. */
    public int voxelZ(int column) {
        return (z << LEVEL) + (column & 0xF0);
    }

    public TileKey beside(Side side) {
        return new TileKey(x + side.x, z + side.z);
    }

    /** Returns the index of the next column, which at the border is one of the next tile's. */
    public static int columnBeside(int column, Side side) {
        return ((column + side.x) & 15) | ((column + 16 * side.z) & 0xF0);
    }

    public static boolean isAtBorder(int column, Side side) {
        return columnBeside(column, side) != column + side.x + 16 * side.z;
    }

    public Box box(int minY, int maxY) {
        return new Box(x << LEVEL, minY, z << LEVEL, (x + 1) << LEVEL, maxY, (z + 1) << LEVEL);
    }

    Region region(int minY, int maxY) {
        return new Region(
                0, x << LEVEL, minY, z << LEVEL, (x + 1) << LEVEL, maxY, (z + 1) << LEVEL);
    }

    @Override
    public int compareTo(TileKey other) {
        return z != other.z ? Integer.compare(z, other.z) : Integer.compare(x, other.x);
    }
}
