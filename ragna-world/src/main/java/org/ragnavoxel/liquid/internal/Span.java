package org.ragnavoxel.liquid.internal;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * The shape of an open space within one column, in runs of equal layers. Heights and volumes are in
 * voxels. Immutable.
 */
public final class Span {
    /** Its column's index in the tile. */
    public final int column;

    public final int floor;
    public final int top;
    final int capacity;

    /** A voxel of its lowest layer, as {@code 16 z + x}. */
    final int seed;

    /**
     * For each run its first layer and the volume under that, and then the top and the capacity.
     */
    final int[] heights;

    final int[] volumes;

    private final long[] edges;
    private final char[] bounds;

    /** Its voxels in each run, or null if all that are open within its bounds are. */
    private final Mask @Nullable [] masks;

    /** Makes a box that stands for a span elsewhere, with bounds as {@link #outline} gives them. */
    public Span(int column, int floor, int top, char outline) {
        this.column = column;
        this.floor = floor;
        this.top = top;
        capacity = 0;
        seed = 0;
        heights = new int[] {floor, top};
        volumes = new int[2];
        edges = new long[1];
        bounds = new char[] {outline};
        masks = null;
    }

    Span(int column, ColumnScan scan, ColumnScan.Part part) {
        this.column = column;
        int runs = part.masks.size();
        heights = new int[runs + 1];
        volumes = new int[runs + 1];
        edges = new long[runs];
        bounds = new char[runs];
        heights[0] = scan.heightOf(part, 0);
        for (int run = 0; run < runs; run++) {
            Mask mask = part.masks.get(run);
            heights[run + 1] = scan.heightOf(part, run + 1);
            volumes[run + 1] = volumes[run] + mask.count() * (heights[run + 1] - heights[run]);
            edges[run] = mask.edges();
            bounds[run] = (char) mask.bounds();
        }
        floor = heights[0];
        top = heights[runs];
        capacity = volumes[runs];
        seed = part.masks.getFirst().firstPlace();
        boolean alone = true;
        for (ColumnScan.Part other : scan.parts) {
            alone &=
                    other == part
                            || scan.heightOf(other, 0) >= top
                            || scan.heightOf(other, other.masks.size()) <= floor;
        }
        masks = alone ? null : part.masks.toArray(Mask[]::new);
    }

    /** Returns the rectangle around all its layers, with four bits for each {@link Side}. */
    public char outline() {
        Mask all = Mask.NONE;
        for (char layer : bounds) {
            all = all.or(Mask.within(layer));
        }
        return (char) all.bounds();
    }

    /** Returns its voxels at one of its heights, and perhaps solid ones between them. */
    Mask layer(int y) {
        return masks == null ? Mask.within(bounds[runAt(y)]) : masks[runAt(y)];
    }

    /** Returns the X or Z within the column of its furthest voxel towards a side, at a height. */
    int reach(Side side, int y) {
        return reachIn(bounds(runAt(y)), side);
    }

    /** Returns what {@link Mask#bounds} does for a run. */
    char bounds(int run) {
        return bounds[run];
    }

    static int reachIn(char bounds, Side side) {
        return (bounds >> (4 * side.index)) & 15;
    }

    /** Returns whether a voxel of its column lies in the rectangle around one of its layers. */
    boolean surrounds(int x, int y, int z) {
        if (y < floor || y >= top) {
            return false;
        }
        char layer = bounds[runAt(y)];
        return (x & 15) >= reachIn(layer, Side.WEST)
                && (x & 15) <= reachIn(layer, Side.EAST)
                && (z & 15) >= reachIn(layer, Side.NORTH)
                && (z & 15) <= reachIn(layer, Side.SOUTH);
    }

    /** Returns the run at a height, or the nearest. */
    int runAt(int y) {
        int found = Arrays.binarySearch(heights, y);
        return Math.clamp(found >= 0 ? found : -found - 2, 0, edges.length - 1);
    }

    /** Returns a bit for each of a run's voxels along a side. */
    int edge(int run, Side side) {
        return (int) (edges[run] >>> (16 * side.index)) & 0xFFFF;
    }

    /** Returns whether it reaches a side of its column under a height. */
    boolean touches(Side side, double height) {
        for (int run = 0; run < edges.length && heights[run] < height; run++) {
            if (edge(run, side) != 0) {
                return true;
            }
        }
        return false;
    }

    int area(int run) {
        return (volumes[run + 1] - volumes[run]) / (heights[run + 1] - heights[run]);
    }

    int volumeUnder(int y) {
        int run = runAt(y);
        return volumes[run] + area(run) * (Math.clamp(y, floor, top) - heights[run]);
    }

    double levelOf(int volume) {
        int found = Arrays.binarySearch(volumes, volume);
        int run = Math.min(found >= 0 ? found : -found - 2, edges.length - 1);
        return Math.min(top, heights[run] + (double) (volume - volumes[run]) / area(run));
    }
}
