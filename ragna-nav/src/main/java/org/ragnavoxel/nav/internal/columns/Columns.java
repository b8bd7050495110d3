package org.ragnavoxel.nav.internal.columns;

import java.util.Arrays;

/**
 * Spans of heights, in voxels, for each of some columns. Those of a column rise and do not touch,
 * and are numbered from {@link #first} up to {@link #end}. Immutable.
 */
public final class Columns {
    /** Lower and higher than any voxel of the world, with room to add a height to them. */
    public static final int BOTTOM = -2_146_000_000;

    public static final int TOP = -BOTTOM;

    public static final int NONE = -1;

    private final int[] first;
    private final int[] bounds;

    private Columns(int[] first, int[] bounds) {
        this.first = first;
        this.bounds = bounds;
    }

    public int first(int column) {
        return first[column];
    }

    public int end(int column) {
        return first[column + 1];
    }

    public int count() {
        return first[first.length - 1];
    }

    public int bottom(int span) {
        return bounds[2 * span];
    }

    /** Returns the height just over a span. */
    public int top(int span) {
        return bounds[2 * span + 1];
    }

    /** Returns where the room over a span ends. */
    public int ceiling(int column, int span) {
        return span + 1 < end(column) ? bottom(span + 1) : TOP;
    }

    /** Returns the highest span of a column that begins under a height, or {@link #NONE}. */
    public int spanUnder(int column, int height) {
        int span = end(column) - 1;
        while (span >= first(column) && bottom(span) >= height) {
            span--;
        }
        return span < first(column) ? NONE : span;
    }

    /** Takes spans in any order, and joins those that touch. */
    public static final class Builder {
        private static final int FIELDS = 3;

        /** For each column, where its newest span is in {@link #spans}, or 0. */
        private final int[] newest;

        /** Each span's bottom, top, and the place of the column's span before it. */
        private int[] spans;

        private int used = FIELDS;

        public Builder(int columns) {
            newest = new int[columns];
            spans = new int[2 * FIELDS * (columns + 1)];
        }

        public void add(int column, int bottom, int top) {
            if (bottom >= top) {
                return;
            }
            int last = newest[column];
            if (last != 0 && bottom <= spans[last + 1] && top >= spans[last]) {
                spans[last] = Math.min(spans[last], bottom);
                spans[last + 1] = Math.max(spans[last + 1], top);
                return;
            }
            if (used == spans.length) {
                spans = Arrays.copyOf(spans, 2 * used);
            }
            spans[used] = bottom;
            spans[used + 1] = top;
            spans[used + 2] = last;
            newest[column] = used;
            used += FIELDS;
        }

        /** Adds all the spans of a column of another set. */
        public void addAll(int column, Columns from, int theirs) {
            for (int span = from.first(theirs); span < from.end(theirs); span++) {
                add(column, from.bottom(span), from.top(span));
            }
        }

        /** Adds a span to each column whose newest span ends at its bottom. */
        void extend(int bottom, int top) {
            for (int last : newest) {
                if (last != 0 && spans[last + 1] == bottom) {
                    spans[last + 1] = top;
                }
            }
        }

        /** Lets the spans that begin at a height go down for ever. */
        void extendDown(int bottom) {
            for (int at = FIELDS; at < used; at += FIELDS) {
                spans[at] = spans[at] == bottom ? BOTTOM : spans[at];
            }
        }

        public Columns build() {
            int[] first = new int[newest.length + 1];
            int[] bounds = new int[2 * (used / FIELDS)];
            // A span sorts as its bottom in the high half and its place in the low half.
            long[] order = new long[16];
            int count = 0;
            for (int column = 0; column < newest.length; column++) {
                int own = 0;
                for (int at = newest[column]; at != 0; at = spans[at + 2]) {
                    order = own < order.length ? order : Arrays.copyOf(order, 2 * own);
                    order[own++] = (long) spans[at] << Integer.SIZE | at;
                }
                if (own > 1) {
                    Arrays.sort(order, 0, own);
                }
                for (int i = 0; i < own; i++) {
                    int at = (int) order[i];
                    if (i > 0 && spans[at] <= bounds[2 * count - 1]) {
                        bounds[2 * count - 1] = Math.max(bounds[2 * count - 1], spans[at + 1]);
                    } else {
                        bounds[2 * count] = spans[at];
                        bounds[2 * count++ + 1] = spans[at + 1];
                    }
                }
                first[column + 1] = count;
            }
            return new Columns(first, Arrays.copyOf(bounds, 2 * count));
        }
    }
}
