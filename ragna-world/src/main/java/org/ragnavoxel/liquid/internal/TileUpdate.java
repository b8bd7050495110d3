package org.ragnavoxel.liquid.internal;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.SequencedSet;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.voxel.VoxelVolume;
import org.ragnavoxel.voxel.internal.storage.Box;

/**
 * Carries the liquid of tiles over to new voxels, for one edit or one reading of the terrain. What
 * the edit places or removes is added or taken, and what its solids displace joins the rest.
 */
final class TileUpdate {
    /** Displaced liquid is spread until it stands no higher than this, if there is room. */
    private static final int RISE = 4;

    private static final int DEEPEST_HOLLOW = 128;

    private final ColumnVoxels reader;
    private final Books books;
    private final boolean undoing;

    /** A voxel in each body of liquid that something was displaced from. */
    private final List<Place> bodies = new ArrayList<>();

    /** The highest voxel of each cell that something was displaced from. */
    private final List<Place> tops = new ArrayList<>();

    private long displaced;

    private record Place(Tile tile, int x, int y, int z) {}

    /**
     * Starts an update. An undo or a redo that turns a solid back into liquid adds none, since the
     * solid has displaced it.
     */
    TileUpdate(ColumnVoxels reader, Books books, boolean undoing) {
        this.reader = reader;
        this.books = books;
        this.undoing = undoing;
    }

    /** Gives a new tile its cells. */
    void start(Tile tile) {
        for (int column = 0; column < TileKey.COLUMNS; column++) {
            int x = tile.key.voxelX(column);
            int z = tile.key.voxelZ(column);
            Mask[] wet = reader.liquid(tile.voxels, x, z);
            Mask[] beds = reader.denserLiquids(tile.voxels, x, z);
            build(tile, column, tile.voxels, wet, beds, new Cell[0]);
        }
        tile.liquidVoxels = reader.count(tile.voxels);
    }

    /** Gives a tile other voxels, which may reach further up and down and differ within a box. */
    void change(Tile tile, VoxelVolume after, Box changed) {
        for (int column = 0; column < TileKey.COLUMNS; column++) {
            int x = tile.key.voxelX(column);
            int z = tile.key.voxelZ(column);
            int edge = TileKey.COLUMN_VOXELS;
            if (changed.overlaps(
                    new Box(x, changed.minY(), z, x + edge, changed.maxY(), z + edge))) {
                change(tile, column, after);
            }
        }
        tile.voxels = after;
        tile.liquidVoxels = reader.count(after);
        moveDropsToNewCells(tile);
    }

    /**
     * Does what an edit's change will not show: takes liquid from where none is stored, and adds it
     * where the stored has gone. Returns whether there was any of that.
     *
     * @param inLiquid what the edit makes of a tile that is full of the liquid
     * @param inAir what it makes of an empty one
     */
    boolean paint(Tile tile, VoxelVolume inLiquid, VoxelVolume inAir) {
        boolean any = false;
        for (int column = 0; column < TileKey.COLUMNS; column++) {
            any |= paint(tile, column, inLiquid, inAir);
        }
        moveDropsToNewCells(tile);
        return any;
    }

    private void moveDropsToNewCells(Tile tile) {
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

    private void change(Tile tile, int column, VoxelVolume after) {
        int x = tile.key.voxelX(column);
        int z = tile.key.voxelZ(column);
        Mask[] wasOpen = reader.open(tile.voxels, x, z);
        Mask[] wasLiquid = reader.liquid(tile.voxels, x, z);
        Mask[] open = reader.open(after, x, z);
        Mask[] wet = reader.liquid(after, x, z);
        if (Arrays.equals(wasOpen, open) && Arrays.equals(wasLiquid, wet)) {
            return;
        }
        Mask[] wasWet = tile.wetVoxels(column, reader, 1);
        Mask[] wasBed = tile.bedVoxels(column, reader, 1);
        Mask[] wasOther = reader.otherLiquids(tile.voxels, x, z);
        Mask[] other = reader.otherLiquids(after, x, z);
        Mask[] beds = reader.denserLiquids(after, x, z);
        int minY = after.region().minY();
        int offset = tile.minY() - minY;
        int pushedOut = 0;
        int lowest = 0;
        var cleared = new Mask[wasWet.length];
        for (int i = wasWet.length - 1; i >= 0; i--) {
            Mask liquid = wet[offset + i];
            Mask placed =
                    liquid.without(wasLiquid[i])
                            .and(undoing ? wasOpen[i].without(wasOther[i]) : Mask.ALL);
            // Another liquid that is placed in it takes none of it away, until that is undone.
            Mask removed =
                    wasLiquid[i].without(liquid).without(undoing ? Mask.NONE : other[offset + i]);
            beds[offset + i] = beds[offset + i].without(wasOther[i]).or(wasBed[i]);
            cleared[i] = removed.and(open[offset + i]);
            Mask buried = wasWet[i].without(open[offset + i]);
            wet[offset + i] = wasWet[i].without(removed).or(placed).and(open[offset + i]);
            books.carved += wasWet[i].and(cleared[i]).count();
            // What an undo puts back into a hole adds to the liquid that has sunk into that since.
            Mask crowded = undoing ? buried.or(placed.and(wasWet[i])) : buried;
            pushedOut += crowded.count();
            lowest = crowded.isEmpty() ? lowest : tile.minY() + i;
        }
        for (Drop drop : tile.drops) {
            if (drop.cell.span.column == column && !drop.brushed) {
                var _ = carve(drop, tile.minY(), cleared);
            }
        }
        tile.drops.removeIf(drop -> drop.volume == 0);
        Cell[] old = tile.columns[column];
        for (Cell cell : old) {
            int excess = cell.excess();
            displaced += excess;
            if (excess > 0 || (pushedOut > 0 && cell.volume > 0 && cell.head > lowest)) {
                noteDisplaced(cell);
            }
        }
        displaced += pushedOut;
        tile.clear(column);
        build(tile, column, after, wet, beds, old);
    }

    private boolean paint(Tile tile, int column, VoxelVolume inLiquid, VoxelVolume inAir) {
        int x = tile.key.voxelX(column);
        int z = tile.key.voxelZ(column);
        Mask[] cleared = reader.air(inLiquid, x, z);
        Mask[] poured = reader.liquid(inAir, x, z);
        if (Stream.of(cleared, poured).flatMap(Arrays::stream).allMatch(Mask::isEmpty)) {
            return false;
        }
        boolean any = false;
        for (Drop drop : tile.drops) {
            if (drop.cell.span.column == column) {
                Fall shape = Fall.of(drop);
                Arrays.setAll(poured, i -> poured[i].without(shape.layer(tile.minY() + i)));
                boolean carved = carve(drop, tile.minY(), cleared);
                drop.brushed |= carved;
                any |= carved;
            }
        }
        tile.drops.removeIf(drop -> drop.volume == 0);
        Mask[] stored = reader.liquid(tile.voxels, x, z);
        Mask[] wet = tile.wetVoxels(column, reader, 1);
        boolean changed = false;
        for (int i = 0; i < wet.length; i++) {
            Mask removed = wet[i].and(cleared[i]).without(stored[i]);
            Mask placed = poured[i].and(stored[i]).without(wet[i]);
            books.carved += removed.count();
            changed |= !removed.isEmpty() || !placed.isEmpty();
            wet[i] = wet[i].without(removed).or(placed);
        }
        if (changed) {
            Mask[] beds = tile.bedVoxels(column, reader, 1);
            Cell[] old = tile.columns[column];
            for (Cell cell : old) {
                displaced += cell.excess();
                if (cell.excess() > 0) {
                    noteDisplaced(cell);
                }
            }
            tile.clear(column);
            build(tile, column, tile.voxels, wet, beds, old);
        }
        return any || changed;
    }

    /** Takes the share of a drop that is cleared, and returns whether there is any. */
    private boolean carve(Drop drop, int minY, Mask[] cleared) {
        Fall shape = Fall.of(drop);
        long all = 0;
        long gone = 0;
        for (int i = 0; i < cleared.length; i++) {
            Mask layer = shape.layer(minY + i);
            all += layer.count();
            gone += layer.and(cleared[i]).count();
        }
        int taken = gone == 0 ? 0 : (int) (drop.volume * gone / all);
        drop.volume -= taken;
        books.carved += taken;
        return taken > 0;
    }

    private void noteDisplaced(Cell cell) {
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

    /**
     * Deep liquid over a new hollow sinks into it at once. As a drop it would leave its column
     * empty, and the next columns would fill that before it lands.
     */
    private static void dropOrSettle(Drop drop, Tile tile) {
        if (drop.bottom - drop.cell.head < Math.min(drop.top - drop.bottom, DEEPEST_HOLLOW)) {
            drop.cell.setVolume(drop.cell.volume + drop.volume);
        } else {
            tile.drops.add(drop);
        }
    }

    private static void inherit(Cell cell, Cell[] old) {
        for (Cell earlier : old) {
            if (earlier.volume > 0
                    && earlier.span.floor < cell.head
                    && earlier.head > cell.span.floor) {
                cell.velocityX = earlier.velocityX;
                cell.velocityZ = earlier.velocityZ;
                cell.churn = earlier.churn;
            }
        }
    }

    /** Makes a column's cells. Liquid with a dry layer under it becomes drops. */
    private void build(
            Tile tile, int column, VoxelVolume voxels, Mask[] wet, Mask[] beds, Cell[] old) {
        int x = tile.key.voxelX(column);
        int z = tile.key.voxelZ(column);
        int minY = voxels.region().minY();
        var scan = new ColumnScan(reader.open(voxels, x, z), minY);
        Mask[] liquid = reader.liquid(voxels, x, z);
        Mask[] other = reader.otherLiquids(voxels, x, z);
        Mask[] denser = reader.denserLiquids(voxels, x, z);
        var cells = new Cell[scan.parts.size()];
        for (ColumnScan.Part part : scan.parts) {
            var span = new Span(column, scan, part);
            var cell = new Cell(tile, span);
            int standing = 0;
            int asVoxels = 0;
            int bed = 0;
            int bedAsVoxels = 0;
            boolean aloft = false;
            List<Drop> drops = new ArrayList<>(0);
            Drop drop = null;
            for (int run = 0; run < part.masks.size(); run++) {
                Mask mask = part.masks.get(run);
                for (int y = span.heights[run]; y < span.heights[run + 1]; y++) {
                    Mask layer = wet[y - minY].and(mask);
                    asVoxels += liquid[y - minY].and(mask).count();
                    bedAsVoxels += denser[y - minY].and(mask).count();
                    bed += aloft ? 0 : beds[y - minY].and(mask).count();
                    if (layer.isEmpty()) {
                        aloft |= !beds[y - minY].meets(mask) && !other[y - minY].meets(mask);
                        drop = null;
                    } else if (!aloft) {
                        standing += layer.count();
                    } else {
                        if (drop == null) {
                            int place = layer.firstPlace();
                            drop = new Drop(cell, x + (place & 15), z + (place >> 4), y, y, 0);
                            drops.add(drop);
                        }
                        drop.volume += layer.count();
                        drop.top++;
                    }
                }
            }
            cell.setBed(bed);
            cell.setVolume(standing);
            drops.forEach(each -> dropOrSettle(each, tile));
            cell.hadVoxels = asVoxels > 0;
            cell.restHead = span.levelOf(asVoxels + bedAsVoxels);
            inherit(cell, old);
            cells[part.index] = cell;
        }
        tile.fill(column, cells, scan);
    }
}
