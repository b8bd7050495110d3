package org.ragnavoxel.liquid.internal;

import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import org.ragnavoxel.cells.internal.VoxelBoxes;
import org.ragnavoxel.voxel.VoxelVolume;
import org.ragnavoxel.voxel.internal.storage.Box;
import org.ragnavoxel.voxel.internal.storage.Bricks;

/**
 * Finds the way to the sea from calm tiles that have none. An edited tile is not the sea, and a
 * change that is too small to wake the next would stay in it as a dent or a bump.
 */
final class SeaBorder {
    private final int id;
    private final Box world;
    private final TerrainReader terrain;
    private final int level;

    SeaBorder(int id, Box world, TerrainReader terrain) {
        this.id = id;
        this.world = world;
        this.terrain = terrain;
        level = terrain.seaLevel();
    }

    /** Tells of the tiles with liquid at the sea's level beside liquid that is off that level. */
    void follow(List<Tile> group, Consumer<Box> want) {
        if (level == TerrainReader.NO_SEA) {
            return;
        }
        Set<Cell> offLevel = new HashSet<>();
        for (List<Cell> body : Leveller.bodiesIn(group)) {
            // Liquid can be calm before a small wave has reached the edge of its tiles.
            if (body.stream().noneMatch(cell -> cell.seaVolume > 0)
                    && body.stream().mapToLong(cell -> cell.volume - cell.roomUnder(level)).sum()
                            != 0) {
                offLevel.addAll(body);
            }
        }
        for (Tile tile : group) {
            for (Side side : Side.ALL) {
                if (tile.neighbours[side.index] == null) {
                    follow(tile, side, offLevel, want);
                }
            }
        }
    }

    private void follow(Tile tile, Side side, Set<Cell> offLevel, Consumer<Box> want) {
        List<Cell> uneven =
                Arrays.stream(tile.cells)
                        .filter(
                                cell ->
                                        opensTo(cell, side)
                                                && (cell.volume == 0
                                                        ? cell.roomUnder(level) > 0
                                                        : offLevel.contains(cell)))
                        .toList();
        if (uneven.isEmpty()) {
            return;
        }
        int y = (level - 1) & -Bricks.EDGE;
        Box rim =
                tile.box()
                        .moved(Bricks.EDGE * side.x, 0, Bricks.EDGE * side.z)
                        .intersect(tile.key.beside(side).box(y, y + Bricks.EDGE));
        if (world.contains(rim)) {
            VoxelVolume beyond = terrain.read(VoxelBoxes.regionOf(0, rim));
            for (Cell cell : uneven) {
                if (idBeside(cell, side, beyond) == id) {
                    cell.tellOfTilesBeside(level, want);
                }
            }
        }
    }

    /** Returns whether a cell is open to the next tile in the sea's top layer. */
    private boolean opensTo(Cell cell, Side side) {
        return TileKey.isAtBorder(cell.span.column, side)
                && level > cell.floor
                && level <= cell.top
                && openingOf(cell, side) != 0;
    }

    private int openingOf(Cell cell, Side side) {
        return cell.span.edge(cell.span.runAt(level - 1), side);
    }

    private int idBeside(Cell cell, Side side, VoxelVolume beyond) {
        int along = Integer.numberOfTrailingZeros(openingOf(cell, side));
        int across = side.x + side.z < 0 ? -1 : TileKey.COLUMN_VOXELS;
        return beyond.get(
                cell.tile.key.voxelX(cell.span.column) + (side.x == 0 ? along : across),
                level - 1,
                cell.tile.key.voxelZ(cell.span.column) + (side.x == 0 ? across : along));
    }
}
