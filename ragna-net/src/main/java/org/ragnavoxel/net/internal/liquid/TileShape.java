package org.ragnavoxel.net.internal.liquid;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.liquid.internal.Span;
import org.ragnavoxel.liquid.internal.TileCells;
import org.ragnavoxel.liquid.internal.TileKey;

/** The boxes around a tile's cells, by column. It is not changed once it has been filled in. */
final class TileShape {
    /** The first cell of each column, and then their number. */
    final int[] starts;

    final int[] floors;
    final int[] tops;
    final char[] outlines;

    /** Those that it was made from on a server, or that a client has made from it. */
    private Span @Nullable [] spans;

    TileShape(int[] starts) {
        this.starts = starts;
        floors = new int[count()];
        tops = new int[count()];
        outlines = new char[count()];
    }

    /** Returns an earlier shape if that is the same. */
    static TileShape of(Span[] spans, @Nullable TileShape last) {
        if (last != null && Arrays.equals(spans, last.spans)) {
            return last;
        }
        var shape = new TileShape(TileCells.startsOf(spans));
        shape.spans = spans;
        for (int cell = 0; cell < spans.length; cell++) {
            shape.floors[cell] = spans[cell].floor;
            shape.tops[cell] = spans[cell].top;
            shape.outlines[cell] = spans[cell].outline();
        }
        return shape;
    }

    int count() {
        return starts[TileKey.COLUMNS];
    }

    int countIn(int column) {
        return starts[column + 1] - starts[column];
    }

    /** Returns whether a column has the same cells as in another shape, but for their tops. */
    boolean isAlike(TileShape other, int column) {
        int from = starts[column];
        int to = starts[column + 1];
        int theirFrom = other.starts[column];
        int theirTo = other.starts[column + 1];
        return Arrays.equals(floors, from, to, other.floors, theirFrom, theirTo)
                && Arrays.equals(outlines, from, to, other.outlines, theirFrom, theirTo);
    }

    /** Returns for each cell the same one of another shape, or -1. */
    int[] match(@Nullable TileShape other) {
        var match = new int[count()];
        Arrays.fill(match, -1);
        for (int column = 0; other != null && column < TileKey.COLUMNS; column++) {
            if (other == this || isAlike(other, column)) {
                for (int i = 0; i < countIn(column); i++) {
                    match[starts[column] + i] = other.starts[column] + i;
                }
            }
        }
        return match;
    }

    Span[] toSpans() {
        if (spans == null) {
            spans = new Span[count()];
            for (int column = 0; column < TileKey.COLUMNS; column++) {
                for (int cell = starts[column]; cell < starts[column + 1]; cell++) {
                    spans[cell] = new Span(column, floors[cell], tops[cell], outlines[cell]);
                }
            }
        }
        return spans;
    }
}
