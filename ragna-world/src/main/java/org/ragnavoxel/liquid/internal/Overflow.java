package org.ragnavoxel.liquid.internal;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.SequencedSet;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.voxel.internal.storage.Box;

/** Gathers the liquid that one edit or one load leaves no room for, and then finds it a place. */
final class Overflow {
    /** Displaced liquid is spread until it stands no higher than this, if there is room. */
    private static final int RISE = 4;

    private final ColumnVoxels reader;
    private final Books books;

    /** A voxel in each body of liquid that something was displaced from. */
    private final List<Place> bodies = new ArrayList<>();

    /** The highest voxel of each cell that something was displaced from. */
    private final List<Place> tops = new ArrayList<>();

    private long displaced;

    private record Place(Tile tile, int x, int y, int z) {}

    Overflow(ColumnVoxels reader, Books books) {
        this.reader = reader;
        this.books = books;
    }

    /** Gives the drops of rebuilt columns their cells, or displaces those that have none. */
    void moveDropsToNewCells(Tile tile) {
        for (Drop drop : List.copyOf(tile.drops)) {
            if (!Arrays.asList(tile.columns[drop.cell.span.column]).contains(drop.cell)) {
                Cell cell = nearest(new Place(tile, drop.x, (int) Math.floor(drop.bottom), drop.z));
                if (cell != null) {
                    drop.cell = cell;
                } else {
                    tile.drops.remove(drop);
                    displaced += drop.volume;
                    tops.add(new Place(tile, drop.x, (int) drop.top, drop.z));
                }
            }
        }
    }

    /** Pours liquid in at a voxel, or displaces it if that has become solid. */
    @Nullable Cell pour(Tile tile, int x, int y, int z, int volume) {
        var place = new Place(tile, x, y, z);
        Cell cell = nearest(place);
        if (cell != null) {
            cell.setVolume(cell.volume + volume);
        } else {
            displaced += volume;
            tops.add(place);
        }
        return cell;
    }

    /** Shares out a volume from among some cells, as if a solid had displaced it there. */
    void displace(long voxels, List<Cell> around) {
        displaced += voxels;
        for (Cell cell : around) {
            (cell.volume > 0 ? bodies : tops).add(placeIn(cell, cell.floor));
        }
        finish();
    }

    /** Shares out what was displaced: to its own body of liquid, or else on top of the solids. */
    void finish() {
        if (displaced == 0) {
            return;
        }
        SequencedSet<Cell> takers = new LinkedHashSet<>();
        for (Place place : bodies) {
            Cell cell = place.tile.cellAt(place.x, place.y, place.z, reader);
            if (cell != null && cell.volume > 0) {
                takers.add(cell);
            }
        }
        for (int i = 0, wet = takers.size(); wet == 0 && i < tops.size(); i++) {
            Cell cell = nearest(tops.get(i));
            if (cell != null) {
                takers.add(cell);
            }
        }
        List<Cell> all = new ArrayList<>(takers);
        double area = 0;
        int reached = 0;
        for (int seeds = all.size(); reached < all.size(); reached++) {
            Cell cell = all.get(reached);
            if (cell.seaVolume > 0) {
                books.toSea += displaced;
                return;
            }
            if (reached >= seeds && area * RISE >= displaced) {
                break;
            }
            area += cell.storage;
            for (Link link : cell.links) {
                if (link.isFlooded() && takers.add(link.across(cell))) {
                    all.add(link.across(cell));
                }
            }
        }
        for (int i = 0; i < reached; i++) {
            Cell cell = all.get(i);
            long share = i == reached - 1 ? displaced : (long) (displaced * cell.storage / area);
            share = Math.clamp(share, 0, Math.min(displaced, Flow.MOST_IN_A_CELL));
            area -= cell.storage;
            displaced -= share;
            cell.volume += (int) share;
            cell.findHead();
        }
        books.crushed += displaced;
    }

    /** Returns the cell at a place, or else the first within a metre above it. */
    private @Nullable Cell nearest(Place place) {
        Cell cell = null;
        for (int up = 0; cell == null && up <= 64; up++) {
            cell = place.tile.cellAt(place.x, place.y + up, place.z, reader);
        }
        return cell;
    }

    void add(long voxels) {
        displaced += voxels;
    }

    /** Notes a cell that liquid has been displaced from, before it is rebuilt. */
    void noteDisplaced(Cell cell) {
        int surface = (int) Math.ceil(cell.level()) - 1;
        tops.add(placeIn(cell, surface));
        bodies.add(placeIn(cell, cell.span.floor));
        bodies.add(placeIn(cell, surface));
        for (Link link : cell.links) {
            if (link.isFlooded()) {
                Cell other = link.across(cell);
                bodies.add(placeIn(other, other.span.floor));
            }
        }
    }

    private static Place placeIn(Cell cell, int y) {
        Box voxel = cell.voxelAt(y);
        return new Place(cell.tile, voxel.minX(), y, voxel.minZ());
    }
}
