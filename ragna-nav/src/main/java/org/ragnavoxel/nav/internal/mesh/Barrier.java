package org.ragnavoxel.nav.internal.mesh;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.ragnavoxel.nav.internal.columns.Patch;

/**
 * Finds the tiles along the wall, the shore or the cliff at which a search has ended, so that a way
 * around costs a strip of tiles and not an area. A tile lies at it if the search has reached the
 * tile, and has found no way out of one of its sides.
 */
final class Barrier {
    /** That is about 500 m to each side along a straight one. */
    private static final int MOST_TILES = 128;

    /** A bit for each of the nine tiles around one, in rows along X. These are its four sides. */
    private static final int SIDES = 0b010_101_010;

    /** For each tile that was reached, the tiles around to which a way leads. */
    private final Map<Long, Integer> exits = new HashMap<>();

    private final Map<Long, TileSlot> unbuilt = new HashMap<>();

    private record Place(int x, int z) {}

    void reach(Polygon polygon) {
        TileSlot own = polygon.tile.slot;
        int bits = 0;
        for (Portal portal : polygon.portals) {
            int x = Integer.signum(portal.tile().x - own.x);
            int z = Integer.signum(portal.tile().z - own.z);
            bits |= 1 << (3 * z + x + 4);
        }
        exits.merge(Patch.key(own.x, own.z), bits, (a, b) -> a | b);
    }

    void lack(TileSlot slot) {
        unbuilt.put(Patch.key(slot.x, slot.z), slot);
    }

    /** Follows it both ways from a tile, once, and returns the tiles beside it that are lacking. */
    List<TileSlot> follow(TileSlot from) {
        List<TileSlot> lacking = new ArrayList<>();
        var open = new ArrayDeque<Place>();
        open.add(new Place(from.x, from.z));
        for (int count = 0; count < MOST_TILES && !open.isEmpty(); count++) {
            Place place = open.remove();
            for (int i = 0; i < 9; i++) {
                var near = new Place(place.x + i % 3 - 1, place.z + i / 3 - 1);
                Integer bits = exits.remove(Patch.key(near.x, near.z));
                if (bits != null && (bits & SIDES) != SIDES) {
                    open.add(near);
                }
                TileSlot slot = unbuilt.remove(Patch.key(near.x, near.z));
                if (slot != null) {
                    lacking.add(slot);
                }
            }
        }
        return lacking;
    }
}
