package org.ragnavoxel.liquid.internal;

import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.voxel.Region;
import org.ragnavoxel.voxel.Units;
import org.ragnavoxel.voxel.VoxelVolume;
import org.ragnavoxel.voxel.internal.storage.Box;

/** The tiles of one liquid. It reads them from the terrain, as far up and down as they are wet. */
final class TileMap {
    private static final int METRE = Units.VOXELS_PER_METRE;

    private final TreeMap<TileKey, Tile> tiles = new TreeMap<>();
    private final ColumnVoxels reader;
    private final Books books;
    private final Box world;
    private final int maxTiles;

    final Sea sea;

    /** Rises with each reading of a tile. */
    long reads;

    /** How many tiles are only kept for other liquids, and so count against those. */
    int held;

    TileMap(ColumnVoxels reader, Books books, Box world, int maxTiles) {
        this.reader = reader;
        this.books = books;
        this.world = world;
        this.maxTiles = maxTiles;
        sea = new Sea(reader, world);
    }

    /** Returns them in an order that does not depend on how they came. */
    Collection<Tile> all() {
        return tiles.values();
    }

    @Nullable Tile get(TileKey key) {
        return tiles.get(key);
    }

    boolean covers(TileKey key, Box voxels) {
        Tile tile = tiles.get(key);
        return tile != null && tile.covers(voxels.minY(), voxels.maxY());
    }

    /** Returns whether the tiles of a box could be added now. */
    boolean hasRoomFor(Box voxels) {
        for (TileKey key : TileKey.across(voxels)) {
            Tile tile = tiles.get(key);
            if (tile == null
                    ? isBeside(key, each -> each.suspended)
                    : !mayReach(tile, voxels.minY() - 2 * METRE, voxels.maxY() + 2 * METRE)) {
                return false;
            }
        }
        return missingIn(voxels) <= room();
    }

    /** Returns how many more tiles there may be. */
    int room() {
        return Math.max(maxTiles + held - tiles.size(), 0);
    }

    int missingIn(Box voxels) {
        int missing = 0;
        for (TileKey key : TileKey.across(voxels)) {
            missing += tiles.containsKey(key) ? 0 : 1;
        }
        return missing;
    }

    /** Returns whether a box reaches into a tile that passes a test, or next to one. */
    boolean touches(Box voxels, Predicate<Tile> test) {
        for (TileKey key : TileKey.across(voxels)) {
            Tile tile = tiles.get(key);
            if (tile == null ? isBeside(key, test) : test.test(tile)) {
                return true;
            }
        }
        return false;
    }

    private boolean isBeside(TileKey key, Predicate<Tile> test) {
        for (Side side : Side.ALL) {
            Tile next = tiles.get(key.beside(side));
            if (next != null && test.test(next)) {
                return true;
            }
        }
        return false;
    }

    /** Has tiles cover a box within the world, and wakes them. */
    void cover(Box voxels, TerrainReader terrain) {
        for (TileKey key : TileKey.across(voxels)) {
            Tile tile = tiles.get(key);
            if (tile == null || !tile.covers(voxels.minY(), voxels.maxY())) {
                tile = read(key, voxels.minY() - METRE / 2, voxels.maxY() + METRE / 2, terrain);
                followLiquid(tile, terrain);
                wake(tile);
            }
        }
    }

    /** Makes a tile, or has it reach further, to whole metres. */
    Tile read(TileKey key, int fromY, int toY, TerrainReader terrain) {
        reads++;
        int minY = Math.max(fromY & -METRE, world.minY());
        int maxY = Math.min((toY + METRE - 1) & -METRE, world.maxY());
        var update = new TileUpdate(reader, books, false);
        Tile tile = tiles.get(key);
        if (tile == null) {
            tile = new Tile(key, terrain.read(key.region(minY, maxY)));
            tiles.put(key, tile);
            for (Side side : Side.ALL) {
                Tile next = tiles.get(key.beside(side));
                tile.neighbours[side.index] = next;
                if (next != null) {
                    next.neighbours[side.opposite().index] = tile;
                }
            }
            update.start(tile);
        } else {
            Region region = key.region(Math.min(minY, tile.minY()), Math.max(maxY, tile.maxY()));
            VoxelVolume taller = terrain.read(region).toBuilder().paste(tile.voxels).build();
            update.change(tile, taller, tile.box());
            update.finish();
        }
        sea.mark(tile, terrain);
        return tile;
    }

    /** Has a tile reach to the floor and the surface of all its liquid. */
    void followLiquid(Tile tile, TerrainReader terrain) {
        while (true) {
            tile.list();
            boolean down = false;
            boolean up = false;
            for (Cell cell : tile.cells) {
                down |= cell.goesOnBelow();
                up |= cell.goesOnAbove();
            }
            for (Drop drop : tile.drops) {
                down |= drop.cell.span.floor == tile.minY();
                up |= drop.top >= tile.maxY();
            }
            int height = tile.maxY() - tile.minY();
            int more = Math.min(Math.max(METRE, height / 2) & -METRE, Region.MAX_CELLS - height);
            down &= tile.minY() > world.minY();
            up &= tile.maxY() < world.maxY();
            if (more == 0 && down) {
                dropOut(tile);
            }
            if (more == 0 || !(down || up)) {
                return;
            }
            var _ =
                    read(
                            tile.key,
                            tile.minY() - (down ? more : 0),
                            tile.maxY() + (down ? 0 : more),
                            terrain);
        }
    }

    /** Has a tile move again, with all that rest beside it, unless it is making room. */
    void wake(Tile tile) {
        tile.unwokenSteps = 0;
        tile.calmSteps = 0;
        tile.forgetDrift();
        tile.state = null;
        tile.disturbed = tile.suspended;
        for (Tile each : tile.suspended ? List.<Tile>of() : groupOf(tile, new HashSet<>())) {
            each.resting = false;
            each.suspended = false;
            each.written = false;
        }
    }

    /** Lists the tiles that are joined to one through their sides. */
    static List<Tile> groupOf(Tile start, Set<Tile> seen) {
        List<Tile> group = new ArrayList<>(List.of(start));
        seen.add(start);
        for (int i = 0; i < group.size(); i++) {
            for (Tile next : group.get(i).neighbours) {
                if (next != null && seen.add(next)) {
                    group.add(next);
                }
            }
        }
        return group;
    }

    void remove(Tile tile) {
        for (int column = 0; column < TileKey.COLUMNS; column++) {
            tile.clear(column);
        }
        tiles.remove(tile.key);
        for (Side side : Side.ALL) {
            Tile next = tile.neighbours[side.index];
            if (next != null) {
                next.neighbours[side.opposite().index] = null;
            }
        }
    }

    /** What has fallen as far as a tile can reach, and has no ground under it yet, is gone. */
    private void dropOut(Tile tile) {
        for (Cell cell : tile.cells) {
            if (cell.span.floor == tile.minY() && cell.restHead == cell.span.floor) {
                books.toDrains += cell.volume;
                cell.setVolume(0);
            }
        }
    }

    static boolean mayReach(Tile tile, int minY, int maxY) {
        return tile.covers(minY + 2 * METRE, maxY - 2 * METRE)
                || (long) Math.max(maxY, tile.maxY()) - Math.min(minY, tile.minY())
                        <= Region.MAX_CELLS;
    }
}
