package org.ragnavoxel.liquid.internal;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Divides the open voxels of a column into spans, in each of which a liquid has one level. It
 * sweeps upwards. Where two spans meet, as on top of a wall, the larger goes on and an opening
 * joins the other to it. So a wall holds wherever it stands in the column, however thin it is.
 */
final class ColumnScan {
    /** A dip of no more layers than this is part of the span that it opens into. */
    private static final int DIP_LAYERS = 2;

    /** Spans that part within so many layers of meeting have met at a hole in a wall. */
    private static final int HOLE_LAYERS = 32;

    /** A way between two spans of the column. */
    static final class Opening {
        final Part first;
        final Part second;
        final int sill;
        int area;

        Opening(Part first, Part second, int sill, int area) {
            this.first = first;
            this.second = second;
            this.sill = sill;
            this.area = area;
        }
    }

    /** The voxels of a span, in runs of equal layers. */
    static final class Part {
        /** Its place in {@link ColumnScan#parts}. */
        int index;

        final List<Mask> masks = new ArrayList<>();

        /** The first of the column's runs that it has voxels in. */
        private int firstRun;

        private long volume;
        private boolean hasOpening;
        private Mask last = Mask.NONE;
        private Mask next = Mask.NONE;
        private Mask beforeMeeting = Mask.NONE;
        private @Nullable Opening meeting;
    }

    final List<Part> parts = new ArrayList<>();
    final List<Opening> openings = new ArrayList<>();

    /** The height at which each run starts, and that at which the last ends. */
    private final int[] heights;

    private final List<Part> growing = new ArrayList<>();
    private final List<Part> below = new ArrayList<>();
    private int run;

    ColumnScan(Mask[] open, int minY) {
        heights = new int[open.length + 1];
        for (int from = 0, to = 0; from < open.length; from = to, run++) {
            while (to < open.length && open[to].equals(open[from])) {
                to++;
            }
            heights[run] = minY + from;
            heights[run + 1] = minY + to;
            for (Mask left = open[from]; !left.isEmpty(); ) {
                Mask piece = left.firstPart();
                left = left.without(piece);
                add(piece);
            }
            growing.removeIf(part -> part.next.isEmpty());
            for (Part part : growing) {
                part.masks.add(part.next);
                part.volume += (long) part.next.count() * (to - from);
                part.last = part.next;
                part.next = Mask.NONE;
            }
        }
        for (int i = 0; i < parts.size(); i++) {
            parts.get(i).index = i;
        }
    }

    /** Returns the height at which one of a part's runs starts, or after the last one, its top. */
    int heightOf(Part part, int partsRun) {
        return heights[part.firstRun + partsRun];
    }

    /** Returns the index of the part that has a voxel, or -1. */
    int partAt(int x, int y, int z) {
        for (Part part : parts) {
            for (int i = 0; i < part.masks.size(); i++) {
                if (y >= heightOf(part, i)
                        && y < heightOf(part, i + 1)
                        && part.masks.get(i).meets(Mask.of(x, z))) {
                    return part.index;
                }
            }
        }
        return -1;
    }

    private void add(Mask piece) {
        int y = heights[run];
        below.clear();
        Part main = null;
        for (Part part : growing) {
            if (part.last.meets(piece)) {
                below.add(part);
                main = main == null || part.volume > main.volume ? part : main;
            }
        }
        if (main == null) {
            start().next = piece;
            return;
        }
        below.remove(main);
        Opening meeting = main.meeting;
        if (meeting != null
                && y - meeting.sill <= HOLE_LAYERS
                && !piece.meets(main.beforeMeeting)) {
            Part beyond = start();
            meeting.area =
                    Math.min(meeting.area, TileKey.COLUMN_VOXELS * Math.max(y - meeting.sill, 1));
            var _ = join(main, beyond, meeting.area);
            beyond.next = piece;
            below.forEach(part -> join(part, beyond, part.last.and(piece).count()));
            return;
        }
        main.next = main.next.or(piece);
        for (Part part : below) {
            if (!part.hasOpening && y - heights[part.firstRun] <= DIP_LAYERS) {
                absorb(main, part);
            } else if (!areJoined(main, part)) {
                main.meeting = join(part, main, part.last.and(piece).count());
                main.beforeMeeting = main.last;
            }
        }
    }

    private Part start() {
        var part = new Part();
        part.firstRun = run;
        parts.add(part);
        growing.add(part);
        return part;
    }

    private boolean areJoined(Part one, Part other) {
        for (Opening opening : openings) {
            if ((opening.first == one && opening.second == other)
                    || (opening.first == other && opening.second == one)) {
                return true;
            }
        }
        return false;
    }

    private Opening join(Part first, Part second, int area) {
        var opening = new Opening(first, second, heights[run], area);
        openings.add(opening);
        first.hasOpening = true;
        second.hasOpening = true;
        return opening;
    }

    private void absorb(Part main, Part dip) {
        for (; main.firstRun > dip.firstRun; main.firstRun--) {
            main.masks.addFirst(Mask.NONE);
        }
        for (int i = 0; i < dip.masks.size(); i++) {
            int at = dip.firstRun - main.firstRun + i;
            main.masks.set(at, main.masks.get(at).or(dip.masks.get(i)));
        }
        main.volume += dip.volume;
        main.last = main.last.or(dip.last);
        main.next = main.next.or(dip.next);
        parts.remove(dip);
        growing.remove(dip);
    }
}
