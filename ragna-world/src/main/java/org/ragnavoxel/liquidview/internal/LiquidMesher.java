package org.ragnavoxel.liquidview.internal;

import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.liquid.internal.TileKey;
import org.ragnavoxel.liquid.internal.TileState;
import org.ragnavoxel.render.internal.LiquidMesh;

/** Makes the mesh of some tiles, for one job at a time. It keeps the quads of those that stay. */
final class LiquidMesher {
    /** A tile of one liquid. */
    record Place(TileKey key, int id) {
        static Place of(TileState tile) {
            return new Place(tile.key, tile.id);
        }
    }

    @SuppressWarnings("ArrayRecordComponent") // It is never compared.
    private record Meshed(@Nullable TileState[] around, int[] quads) {}

    private final SurfaceMesher surfaces = new SurfaceMesher();
    private final FallMesher falls = new FallMesher();
    private final QuadWriter writer = new QuadWriter();
    private Map<Place, Meshed> last = Map.of();

    LiquidMesh mesh(Map<Place, TileState> tiles) {
        Map<Place, Meshed> all = new HashMap<>();
        int[] table = new int[LiquidMesh.ENTRY_WORDS * 4 * Integer.highestOneBit(tiles.size())];
        tiles.forEach(
                (place, tile) -> {
                    all.put(place, mesh(tile, tiles, last.get(place)));
                    enter(tile, table);
                });
        last = all;
        int[] quads = new int[all.values().stream().mapToInt(each -> each.quads.length).sum()];
        int at = 0;
        for (Meshed each : all.values()) {
            System.arraycopy(each.quads, 0, quads, at, each.quads.length);
            at += each.quads.length;
        }
        return new LiquidMesh(table, quads);
    }

    private Meshed mesh(TileState tile, Map<Place, TileState> tiles, @Nullable Meshed before) {
        var around = new @Nullable TileState[9];
        for (int i = 0; i < around.length; i++) {
            var key = new TileKey(tile.key.x() + i % 3 - 1, tile.key.z() + i / 3 - 1);
            around[i] = tiles.get(new Place(key, tile.id));
        }
        if (before != null && Arrays.equals(before.around, around)) {
            return before;
        }
        surfaces.mesh(tile, around, writer);
        tile.falls.forEach(fall -> falls.mesh(tile.id, fall, writer));
        return new Meshed(around, writer.take());
    }

    private static void enter(TileState tile, int[] table) {
        int at =
                LiquidMesh.ENTRY_WORDS * LiquidMesh.slotOf(tile.key.x(), tile.key.z())
                        & (table.length - 1);
        while (table[at + 3] != 0) {
            at = (at + LiquidMesh.ENTRY_WORDS) & (table.length - 1);
        }
        table[at] = tile.key.x();
        table[at + 1] = tile.key.z();
        table[at + 2] = tile.minY;
        table[at + 3] = ((tile.maxY - tile.minY) << 16) | tile.id;
    }
}
