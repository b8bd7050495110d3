package org.ragnavoxel.physics.internal.ground;

import java.util.LinkedHashMap;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.physics.internal.ground.TileMesher.Built;
import org.ragnavoxel.voxel.internal.mesh.SectionKey;

/**
 * The triangles of the tiles that were freed last, since players and shards often come back. They
 * serve only a build that finds the same voxels, so no edit need tell of itself here.
 */
final class SpareTiles {
    private static final long MOST_BYTES = Runtime.getRuntime().maxMemory() / 16;

    private final LinkedHashMap<SectionKey, Built> tiles = new LinkedHashMap<>();
    private long bytes;

    /** Adds a tile that is freed, and forgets the oldest beyond a number. */
    void add(SectionKey key, @Nullable Built built, int most) {
        if (built != null && built.triangles().count() > 0) {
            var _ = take(key);
            var spare =
                    new Built(
                            built.version(),
                            built.hard(),
                            built.triangles(),
                            built.grid(),
                            null,
                            null,
                            built.source());
            tiles.put(key, spare);
            bytes += spare.bytes();
        }
        while (tiles.size() > most || bytes > MOST_BYTES) {
            bytes -= tiles.pollFirstEntry().getValue().bytes();
        }
    }

    @Nullable Built take(SectionKey key) {
        Built spare = tiles.remove(key);
        bytes -= spare == null ? 0 : spare.bytes();
        return spare;
    }

    void clear() {
        tiles.clear();
        bytes = 0;
    }
}
