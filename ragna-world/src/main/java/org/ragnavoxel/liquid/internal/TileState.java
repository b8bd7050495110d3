package org.ragnavoxel.liquid.internal;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.voxel.VoxelVolume;
import org.ragnavoxel.voxel.internal.bytes.ByteWriter;
import org.ragnavoxel.voxel.internal.storage.Box;

/**
 * A tile after a step, for queries, pictures and saves. Its cells are numbered by column. Lengths
 * are in voxels, and times in steps. Immutable.
 */
public final class TileState {
    public static final int NO_CELL = -1;

    /** Less than this is a film of a millimetre over the column, which is not drawn. */
    private static final int TRACE = 20;

    public final int id;
    public final TileKey key;
    public final int minY;
    public final int maxY;
    public final List<Fall> falls = new ArrayList<>();
    public final TileCells cells;

    /** Whether its liquid has moved of late. */
    public final boolean lively;

    /** How many voxels more it holds than the terrain shows. */
    final long unwritten;

    /** The terrain as the tile knows it, or null if it moves in another engine. */
    final @Nullable VoxelVolume voxels;

    private final Span[] spans;
    private final int[] starts;
    private final int[] volumes;
    private final BitSet dropColumns = new BitSet(0);

    /** For each drop the column, seed and floor of its cell, and its volume. */
    private final int[] drops;

    /** Makes the likeness of a tile that moves in another engine. It cannot be saved. */
    public TileState(int id, Box box, boolean lively, TileCells cells, List<Fall> falls) {
        this.id = id;
        key = TileKey.ofVoxel(box.minX(), box.minZ());
        minY = box.minY();
        maxY = box.maxY();
        this.lively = lively;
        this.cells = cells;
        falls.forEach(this::add);
        spans = cells.spans;
        starts = cells.starts;
        unwritten = 0;
        voxels = null;
        volumes = new int[0];
        drops = new int[0];
    }

    TileState(Tile tile, int id) {
        this.id = id;
        key = tile.key;
        minY = tile.minY();
        maxY = tile.maxY();
        lively = !tile.resting && tile.calmSteps < Flow.CALM_STEPS;
        spans = tile.spans;
        starts = tile.starts;
        voxels = tile.voxels;
        cells = new TileCells(spans, starts);
        volumes = new int[spans.length];
        long held = 0;
        for (Cell cell : tile.cells) {
            int i = cell.index;
            held += cell.volume;
            volumes[i] = cell.volume;
            cells.flags[i] = (byte) flagsOf(cell);
            cells.levels[i] = (float) (cell.level() - minY);
            cells.beds[i] = (float) (cell.bedLevel - minY);
            cells.restLevels[i] = (float) (cell.restHead - minY);
            cells.velocities[2 * i] = cell.velocityX;
            cells.velocities[2 * i + 1] = cell.velocityZ;
            cells.churns[i] = cell.churn;
            cells.bounds[i] = cell.surfaceBounds;
        }
        for (Side side : List.of(Side.WEST, Side.NORTH)) {
            for (int i = 0; i < 16; i++) {
                for (Cell cell : tile.columns[side == Side.WEST ? 16 * i : i]) {
                    cell.links.forEach(link -> noteSurfaceThrough(link, tile));
                }
            }
        }
        for (Link link : tile.links) {
            noteSurfaceThrough(link, tile);
            Fall fall = link.flux == 0 ? null : Fall.through(link);
            if (fall != null) {
                falls.add(fall);
            }
        }
        drops = new int[4 * tile.drops.size()];
        int at = 0;
        for (Drop drop : tile.drops) {
            held += drop.volume;
            add(Fall.of(drop));
            Span span = drop.cell.span;
            drops[at++] = span.column;
            drops[at++] = span.seed;
            drops[at++] = span.floor;
            drops[at++] = drop.volume;
        }
        unwritten = held - tile.liquidVoxels;
    }

    public int cellCount() {
        return spans.length;
    }

    public Span span(int cell) {
        return spans[cell];
    }

    private boolean isWet(int cell) {
        return cells.flags[cell] != 0;
    }

    /** Returns whether a cell has more than a trace of liquid, and air above that. */
    public boolean hasSurface(int cell) {
        return (cells.flags[cell] & TileCells.SURFACE) != 0;
    }

    /** Returns whether a cell has no more than a trace. */
    public boolean looksDry(int cell) {
        return cells.flags[cell] <= TileCells.WET;
    }

    public double level(int cell) {
        return minY + (double) cells.levels[cell];
    }

    /** Returns the height of what a cell's liquid lies on: its floor, or a denser liquid. */
    public double bed(int cell) {
        return minY + (double) cells.beds[cell];
    }

    public Box box() {
        return key.box(minY, maxY);
    }

    /** Returns the level of the terrain's own voxels in a cell. */
    public double restLevel(int cell) {
        return minY + (double) cells.restLevels[cell];
    }

    public float velocityX(int cell) {
        return cells.velocities[2 * cell];
    }

    public float velocityZ(int cell) {
        return cells.velocities[2 * cell + 1];
    }

    /** Returns the X or Z within its column of the surface's furthest voxel towards a side. */
    public int reach(int cell, Side side) {
        return Span.reachIn(cells.bounds[cell], side);
    }

    /** Returns how hard a cell has been stirred of late, from 0 to 1. */
    public float churn(int cell) {
        return cells.churns[cell];
    }

    /** Returns whether a cell's surface goes on in the next column, or runs out onto that. */
    public boolean goesOn(int cell, Side side) {
        return cells.beside[4 * cell + side.index] != 0;
    }

    /**
     * Returns the cell that it goes on in, or {@link #NO_CELL}.
     *
     * @param next the tile that has the next column
     */
    public int beside(int cell, Side side, TileState next) {
        int column = TileKey.columnBeside(spans[cell].column, side);
        int other = next.starts[column] + cells.beside[4 * cell + side.index] - 1;
        return goesOn(cell, side) && other < next.starts[column + 1] ? other : NO_CELL;
    }

    boolean hasDrops(int column) {
        return dropColumns.get(column);
    }

    /** Returns whether any liquid of a column stands higher than some height. */
    boolean reaches(int column, double y) {
        for (int cell = starts[column]; cell < starts[column + 1]; cell++) {
            if (isWet(cell) && level(cell) > y) {
                return true;
            }
        }
        return false;
    }

    /**
     * Returns the voxels of a column's layer whose middles are in liquid, unless they are solid.
     */
    Mask wetLayer(int column, int y) {
        Mask wet = Mask.NONE;
        for (int cell = starts[column]; cell < starts[column + 1]; cell++) {
            if (isWet(cell) && y + 0.5 < level(cell) && y + 0.5 >= bed(cell)) {
                Mask own = spans[cell].layer(y);
                // The box that stands for a span may have smaller ones in it.
                for (int other = starts[column];
                        voxels == null && other < starts[column + 1];
                        other++) {
                    if (spans[other].top < spans[cell].top
                            && y >= spans[other].floor
                            && y < spans[other].top) {
                        own = own.without(spans[other].layer(y));
                    }
                }
                wet = wet.isEmpty() ? own : wet.or(own);
            }
        }
        for (int i = 0; hasDrops(column) && i < falls.size(); i++) {
            Fall fall = falls.get(i);
            if (fall.towards() == null && fall.column() == column) {
                wet = wet.or(fall.layer(y));
            }
        }
        return wet;
    }

    /** Returns the highest cell that is wet between two heights at a place, or {@link #NO_CELL}. */
    public int wetCell(int x, int z, double lowY, double highY) {
        int column = TileKey.columnAt(x, z);
        int found = NO_CELL;
        for (int cell = starts[column]; cell < starts[column + 1]; cell++) {
            double level = level(cell);
            if (isWet(cell)
                    && level > lowY
                    && highY >= bed(cell)
                    && spans[cell].surrounds(
                            x, (int) Math.min(Math.floor(highY), Math.ceil(level) - 1), z)
                    && (found == NO_CELL || level > level(found))) {
                found = cell;
            }
        }
        return found;
    }

    /** Writes what {@link SavedTile} reads. It takes about three bytes for each wet cell. */
    void write(ByteWriter out) {
        out.signed(key.x()).signed(key.z()).signed(minY).unsigned(maxY - minY);
        int[] wet = new int[spans.length];
        int count = 0;
        for (int cell = 0; cell < spans.length; cell++) {
            if (isWet(cell)) {
                wet[count++] = cell;
            }
        }
        out.unsigned(count + drops.length / 4);
        var last = new SavedTile.Parcel(0, 0, minY, 0, 0, 0);
        for (int i = 0; i < count; i++) {
            Span span = spans[wet[i]];
            last =
                    new SavedTile.Parcel(
                                    span.column,
                                    span.seed,
                                    span.floor,
                                    volumes[wet[i]],
                                    Math.round(velocityX(wet[i]) * SavedTile.SPEED_STEPS),
                                    Math.round(velocityZ(wet[i]) * SavedTile.SPEED_STEPS))
                            .writeAfter(last, out);
        }
        for (int at = 0; at < drops.length; at += 4) {
            last =
                    new SavedTile.Parcel(
                                    drops[at], drops[at + 1], drops[at + 2], drops[at + 3], 0, 0)
                            .writeAfter(last, out);
        }
    }

    private void add(Fall fall) {
        falls.add(fall);
        if (fall.towards() == null) {
            dropColumns.set(fall.column());
        }
    }

    private static int flagsOf(Cell cell) {
        if (cell.volume < TRACE && cell.head - cell.bedLevel < 1) {
            return cell.volume > 0 ? TileCells.WET : 0;
        }
        return cell.volume == 0
                ? 0
                : TileCells.WET | (cell.head < cell.top + 0.5 ? TileCells.SURFACE : TileCells.FULL);
    }

    private static char placeInColumn(Cell cell) {
        return (char) (cell.index - cell.tile.starts[cell.span.column] + 1);
    }

    private void noteSurfaceThrough(Link link, Tile tile) {
        Cell first = link.first;
        Cell second = link.second;
        double high = first.head > second.head ? first.head : second.head;
        double low = first.head > second.head ? second.head : first.head;
        if (link.side != null
                && high > link.sill
                && low >= link.sill - Link.FALL
                && high <= link.top + 0.5) {
            if (first.tile == tile) {
                cells.beside[4 * first.index + link.side.index] = placeInColumn(second);
            }
            if (second.tile == tile) {
                cells.beside[4 * second.index + (link.side.index ^ 1)] = placeInColumn(first);
            }
        }
    }
}
