package org.ragnavoxel.liquid.internal;

import java.util.Arrays;
import java.util.stream.Stream;
import org.ragnavoxel.voxel.VoxelVolume;
import org.ragnavoxel.voxel.internal.storage.Box;

/**
 * Carries the liquid of tiles over to new voxels, for one edit or one reading of the terrain. What
 * the edit places or removes is added or taken, and what its solids displace joins the rest.
 */
final class TileUpdate {
    private final ColumnVoxels reader;
    private final Books books;
    private final boolean undoing;
    private final Overflow overflow;

    /**
     * Starts an update. An undo or a redo that turns a solid back into liquid adds none, since the
     * solid has displaced it.
     */
    TileUpdate(ColumnVoxels reader, Books books, boolean undoing) {
        this.reader = reader;
        this.books = books;
        this.undoing = undoing;
        overflow = new Overflow(reader, books);
    }

    /** Gives a new tile its cells. */
    void start(Tile tile) {
        for (int column = 0; column < TileKey.COLUMNS; column++) {
            int x = tile.key.voxelX(column);
            int z = tile.key.voxelZ(column);
            Mask[] wet = reader.liquid(tile.voxels, x, z);
            Mask[] beds = reader.denserLiquids(tile.voxels, x, z);
            ColumnBuilder.build(reader, tile, column, tile.voxels, wet, beds, new Cell[0]);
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
        overflow.moveDropsToNewCells(tile);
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
        overflow.moveDropsToNewCells(tile);
        return any;
    }

    /** Shares out what was displaced. */
    void finish() {
        overflow.finish();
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
            overflow.add(excess);
            if (excess > 0 || (pushedOut > 0 && cell.volume > 0 && cell.head > lowest)) {
                overflow.noteDisplaced(cell);
            }
        }
        overflow.add(pushedOut);
        tile.clear(column);
        ColumnBuilder.build(reader, tile, column, after, wet, beds, old);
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
                overflow.add(cell.excess());
                if (cell.excess() > 0) {
                    overflow.noteDisplaced(cell);
                }
            }
            tile.clear(column);
            ColumnBuilder.build(reader, tile, column, tile.voxels, wet, beds, old);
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
}
