package org.ragnavoxel.net.internal.liquid;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.ragnavoxel.liquid.internal.TileState;
import org.ragnavoxel.voxel.Palette;
import org.ragnavoxel.voxel.internal.bytes.ByteReader;

/** The tiles that a client has been sent. */
final class ShownTiles {
    private final Map<TileId, ShownTile> tiles = new LinkedHashMap<>();
    private int weight;

    /** Takes a frame that the server wrote at some time, and throws if that is damaged. */
    void receive(ByteReader frame, double serverSeconds) {
        int kind = frame.upTo(Frames.GONE);
        TileId id = TileId.read(frame);
        ShownTile last = tiles.get(id);
        int others = weight - (last == null ? 0 : last.image.weight());
        if (kind == Frames.GONE) {
            frame.requireEnd();
            tiles.remove(id);
            weight = others;
            return;
        }
        TileImage image = TileCodec.read(id.key(), last == null ? null : last.image, frame.rest());
        if (others + image.weight() > Frames.MOST_WEIGHT
                || (last == null && tiles.size() == Frames.MOST_TILES)) {
            throw ByteReader.damaged("there is more moving liquid than a server may send");
        }
        weight = others + image.weight();
        tiles.put(id, new ShownTile(id.liquid(), image, serverSeconds, last));
    }

    /** Lets time pass, and returns whether any tile has a new state. */
    boolean advance(double seconds) {
        boolean changed = false;
        for (ShownTile tile : tiles.values()) {
            changed |= tile.advance(seconds);
        }
        return changed;
    }

    /** Returns the states of those whose liquid flows in a palette. */
    List<TileState> states(Palette palette) {
        return tiles.values().stream()
                .map(tile -> tile.state)
                .filter(
                        tile ->
                                tile.id < palette.size()
                                        && tile.id != Palette.AIR
                                        && palette.material(tile.id).flowing())
                .toList();
    }
}
