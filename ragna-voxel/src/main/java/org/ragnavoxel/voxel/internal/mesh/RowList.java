package org.ragnavoxel.voxel.internal.mesh;

import static org.ragnavoxel.voxel.internal.mesh.Rows.CELLS;
import static org.ragnavoxel.voxel.internal.storage.Bricks.EDGE;

import java.util.Arrays;
import java.util.List;

/**
 * A batch of the rows that have faces, slice after slice, so that no later step spends anything on
 * an empty one. Each row falls into runs of one id, and a run <em>repeats</em> if the next row of
 * its slice has one with the same ends and id. This class is scalar; {@link VectorRowList} replaces
 * its inner steps.
 */
class RowList {
    /** A batch ends with the slice that brings it to this many rows. */
    static final int BATCH = 256;

    /** Zeros that follow the last row, for vectors and looks ahead that run past it. */
    private static final int TAIL = 16;

    static final int COLUMN = BATCH + CELLS + TAIL + 8;

    // Where the columns of words begin. A row has a word in each.

    // The two bits of each face's code, both clear where there is no face.
    static final int LOW = 0;
    static final int HIGH = COLUMN;

    /** The bits that all the row's quads have in common. */
    static final int COMMON = 2 * COLUMN;

    /** The first face of each run, and anything at all between runs. */
    static final int STARTS = 3 * COLUMN;

    /** The last face of each run that repeats. The word before the column stays zero. */
    static final int REPEATED = 4 * COLUMN;

    // Where the rest of the code changes: from the bit before, and towards the next row.
    static final int BREAKS_ALONG = 5 * COLUMN;
    static final int BREAKS_ACROSS = 6 * COLUMN;

    // After the columns: the codes of the level faces in a layer of bricks, at 8 * z + y % 8.
    static final int LEVEL_LOW = 7 * COLUMN;
    static final int LEVEL_HIGH = LEVEL_LOW + EDGE * CELLS;

    final long[] words = new long[LEVEL_HIGH + EDGE * CELLS];
    int count;

    /** A bit for each Y of a row that was added. */
    long heightsSeen;

    private boolean hasBreaks;

    /**
     * Adds slices of upright faces until the batch is full, and returns the next slice.
     *
     * @param heights for each slice a bit for each Y that may have faces, in whole bricks
     */
    int addUpright(Faces faces, long[] heights, int from, int to) {
        int across = from;
        for (; across < to && count < BATCH; across++) {
            if (heights[across] != 0) {
                int minY = Long.numberOfTrailingZeros(heights[across]);
                addUpright(faces, across, minY, CELLS - Long.numberOfLeadingZeros(heights[across]));
            }
        }
        return across;
    }

    private void addUpright(Faces faces, int across, int minY, int maxY) {
        long[] words = this.words;
        long common = faces.common(0, across);
        int rows = count;
        long seen = 0;
        for (int y = minY; y < maxY; y++) {
            int row = Rows.index(y, across);
            long open = faces.open(row);
            long low = faces.rows[row] & open;
            long high = faces.rows[row + Rows.HIGH] & open & faces.highHasFaces;
            if ((low | high) != 0) {
                words[COMMON + rows] = common | ((long) y << Quad.Y_SHIFT);
                words[LOW + rows] = low;
                words[HIGH + rows] = high;
                rows++;
                seen |= 1L << y;
            }
        }
        count = rows;
        heightsSeen |= seen;
    }

    /**
     * Finds the rows with level faces in eight slices.
     *
     * @param candidates a bit for each Z whose rows may have any
     * @param places takes such bits for each slice
     */
    void findLevel(Faces faces, int minY, long candidates, long[] places) {
        for (int y = 0; y < EDGE; y++) {
            places[y] = findLevel(faces, minY + y, candidates);
        }
    }

    /** The same for one slice, whose bits it returns. */
    final long findLevel(Faces faces, int y, long candidates) {
        long places = 0;
        for (long left = candidates; left != 0; left &= left - 1) {
            int z = Long.numberOfTrailingZeros(left);
            int row = Rows.index(y, z);
            long open = faces.open(row);
            long low = faces.rows[row] & open;
            long high = faces.rows[row + Rows.HIGH] & open & faces.highHasFaces;
            if ((low | high) != 0) {
                words[LEVEL_LOW + z * EDGE + (y & 7)] = low;
                words[LEVEL_HIGH + z * EDGE + (y & 7)] = high;
                places |= 1L << z;
            }
        }
        return places;
    }

    /** Adds a slice of level faces, given the bits that were last found for it. */
    final void addLevel(Faces faces, int y, long places) {
        long[] words = this.words;
        long common = faces.common(y, 0);
        int rows = count;
        for (long left = places; left != 0; left &= left - 1) {
            int z = Long.numberOfTrailingZeros(left);
            int at = z * EDGE + (y & 7);
            long high = words[LEVEL_HIGH + at];
            long low = words[LEVEL_LOW + at];
            words[COMMON + rows] = common | ((long) z << Quad.Z_SHIFT);
            words[LOW + rows] = low;
            words[HIGH + rows] = high;
            rows++;
        }
        heightsSeen |= isAny(places) << y;
        count = rows;
    }

    /** Ends the batch and finds its runs. The rest of the cells' codes splits them too. */
    final void findRuns(Faces faces, List<Rows> restOfCodes) {
        Arrays.fill(words, LOW + count, LOW + count + TAIL, 0);
        Arrays.fill(words, HIGH + count, HIGH + count + TAIL, 0);
        if (hasBreaks) {
            Arrays.fill(words, BREAKS_ALONG, BREAKS_ACROSS + COLUMN, 0);
        }
        hasBreaks = !restOfCodes.isEmpty();
        for (int i = 0; i < restOfCodes.size(); i++) {
            addBreaks(faces, restOfCodes.get(i).facing(faces.face));
        }
        findRepeats(1L << faces.rowShift, (long) Quad.FIELD_MASK << faces.sliceShift);
    }

    private void addBreaks(Faces faces, long[] rows) {
        int step = Rows.step(faces.face);
        for (int i = 0; i < count; i++) {
            int row = faces.rowOf(words[COMMON + i]);
            long low = rows[row];
            long high = rows[row + Rows.HIGH];
            words[BREAKS_ALONG + i] |= changes(low, high);
            words[BREAKS_ACROSS + i] |=
                    (low ^ rows[row + step]) | (high ^ rows[row + step + Rows.HIGH]);
        }
    }

    /**
     * Fills {@link #STARTS} and {@link #REPEATED}.
     *
     * @param step what {@link #COMMON} grows by from a row to the next in its slice
     * @param slice the bits of it that tell slices apart
     */
    void findRepeats(long step, long slice) {
        for (int i = 0; i < count; i++) {
            long low = words[LOW + i];
            long high = words[HIGH + i];
            long common = words[COMMON + i];
            long nextLow = words[LOW + i + 1];
            long nextHigh = words[HIGH + i + 1];
            long nextCommon = words[COMMON + i + 1];
            long starts = changes(low, high) | words[BREAKS_ALONG + i];
            long moved = starts ^ (changes(nextLow, nextHigh) | words[BREAKS_ALONG + i + 1]);
            long apart = -isAny(((common + step) ^ nextCommon) | ((common ^ nextCommon) & slice));
            long other = (low ^ nextLow) | (high ^ nextHigh) | words[BREAKS_ACROSS + i];
            long alike = (low | high) & ~(other | moved | (moved >>> 1) | apart);
            long inner = ~starts >>> 1;
            words[STARTS + i] = starts;
            // A carry from a run's start gets to its end only if all of the run is alike.
            words[REPEATED + i] = ((alike & inner) + (alike & starts)) & alike & ~inner;
        }
    }

    private static long changes(long low, long high) {
        return (low ^ (low << 1)) | (high ^ (high << 1));
    }

    /** Returns 1 if any bit is set and otherwise 0, with no branch to mispredict. */
    static long isAny(long bits) {
        return (bits | -bits) >>> 63;
    }
}
