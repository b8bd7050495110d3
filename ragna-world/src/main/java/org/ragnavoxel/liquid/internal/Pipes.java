package org.ragnavoxel.liquid.internal;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import org.ragnavoxel.voxel.internal.storage.Box;

/**
 * Voxels do not say under what pressure the liquid in a pipe or a flooded cave is. So such a space
 * is woken as far as its surfaces.
 */
final class Pipes {
    /** Fewer full cells than this are a pocket in a lake's bed, unless an edit has found them. */
    private static final int FEWEST_CELLS = 12;

    private Pipes() {}

    /** Tells of the tiles in which the full spaces that lead through a tile go on. */
    static void follow(Tile tile, boolean edited, Consumer<Box> want) {
        tile.list();
        Set<Cell> seen = new HashSet<>();
        for (Cell start : tile.cells) {
            if (!start.isFull() || !seen.add(start)) {
                continue;
            }
            List<Cell> pipe = new ArrayList<>(List.of(start));
            boolean atSea = start.seaVolume > 0;
            for (int i = 0; i < pipe.size(); i++) {
                for (Link link : pipe.get(i).links) {
                    Cell other = link.across(pipe.get(i));
                    atSea |= link.isFlooded() && other.seaVolume > 0;
                    if (link.isFlooded() && other.isFull() && seen.add(other)) {
                        pipe.add(other);
                    }
                }
            }
            if (!atSea && (edited || pipe.size() >= FEWEST_CELLS)) {
                pipe.forEach(cell -> cell.tellOfTilesBeside(cell.span.top, want));
            }
        }
    }
}
