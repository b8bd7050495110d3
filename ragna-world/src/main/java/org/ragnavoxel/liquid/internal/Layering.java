package org.ragnavoxel.liquid.internal;

import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;

/**
 * Lays liquids on each other. Where several are in one place their tiles get the same heights, and
 * so the same cells. What the denser ones hold in a cell is then the bed of the lighter.
 */
final class Layering {
    private final List<Flow> flows;

    /** Takes the densest liquid first. */
    Layering(List<Flow> flows) {
        this.flows = flows;
    }

    /** Wakes each liquid that has voxels in another's tile, and gives all cells their beds. */
    void update(TerrainReader terrain) {
        if (flows.size() < 2) {
            return;
        }
        Set<TileKey> places = new TreeSet<>();
        flows.forEach(flow -> flow.tiles.all().forEach(tile -> places.add(tile.key)));
        for (TileKey key : places) {
            boolean changed = true;
            while (changed) {
                changed = false;
                for (Flow flow : flows) {
                    Tile tile = flow.tiles.get(key);
                    changed |= tile != null && share(tile, terrain);
                }
            }
            stack(key);
        }
    }

    /** Has the other liquids in a tile cover it, and returns whether one was read. */
    @SuppressWarnings("ReferenceEquality") // Comparing the voxels would cost as much as searching.
    private boolean share(Tile tile, TerrainReader terrain) {
        boolean search = tile.searched != tile.voxels;
        tile.searched = tile.voxels;
        boolean read = false;
        for (Flow flow : flows) {
            Tile other = flow.tiles.get(tile.key);
            if (other == null
                    ? search && flow.reader.count(tile.voxels) > 0
                    : !other.covers(tile.minY(), tile.maxY())
                            && TileMap.mayReach(other, tile.minY(), tile.maxY())) {
                other = flow.tiles.read(tile.key, tile.minY(), tile.maxY(), terrain);
                flow.tiles.followLiquid(other, terrain);
                flow.tiles.wake(other);
                read = true;
            }
        }
        return read;
    }

    private void stack(TileKey key) {
        List<Tile> all =
                flows.stream().map(flow -> flow.tiles.get(key)).filter(Objects::nonNull).toList();
        for (Flow flow : flows) {
            Tile tile = flow.tiles.get(key);
            if (tile != null) {
                tile.layers = all.stream().filter(each -> each.box().equals(tile.box())).toList();
                List<Tile> denser = tile.layers.subList(0, tile.layers.indexOf(tile));
                tile.carried = denser.stream().anyMatch(each -> !each.resting);
                if (!denser.isEmpty() && layOn(denser, tile) && tile.resting) {
                    flow.tiles.wake(tile);
                }
            }
        }
    }

    /** Returns whether any of the tile's liquid has been lifted or lowered. */
    private static boolean layOn(List<Tile> denser, Tile tile) {
        tile.list();
        denser.forEach(Tile::list);
        boolean moved = false;
        for (Cell cell : tile.cells) {
            int bed = 0;
            for (int i = 0; i < denser.size(); i++) {
                bed += Math.min(denser.get(i).cells[cell.index].volume, cell.capacity - bed);
            }
            if (bed != cell.bed) {
                cell.setBed(bed);
                moved |= cell.volume > 0;
                tile.state = null;
            }
        }
        return moved;
    }
}
