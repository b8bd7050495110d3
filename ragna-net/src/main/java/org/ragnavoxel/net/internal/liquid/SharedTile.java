package org.ragnavoxel.net.internal.liquid;

import java.util.IdentityHashMap;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.liquid.internal.TileKey;
import org.ragnavoxel.liquid.internal.TileState;
import org.ragnavoxel.voxel.Units;

/**
 * A tile on the server, with its newest image and the frames that lead to that, for all players.
 */
final class SharedTile {
    final TileId id;
    TileState state;

    /** When it was written back as voxels, or NaN. */
    double goneAt = Double.NaN;

    private final IdentityHashMap<@Nullable TileImage, byte[]> frames = new IdentityHashMap<>();
    private @Nullable TileImage image;
    private @Nullable TileState imaged;

    SharedTile(TileState state) {
        id = TileId.of(state);
        this.state = state;
    }

    boolean isGone() {
        return !Double.isNaN(goneAt);
    }

    boolean isTooLarge() {
        return state.cellCount() > TileImage.MOST_CELLS;
    }

    /** Returns whether a player who has an image would be sent nothing. */
    boolean isShownBy(@Nullable TileImage theirs) {
        return imaged == state && theirs == image;
    }

    /** Returns whether the frame for a player who has an image is ready. */
    boolean hasFrameFor(@Nullable TileImage theirs) {
        return imaged == state && frames.containsKey(theirs);
    }

    TileImage image() {
        if (image == null || imaged != state) {
            TileImage next = TileImage.of(state, image);
            if (next != image) {
                frames.clear();
            }
            imaged = state;
            image = next;
        }
        return image;
    }

    byte[] frameFor(@Nullable TileImage theirs) {
        TileImage now = image();
        return frames.computeIfAbsent(
                theirs,
                _ -> Frames.of(Frames.IMAGE, id).raw(TileCodec.write(theirs, now)).toArray());
    }

    /** Returns how far a point is from the tile's box, in metres. */
    double distanceTo(Vector3dc point) {
        double half = (1 << TileKey.LEVEL) / 2.0;
        double scale = Units.VOXELS_PER_METRE;
        double y = point.y() * scale;
        return Vector3d.length(
                        Math.max(Math.abs(point.x() * scale - id.key().voxelX(0) - half) - half, 0),
                        y - Math.clamp(y, state.minY, state.maxY),
                        Math.max(Math.abs(point.z() * scale - id.key().voxelZ(0) - half) - half, 0))
                / scale;
    }
}
