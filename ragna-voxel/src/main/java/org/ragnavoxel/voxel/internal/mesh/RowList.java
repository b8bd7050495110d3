package org.ragnavoxel.voxel.internal.mesh;

import static org.ragnavoxel.voxel.internal.mesh.Rows.CELLS;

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

    final long[] words = new long[7 * COLUMN];
    int count;

    /** A bit for each Y of a row that was added. */
    long heightsSeen;

    private boolean hasBreaks;

    /**
     * Adds slices until the batch is full, and returns the next slice.
     *
     * @param candidates for each slice a bit for each row that may have faces
     */
    final int addSlices(Faces faces, long[] candidates, int from, int to) {
        return Rows.isLevel(faces.face)
                ? addRowByRow(faces, candidates, from, to)
                : addUpright(faces, candidates, from, to);
    }

    /** The same for upright faces, whose rows follow each other in memory. */
    int addUpright(Faces faces, long[] candidates, int from, int to) {
        return addRowByRow(faces, candidates, from, to);
    }

    private int addRowByRow(Faces faces, long[] candidates, int from, int to) {
        long[] words = this.words;
        long[] cells = faces.rows;
        boolean level = Rows.isLevel(faces.face);
        int step = Rows.step(faces.face);
        int rows = count;
        int slice = from;
        for (; slice < to && rows < BATCH; slice++) {
            int first = level ? Rows.index(slice, 0) : Rows.index(0, slice);
            long common = level ? faces.common(slice, 0) : faces.common(0, slice);
            long seen = candidates[slice];
            for (long left = seen; left != 0; left &= left - 1) {
                int place = Long.numberOfTrailingZeros(left);
                int row = first + place * step;
                long open = faces.open(row);
                long low = cells[row] & open;
                long high = cells[row + Rows.HIGH] & open & faces.highHasFaces;
                if ((low | high) == 0) {
                    seen ^= Long.lowestOneBit(left);
                    continue;
                }
                words[COMMON + rows] = common | (place << faces.rowShift);
                words[LOW + rows] = low;
                words[HIGH + rows] = high;
                rows++;
            }
            heightsSeen |= level ? isAny(seen) << slice : seen;
        }
        count = rows;
        return slice;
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
