package org.ragnavoxel.liquid.internal;

import java.util.LinkedHashSet;
import java.util.Set;
import org.ragnavoxel.voxel.Units;
import org.ragnavoxel.voxel.VoxelVolume;
import org.ragnavoxel.voxel.internal.storage.Box;

/** Marks the cells of one liquid that the sea keeps at its level. */
final class Sea {
    /** A voxel in each cell that stands for the sea, whose own tiles there was no room to keep. */
    final Set<Box> inlets = new LinkedHashSet<>();

    final SeaSearch search;

    private final ColumnVoxels reader;

    Sea(ColumnVoxels reader, Box world) {
        this.reader = reader;
        search = new SeaSearch(reader, world);
    }

    /**
     * Marks the cells under a generated surface of the open sea, in a tile whose metre under the
     * sea's level no edit has changed.
     */
    void mark(Tile tile, TerrainReader terrain) {
        tile.list();
        int level = terrain.seaLevel();
        tile.hasSeaSurface =
                level > tile.minY() && level <= tile.maxY() && isAsGenerated(tile, terrain);
        markAgain(tile, terrain);
    }

    /** The same for a tile whose voxels have not changed. */
    void markAgain(Tile tile, TerrainReader terrain) {
        tile.list();
        int level = terrain.seaLevel();
        if (level > tile.minY() && level <= tile.maxY()) {
            for (Cell cell : tile.cells) {
                cell.setSea(isSea(cell, terrain) ? cell.span.volumeUnder(level) : 0, level);
            }
        }
        for (Box voxel : inlets) {
            Cell cell =
                    tile.box().contains(voxel)
                            ? tile.cellAt(voxel.minX(), voxel.minY(), voxel.minZ(), reader)
                            : null;
            if (cell != null) {
                cell.setSea(cell.span.volumeUnder(level), level);
            }
        }
    }

    private boolean isSea(Cell cell, TerrainReader terrain) {
        Tile tile = cell.tile;
        int level = terrain.seaLevel();
        if (!tile.hasSeaSurface
                || cell.floor >= level
                || cell.top < level
                || (cell.restHead != level && !isLiquidAt(cell, level - 1))) {
            return false;
        }
        boolean open = search.isOpen(cell, terrain);
        tile.mayBeOffSeaLevel |= !open;
        // The sea has to flow in through a breach, and must not refill all that lies behind at
        // once.
        return open && (!tile.mayBeOffSeaLevel || Math.abs(cell.level() - level) < 1);
    }

    private boolean isAsGenerated(Tile tile, TerrainReader terrain) {
        int top = (terrain.seaLevel() + 7) & -8;
        int bottom = Math.max(top - Units.VOXELS_PER_METRE, tile.minY());
        VoxelVolume surface = tile.voxels.slice(tile.key.region(bottom, top));
        return reader.count(surface) > 0 && surface.equals(terrain.generated(surface.region()));
    }

    private boolean isLiquidAt(Cell cell, int y) {
        Tile tile = cell.tile;
        int x = tile.key.voxelX(cell.span.column) + cell.span.reach(Side.WEST, y);
        int z = tile.key.voxelZ(cell.span.column) + cell.span.reach(Side.NORTH, y);
        return tile.voxels.get(x, y, z) == reader.id && tile.cellAt(x, y, z, reader) == cell;
    }
}
