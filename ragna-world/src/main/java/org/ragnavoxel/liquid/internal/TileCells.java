package org.ragnavoxel.liquid.internal;

/**
 * What queries and pictures know of a tile's cells, which are numbered by column. Whoever makes it
 * fills it in before it goes into a {@link TileState}. Lengths are in voxels, and times in steps.
 */
public final class TileCells {
    /** It holds any liquid. */
    public static final int WET = 1;

    /** It holds more than a trace, with air above that. */
    public static final int SURFACE = 2;

    /** It holds more than a trace, up to its top. */
    public static final int FULL = 4;

    public final Span[] spans;
    public final byte[] flags;

    // Heights above the tile's lowest voxel: of the surface, of what the liquid lies on, and of the
    // terrain's own voxels.
    public final float[] levels;
    public final float[] beds;
    public final float[] restLevels;

    /** Along X and Z for each. */
    public final float[] velocities;

    public final float[] churns;

    /** Those of each surface, with four bits for each {@link Side}. */
    public final char[] bounds;

    /**
     * For each cell and side, 0 or else which cell of the next column its surface goes on in,
     * counted from 1.
     */
    public final char[] beside;

    /** The first cell of each column, and then their number. */
    final int[] starts;

    /** Takes spans in the order of their columns. */
    public TileCells(Span[] spans) {
        this(spans, startsOf(spans));
    }

    TileCells(Span[] spans, int[] starts) {
        this.spans = spans;
        this.starts = starts;
        int count = spans.length;
        flags = new byte[count];
        levels = new float[count];
        beds = new float[count];
        restLevels = new float[count];
        velocities = new float[2 * count];
        churns = new float[count];
        bounds = new char[count];
        beside = new char[4 * count];
    }

    private TileCells(TileCells from, TileCells to, float share) {
        spans = to.spans;
        starts = to.starts;
        restLevels = to.restLevels;
        flags = to.flags.clone();
        bounds = to.bounds.clone();
        beside = to.beside.clone();
        levels = between(from.levels, to.levels, share);
        beds = between(from.beds, to.beds, share);
        velocities = between(from.velocities, to.velocities, share);
        churns = between(from.churns, to.churns, share);
        for (int cell = 0; cell < flags.length; cell++) {
            // A cell that runs dry shows until it has.
            if (flags[cell] <= WET && from.flags[cell] > WET) {
                copySurface(cell, from, cell);
            }
        }
    }

    /** Returns the cells at a share under 1 of the way from others with the same spans. */
    public TileCells after(TileCells earlier, float share) {
        return new TileCells(earlier, this, share);
    }

    /**
     * Gives a cell the liquid of another, which has the same floor.
     *
     * @param rise how much higher the other's tile begins
     */
    public void copy(int cell, TileCells from, int theirs, int rise) {
        copySurface(cell, from, theirs);
        levels[cell] = from.levels[theirs] + rise;
        beds[cell] = from.beds[theirs] + rise;
        churns[cell] = from.churns[theirs];
        System.arraycopy(from.velocities, 2 * theirs, velocities, 2 * cell, 2);
    }

    private void copySurface(int cell, TileCells from, int theirs) {
        flags[cell] = from.flags[theirs];
        bounds[cell] = from.bounds[theirs];
        System.arraycopy(from.beside, 4 * theirs, beside, 4 * cell, 4);
    }

    private static float[] between(float[] from, float[] to, float share) {
        var mixed = new float[to.length];
        for (int i = 0; i < mixed.length; i++) {
            mixed[i] = from[i] + (to[i] - from[i]) * share;
        }
        return mixed;
    }

    /** Returns the first cell of each column, and then their number. */
    public static int[] startsOf(Span[] spans) {
        var starts = new int[TileKey.COLUMNS + 1];
        for (Span span : spans) {
            starts[span.column + 1]++;
        }
        for (int column = 0; column < TileKey.COLUMNS; column++) {
            starts[column + 1] += starts[column];
        }
        return starts;
    }
}
