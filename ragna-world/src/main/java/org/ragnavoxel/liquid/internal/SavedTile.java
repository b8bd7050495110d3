package org.ragnavoxel.liquid.internal;

import java.util.ArrayList;
import java.util.List;
import org.ragnavoxel.voxel.Region;
import org.ragnavoxel.voxel.internal.bytes.ByteReader;
import org.ragnavoxel.voxel.internal.bytes.ByteWriter;

/**
 * A tile's byte form, as it is read. The shapes of its cells follow from the terrain, so it has
 * only a voxel in each wet one, and what that cell holds.
 */
record SavedTile(TileKey key, int minY, int maxY, List<Parcel> parcels) {
    /** A speed is kept in this many parts of a voxel a step. */
    static final float SPEED_STEPS = 8;

    /**
     * A volume of liquid.
     *
     * @param seed its voxel's place in the column, as {@code 16 z + x}
     */
    record Parcel(int column, int seed, int y, int volume, int velocityX, int velocityZ) {
        /** Writes its differences from another, and returns it. */
        Parcel writeAfter(Parcel last, ByteWriter out) {
            out.signed(column - last.column).unsigned(seed).signed(y - last.y);
            out.signed(volume - last.volume).signed(velocityX).signed(velocityZ);
            return this;
        }
    }

    static SavedTile read(ByteReader in) {
        var key = new TileKey(in.signedInt(), in.signedInt());
        int minY = in.signedInt();
        int maxY = minY + in.upTo(Region.MAX_CELLS);
        List<Parcel> parcels = new ArrayList<>();
        var last = new Parcel(0, 0, minY, 0, 0, 0);
        for (int left = in.count(); left > 0; left--) {
            last =
                    new Parcel(
                            last.column + in.signedInt(),
                            in.upTo(255),
                            last.y + in.signedInt(),
                            last.volume + in.signedInt(),
                            in.signedInt(),
                            in.signedInt());
            if (last.column >>> 8 != 0 || last.y < minY || last.y >= maxY || last.volume < 0) {
                throw ByteReader.damaged("a parcel of liquid lies outside its tile");
            }
            parcels.add(last);
        }
        return new SavedTile(key, minY, maxY, parcels);
    }
}
