package org.ragnavoxel.liquid.internal;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.ragnavoxel.voxel.internal.storage.Box;

/** Finds where liquid has risen or fallen by a noticeable height since it last told of a tile. */
public final class LevelWatch {
    /** In voxels. */
    private static final float NOTICEABLE = 8;

    private record Place(TileKey key, int id) {}

    private Map<Place, TileState> told = Map.of();

    /** Returns a box of voxels for each such tile, and for each that is gone. */
    public List<Box> look(FlowFrame frame) {
        List<Box> boxes = new ArrayList<>();
        Map<Place, TileState> next = new LinkedHashMap<>();
        for (TileState tile : frame.tiles) {
            var place = new Place(tile.key, tile.id);
            TileState last = told.get(place);
            boolean moved = last == null || differ(last, tile);
            next.put(place, moved ? tile : last);
            if (moved) {
                boxes.add(tile.box());
            }
        }
        told.forEach(
                (place, tile) -> {
                    if (!next.containsKey(place)) {
                        boxes.add(tile.box());
                    }
                });
        told = next;
        return boxes;
    }

    private static boolean differ(TileState one, TileState other) {
        boolean differ = one.cellCount() != other.cellCount() || one.minY != other.minY;
        for (int cell = 0; one != other && !differ && cell < one.cellCount(); cell++) {
            differ = Math.abs(one.level(cell) - other.level(cell)) >= NOTICEABLE;
        }
        return differ;
    }
}
