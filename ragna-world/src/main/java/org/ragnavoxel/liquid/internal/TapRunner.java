package org.ragnavoxel.liquid.internal;

import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.ragnavoxel.voxel.Palette;
import org.ragnavoxel.voxel.Region;
import org.ragnavoxel.voxel.Units;
import org.ragnavoxel.voxel.internal.storage.Box;

/** Lets sources give one liquid and drains take it, and wakes the tiles for that. */
final class TapRunner {
    private final TileMap tiles;
    private final ColumnVoxels reader;
    private final Books books;
    private final Box world;
    private final WakeQueue wanted;
    private Set<Box> drains = Set.of();

    TapRunner(TileMap tiles, ColumnVoxels reader, Books books, Box world, WakeQueue wanted) {
        this.tiles = tiles;
        this.reader = reader;
        this.books = books;
        this.world = world;
        this.wanted = wanted;
    }

    /** The last argument says whether other liquid waits for room, and so goes first. */
    void run(List<Tap> taps, TerrainReader terrain, boolean crowded) {
        Set<Box> known = drains;
        drains = taps.isEmpty() ? Set.of() : new HashSet<>();
        for (Tap tap : taps) {
            Box voxel = Box.cube(tap.x(), tap.y(), tap.z(), 1);
            boolean drain = tap.id() == Palette.AIR;
            if (!world.contains(voxel) || !(drain || tap.id() == reader.id)) {
                continue;
            }
            // Liquid that comes to a drain later has its tile with it.
            if (drain && drains.add(voxel) && !known.contains(voxel) && isWet(tap, terrain)) {
                wanted.add(voxel);
            } else if (!drain && !tiles.covers(TileKey.ofVoxel(tap.x(), tap.z()), voxel)) {
                if (!crowded && tiles.hasRoomFor(voxel)) {
                    tiles.cover(voxel, terrain);
                } else {
                    wanted.add(voxel);
                }
            }
            Tile tile = tiles.get(TileKey.ofVoxel(tap.x(), tap.z()));
            Cell cell = null;
            // One that stands on the ground may be just under it.
            for (int up = 0; tile != null && !tile.suspended && cell == null && up <= 2; up++) {
                cell = tile.cellAt(tap.x(), tap.y() + up, tap.z(), reader);
            }
            if (cell != null && (drain ? drain(tap, cell) : feed(tap, cell))) {
                tiles.wake(cell.tile);
            }
        }
    }

    private boolean isWet(Tap tap, TerrainReader terrain) {
        int y = tap.y() & -8;
        var region =
                new Region(
                        0,
                        tap.x() & -8,
                        y,
                        tap.z() & -8,
                        (tap.x() & -8) + 8,
                        y + 16,
                        (tap.z() & -8) + 8);
        return reader.count(terrain.read(region)) > 0;
    }

    private boolean drain(Tap tap, Cell cell) {
        boolean reaches = cell.bed == 0 || cell.bedLevel <= tap.y() + 1;
        int taken =
                reaches ? Math.clamp(cell.volume - cell.roomUnder(tap.y()), 0, tap.voxels()) : 0;
        cell.volume -= taken;
        books.toDrains += taken;
        return taken > 0;
    }

    /** A source in a full space stops, unless the liquid can get out. */
    private boolean feed(Tap tap, Cell cell) {
        if (tap.voxels() == 0 || cell.head > cell.span.top + 16 * Units.VOXELS_PER_METRE) {
            return false;
        }
        books.fromSources += tap.voxels();
        if (tap.y() > cell.head + Link.FALL) {
            cell.tile.drops.add(
                    new Drop(cell, tap.x(), tap.z(), tap.y() - 4, tap.y(), tap.voxels()));
        } else {
            cell.volume += tap.voxels();
        }
        return true;
    }
}
