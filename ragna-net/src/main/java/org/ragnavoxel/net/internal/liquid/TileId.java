package org.ragnavoxel.net.internal.liquid;

import org.ragnavoxel.liquid.internal.TileKey;
import org.ragnavoxel.liquid.internal.TileState;
import org.ragnavoxel.voxel.internal.bytes.ByteReader;
import org.ragnavoxel.voxel.internal.bytes.ByteWriter;

/** A tile of one liquid. */
record TileId(TileKey key, int liquid) {
    /** No tile lies further out, and those up to here have voxels that an int can count. */
    private static final int FURTHEST = (Integer.MAX_VALUE >> TileKey.LEVEL) - 16;

    static TileId of(TileState tile) {
        return new TileId(tile.key, tile.id);
    }

    static TileId read(ByteReader in) {
        var key = new TileKey(in.signedInt(), in.signedInt());
        if (Math.abs((long) key.x()) > FURTHEST || Math.abs((long) key.z()) > FURTHEST) {
            throw ByteReader.damaged("a tile of liquid lies outside the world");
        }
        return new TileId(key, in.upTo(Character.MAX_VALUE));
    }

    ByteWriter write(ByteWriter out) {
        return out.signed(key.x()).signed(key.z()).unsigned(liquid);
    }
}
