package org.ragnavoxel.net.internal.liquid;

import org.ragnavoxel.voxel.internal.bytes.ByteWriter;

/** The frames of the liquids' channel. They go from server to client, on the world lane. */
final class Frames {
    /** A {@link TileId}, and its image as the differences from the last that was sent. */
    static final int IMAGE = 0;

    /** A {@link TileId}, whose liquid the client's voxels show from now on. */
    static final int GONE = 1;

    /** A client holds no more tiles, and no more {@linkplain TileImage#weight weight}. */
    static final int MOST_TILES = 2048;

    static final int MOST_WEIGHT = 1 << 20;

    /** The least time between a tile's images, and the most unless the line is full. */
    static final double BEAT_SECONDS = 4 / 30.0;

    static final double LONGEST_SECONDS = 2;

    private Frames() {}

    static ByteWriter of(int kind, TileId tile) {
        return tile.write(new ByteWriter().unsigned(kind));
    }
}
