package org.ragnavoxel.destruction.internal.recipe;

import static org.ragnavoxel.voxel.internal.storage.Bricks.EDGE;

import org.ragnavoxel.voxel.Region;
import org.ragnavoxel.voxel.internal.bytes.ByteReader;
import org.ragnavoxel.voxel.internal.bytes.ByteWriter;

/** The byte form of a piece's region, in bricks. */
final class Regions {
    /** The most blocks that the regions of one recipe touch together: a cube of 80 m. */
    static final int MOST_BLOCKS = 1 << 19;

    private Regions() {}

    static void write(Region region, ByteWriter out) {
        out.signed(region.minX() / EDGE).signed(region.minY() / EDGE).signed(region.minZ() / EDGE);
        out.unsigned(region.sizeX() / EDGE).unsigned(region.sizeY() / EDGE);
        out.unsigned(region.sizeZ() / EDGE);
    }

    static Region read(int level, ByteReader in) {
        int x = EDGE * coordinate(in, Integer.MAX_VALUE / EDGE - Region.MAX_CELLS);
        int y = EDGE * coordinate(in, Integer.MAX_VALUE / EDGE - Region.MAX_CELLS);
        int z = EDGE * coordinate(in, Integer.MAX_VALUE / EDGE - Region.MAX_CELLS);
        int most = Region.MAX_CELLS / EDGE;
        return new Region(
                level,
                x,
                y,
                z,
                x + EDGE * in.upTo(most),
                y + EDGE * in.upTo(most),
                z + EDGE * in.upTo(most));
    }

    static int coordinate(ByteReader in, int most) {
        long value = in.signed();
        if (value < -most || value > most) {
            throw ByteReader.damaged(value + " is too large a coordinate");
        }
        return (int) value;
    }

    /** Adds the blocks of a region to a count, and refuses one that is too large. */
    static int count(int blocks, Region region) {
        int more =
                ((region.sizeX() >> 6) + 1)
                        * ((region.sizeY() >> 6) + 1)
                        * ((region.sizeZ() >> 6) + 1);
        if (blocks + more > MOST_BLOCKS) {
            throw ByteReader.damaged("they describe over " + MOST_BLOCKS + " blocks");
        }
        return blocks + more;
    }
}
