package org.ragnavoxel.liquid.internal;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.ToIntFunction;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.voxel.VoxelVolume;
import org.ragnavoxel.voxel.internal.storage.Box;

/**
 * The cells of one liquid between two heights of a tile. While it exists they say where that liquid
 * is, and its voxels there count for nothing.
 */
final class Tile {
    final TileKey key;
    final Cell[][] columns = new Cell[TileKey.COLUMNS][0];
    final @Nullable Tile[] neighbours = new Tile[4];
    final List<Drop> drops = new ArrayList<>();

    /** The cells that were so at the end of the last step. */
    final List<Cell> underPressure = new ArrayList<>();

    /** The terrain as it is, and how many voxels of the liquid that has. */
    VoxelVolume voxels;

    long liquidVoxels;

    /** For how many steps nothing in it has been lively. */
    int calmSteps;

    /** How lively its liveliest link was in the last step. */
    double vigour;

    /** For how many steps it has been there, and for how many of them nothing has woken it. */
    long age;

    int unwokenSteps;

    /** Whether it has been levelled, and only waits to be voxels again. */
    boolean resting;

    /** Whether it rests only to make room for others, so that nothing wakes it. */
    boolean suspended;

    /** Whether something would have woken it since then. */
    boolean disturbed;

    /** Whether it rests, and the terrain's voxels are as it has them. */
    boolean written;

    /** Whether its top metre of the sea is as it was generated. */
    boolean hasSeaSurface;

    /** Whether its liquid may have moved while the sea did not keep its level. */
    boolean mayBeOffSeaLevel;

    /** Whether a denser liquid moves under it. */
    boolean carried;

    /** The tiles of other liquids that have the same cells, the densest first. */
    List<Tile> layers = List.of();

    /** Its voxels when they were last searched for other liquids. */
    @Nullable VoxelVolume searched;

    /** Whether its voxels should be brought up to date though it moves. */
    boolean wantsWrite;

    /** Whether an edit of its voxels is on its way. */
    boolean writing;

    /** What was published of it, unless it has changed since. */
    @Nullable TileState state;

    // All of them by column, and the links that each is the first of. Made by `list`.
    Cell[] cells = {};
    Link[] links = {};
    Span[] spans = {};
    int[] starts = {};

    private boolean listed;
    private @Nullable VolumeDrift drift;

    Tile(TileKey key, VoxelVolume voxels) {
        this.key = key;
        this.voxels = voxels;
    }

    int minY() {
        return voxels.region().minY();
    }

    int maxY() {
        return voxels.region().maxY();
    }

    Box box() {
        return key.box(minY(), maxY());
    }

    boolean covers(int minY, int maxY) {
        return minY >= minY() && maxY <= maxY();
    }

    /** Takes a column's cells out, with all their links. */
    void clear(int column) {
        for (Cell cell : columns[column]) {
            for (Link link : cell.links) {
                Cell other = link.across(cell);
                other.links.remove(link);
                other.tile.unlist();
            }
            cell.links.clear();
        }
        columns[column] = new Cell[0];
        unlist();
    }

    /** Gives a cleared column its cells, and links them with each other and the next columns'. */
    void fill(int column, Cell[] made, ColumnScan scan) {
        columns[column] = made;
        List<Link> found = new ArrayList<>();
        for (ColumnScan.Opening opening : scan.openings) {
            int height = Math.ceilDiv(opening.area, TileKey.COLUMN_VOXELS);
            found.add(
                    new Link(
                            made[opening.first.index],
                            made[opening.second.index],
                            null,
                            opening.sill,
                            opening.sill + height,
                            opening.area,
                            0));
        }
        for (Side side : Side.ALL) {
            Tile next = TileKey.isAtBorder(column, side) ? neighbours[side.index] : this;
            if (next == null) {
                continue;
            }
            next.unlist();
            for (Cell other : next.columns[TileKey.columnBeside(column, side)]) {
                for (Cell cell : made) {
                    if (side.x + side.z > 0) {
                        Link.find(cell, other, side, found);
                    } else {
                        Link.find(other, cell, side.opposite(), found);
                    }
                }
            }
        }
        for (Link link : found) {
            link.first.links.add(link);
            link.second.links.add(link);
        }
        unlist();
    }

    /** Brings the arrays of cells and links up to date. */
    void list() {
        if (listed) {
            return;
        }
        listed = true;
        cells = Arrays.stream(columns).flatMap(Arrays::stream).toArray(Cell[]::new);
        spans = new Span[cells.length];
        starts = new int[TileKey.COLUMNS + 1];
        List<Link> own = new ArrayList<>();
        for (int i = 0; i < cells.length; i++) {
            cells[i].index = i;
            cells[i].linkCount = cells[i].links.size();
            spans[i] = cells[i].span;
            for (Link link : cells[i].links) {
                if (link.first == cells[i]) {
                    own.add(link);
                }
            }
        }
        for (int column = 0; column < TileKey.COLUMNS; column++) {
            starts[column + 1] = starts[column] + columns[column].length;
        }
        links = own.toArray(Link[]::new);
    }

    /** Returns how its listed cells' volumes have changed since something last woke it. */
    VolumeDrift drift() {
        if (drift == null || drift.cells() != cells.length) {
            drift = new VolumeDrift(cells.length);
        }
        return drift;
    }

    void forgetDrift() {
        drift = null;
    }

    /** Returns the voxels from its lowest liquid to its highest, or null if it has none. */
    @Nullable Box wetBox() {
        int low = Integer.MAX_VALUE;
        int high = Integer.MIN_VALUE;
        for (Cell cell : cells) {
            if (cell.volume > 0) {
                low = Math.min(low, cell.floor);
                high = Math.max(high, (int) Math.ceil(cell.level()));
            }
        }
        return low < high ? key.box(low, high) : null;
    }

    /** Returns the cell that has a voxel, or null if that is solid. */
    @Nullable Cell cellAt(int x, int y, int z, ColumnVoxels reader) {
        int column = TileKey.columnAt(x, z);
        if (y < minY() || y >= maxY() || !reader.isOpen(voxels.get(x, y, z))) {
            return null;
        }
        Cell found = null;
        for (Cell cell : columns[column]) {
            if (cell.span.surrounds(x, y, z)) {
                if (found != null) {
                    return columns[column][scan(column, reader).partAt(x, y, z)];
                }
                found = cell;
            }
        }
        return found;
    }

    ColumnScan scan(int column, ColumnVoxels reader) {
        return new ColumnScan(reader.open(voxels, key.voxelX(column), key.voxelZ(column)), minY());
    }

    /** Returns the voxels that a column's cells fill in cubes of an edge, for each layer. */
    Mask[] wetVoxels(int column, ColumnVoxels reader, int edge) {
        Mask[] wet = lowest(column, reader, edge, cell -> cell.volume == 0 ? 0 : cell.filled());
        if (Arrays.stream(columns[column]).anyMatch(cell -> cell.bed > 0)) {
            Mask[] beds = bedVoxels(column, reader, edge);
            Arrays.setAll(wet, i -> wet[i].without(beds[i]));
        }
        return wet;
    }

    /** The same for the denser liquids under those cells. */
    Mask[] bedVoxels(int column, ColumnVoxels reader, int edge) {
        return lowest(column, reader, edge, cell -> cell.bed);
    }

    private Mask[] lowest(int column, ColumnVoxels reader, int edge, ToIntFunction<Cell> volume) {
        var wet = new Mask[maxY() - minY()];
        Arrays.fill(wet, Mask.NONE);
        if (Arrays.stream(columns[column]).allMatch(cell -> volume.applyAsInt(cell) == 0)) {
            return wet;
        }
        for (ColumnScan.Part part : scan(column, reader).parts) {
            Span span = columns[column][part.index].span;
            int left = volume.applyAsInt(columns[column][part.index]);
            for (int run = 0; run < part.masks.size() && left > 0; run++) {
                Mask mask = part.masks.get(run);
                int area = mask.count() * edge;
                for (int y = span.heights[run]; y < span.heights[run + 1] && left > 0; y += edge) {
                    Mask filled = left >= area ? mask : mask.firstSquares(left / edge, edge);
                    Mask others = wet[y - minY()];
                    Arrays.fill(
                            wet,
                            y - minY(),
                            y - minY() + edge,
                            others.isEmpty() ? filled : others.or(filled));
                    left -= area;
                }
            }
        }
        return wet;
    }

    private void unlist() {
        listed = false;
        state = null;
        for (Tile neighbour : neighbours) {
            if (neighbour != null) {
                neighbour.state = null; // It refers to these cells.
            }
        }
    }
}
