package org.ragnavoxel.net.internal.terrain;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.voxel.ChunkCoord;
import org.ragnavoxel.voxel.Units;

/** The changed chunks by place: in tiles of 128 m, and those in areas of 4 km. */
final class ChunkTiles {
    private static final int TILE_SHIFT = 3;
    private static final int AREA_SHIFT = 5;
    private static final double TILE_METRES = Units.CHUNK_METRES << TILE_SHIFT;

    /** The changed chunks of 8 × 8 columns. */
    static final class Tile {
        final List<SharedChunk> chunks = new ArrayList<>();

        /** Rises with each change to any of them. */
        long stamp;

        private final Place place;

        private Tile(Place place) {
            this.place = place;
        }

        /** Returns the level distance from a point to the nearest of it. */
        double distance(Vector3dc point) {
            return Vector3d.length(
                    Levels.gap(point.x(), place.x, TILE_METRES),
                    0,
                    Levels.gap(point.z(), place.z, TILE_METRES));
        }
    }

    private record Place(int x, int z) {}

    private final Map<ChunkCoord, SharedChunk> chunks = new HashMap<>();
    private final Map<Place, Tile> tiles = new HashMap<>();
    private final Map<Place, List<Tile>> areas = new HashMap<>();

    @Nullable SharedChunk get(ChunkCoord coord) {
        return chunks.get(coord);
    }

    int versionOf(ChunkCoord coord) {
        SharedChunk chunk = chunks.get(coord);
        return chunk == null ? 0 : chunk.version;
    }

    SharedChunk add(ChunkCoord coord) {
        return chunks.computeIfAbsent(
                coord,
                _ -> {
                    Tile tile =
                            tiles.computeIfAbsent(
                                    new Place(coord.x() >> TILE_SHIFT, coord.z() >> TILE_SHIFT),
                                    this::newTile);
                    tile.chunks.add(new SharedChunk(coord, tile));
                    return tile.chunks.getLast();
                });
    }

    /** Returns the tiles within a level distance of a point, in a new list. */
    List<Tile> within(Vector3dc point, double metres) {
        List<Tile> found = new ArrayList<>();
        if (metres <= 4 * TILE_METRES) {
            collect(tiles, point, metres, TILE_METRES, found::add);
        } else {
            collect(areas, point, metres, TILE_METRES * (1 << AREA_SHIFT), found::addAll);
        }
        found.removeIf(tile -> tile.distance(point) > metres);
        return found;
    }

    private static <T> void collect(
            Map<Place, T> cells, Vector3dc point, double metres, double edge, Consumer<T> out) {
        int across = (int) (2 * metres / edge) + 2;
        if ((double) across * across >= cells.size()) {
            cells.values().forEach(out);
            return;
        }
        int minX = (int) Math.floor((point.x() - metres) / edge);
        int minZ = (int) Math.floor((point.z() - metres) / edge);
        for (int i = 0; i < across * across; i++) {
            T cell = cells.get(new Place(minX + i % across, minZ + i / across));
            if (cell != null) {
                out.accept(cell);
            }
        }
    }

    private Tile newTile(Place place) {
        var tile = new Tile(place);
        areas.computeIfAbsent(
                        new Place(place.x >> AREA_SHIFT, place.z >> AREA_SHIFT),
                        _ -> new ArrayList<>())
                .add(tile);
        return tile;
    }
}
