package org.ragnavoxel.liquid.internal;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.ragnavoxel.voxel.internal.bytes.ByteWriter;

/**
 * A tile after a step, for queries, pictures and saves. Its cells are numbered by column. Lengths
 * are in voxels, and times in steps. Immutable.
 */
public final class TileState {
    public static final int NO_CELL = -1;

    /** Less than this is a film of a millimetre over the column, which is not drawn. */
    private static final int TRACE = 20;

    private static final int SURFACE = 1;
    private static final int FULL = 2;

    public final int id;
    public final TileKey key;
    public final int minY;
    public final int maxY;
    public final List<Fall> falls = new ArrayList<>();

    /** Whether its liquid has moved of late. */
    public final boolean lively;

    /** How many voxels more it holds than the terrain shows. */
    final long unwritten;

    private final Span[] spans;
    private final int[] starts;
    private final int[] volumes;

    // Above `minY`.
    private final float[] levels;
    private final float[] restLevels;

    private final float[] velocities;
    private final float[] churns;
    private final byte[] flags;
    private final char[] bounds;
    private final int[] beside;

    /** For each drop the column, seed and floor of its cell, and its volume. */
    private final int[] drops;

    TileState(Tile tile, int id) {
        this.id = id;
        key = tile.key;
        minY = tile.minY();
        maxY = tile.maxY();
        lively = !tile.resting && tile.calmSteps < Flow.CALM_STEPS;
        spans = tile.spans;
        starts = tile.starts;
        int count = spans.length;
        volumes = new int[count];
        levels = new float[count];
        restLevels = new float[count];
        velocities = new float[2 * count];
        churns = new float[count];
        flags = new byte[count];
        bounds = new char[count];
        beside = new int[4 * count];
        Arrays.fill(beside, NO_CELL);
        long held = 0;
        for (Cell cell : tile.cells) {
            int i = cell.index;
            held += cell.volume;
            volumes[i] = cell.volume;
            levels[i] = (float) (cell.level() - minY);
            boolean shows = cell.volume >= TRACE || cell.head - cell.floor >= 1;
            flags[i] = (byte) (shows && cell.head < cell.top + 0.5 ? SURFACE : shows ? FULL : 0);
            restLevels[i] = (float) (cell.restHead - minY);
            velocities[2 * i] = cell.velocityX;
            velocities[2 * i + 1] = cell.velocityZ;
            churns[i] = cell.churn;
            bounds[i] = cell.surfaceBounds;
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
            falls.add(Fall.of(drop));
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
        return volumes[cell] > 0;
    }

    /** Returns whether a cell has more than a trace of liquid, and air above that. */
    public boolean hasSurface(int cell) {
        return (flags[cell] & SURFACE) != 0;
    }

    /** Returns whether a cell has no more than a trace. */
    public boolean looksDry(int cell) {
        return flags[cell] == 0;
    }

    public double level(int cell) {
        return minY + (double) levels[cell];
    }

    /** Returns the level of the terrain's own voxels in a cell. */
    public double restLevel(int cell) {
        return minY + (double) restLevels[cell];
    }

    public float velocityX(int cell) {
        return velocities[2 * cell];
    }

    public float velocityZ(int cell) {
        return velocities[2 * cell + 1];
    }

    /** Returns the X or Z within its column of the surface's furthest voxel towards a side. */
    public int reach(int cell, Side side) {
        return Span.reachIn(bounds[cell], side);
    }

    /** Returns how hard a cell has been stirred of late, from 0 to 1. */
    public float churn(int cell) {
        return churns[cell];
    }

    /**
     * Returns the cell of the next column that a cell's surface goes on in or runs out onto, or
     * {@link #NO_CELL}. At the border that is one of the next tile's.
     */
    public int beside(int cell, Side side) {
        return beside[4 * cell + side.index];
    }

    /** Returns the highest cell that is wet between two heights at a place, or {@link #NO_CELL}. */
    public int wetCell(int x, int z, double lowY, double highY) {
        int column = TileKey.columnAt(x, z);
        int found = NO_CELL;
        for (int cell = starts[column]; cell < starts[column + 1]; cell++) {
            double level = level(cell);
            if (isWet(cell)
                    && level > lowY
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
                beside[4 * first.index + link.side.index] = second.index;
            }
            if (second.tile == tile) {
                beside[4 * second.index + (link.side.index ^ 1)] = first.index;
            }
        }
    }
}
