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

    /** A bit for the Y of the lowest row that was added, and maybe for those of others. */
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
        boolean level = Rows.isLevel(faces.face);
        int slice = from;
        for (; slice < to && count < BATCH; slice++) {
            int first = count;
            // Each call has constant steps, which the JIT folds into its copy of the loop.
            if (level) {
                addRows(faces, candidates[slice], slice, 0, Rows.ACROSS, Quad.Z_SHIFT);
            } else {
                addRows(faces, candidates[slice], 0, slice, 1, Quad.Y_SHIFT);
            }
            heightsSeen |= isAny(count - first) << Quad.y(words[COMMON + first]);
        }
        return slice;
    }

    private void addRows(Faces faces, long candidates, int y, int across, int step, int shift) {
        long[] words = this.words;
        long[] cells = faces.rows;
        int first = Rows.index(y, across);
        long common = faces.common(y, across);
        int rows = count;
        for (long left = candidates; left != 0; left &= left - 1) {
            int place = Long.numberOfTrailingZeros(left);
            int row = first + place * step;
            long open = faces.open(row);
            long low = cells[row] & open;
            long high = cells[row + Rows.HIGH] & open & faces.highHasFaces;
            if ((low | high) != 0) {
                words[COMMON + rows] = common | (place << shift);
                words[LOW + rows] = low;
                words[HIGH + rows] = high;
                rows++;
            }
        }
        count = rows;
    }

    /** Ends the batch and finds its runs. The rest of the cells' codes splits them too. */
    final void findRuns(Faces faces, List<Rows> restOfCodes) {
        Arrays.fill(words, LOW + count, LOW + count + TAIL, 0);
        Arrays.fill(words, HIGH + count, HIGH + count + TAIL, 0);
        if (hasBreaks && restOfCodes.isEmpty()) {
            Arrays.fill(words, BREAKS_ALONG, BREAKS_ACROSS + COLUMN, 0);
        }
        hasBreaks = !restOfCodes.isEmpty();
        for (int i = 0; i < restOfCodes.size(); i++) {
            addBreaks(faces, restOfCodes.get(i).facing(faces.face), i == 0);
        }
        findRepeats(1L << faces.rowShift, (long) Quad.FIELD_MASK << faces.sliceShift);
    }

    private void addBreaks(Faces faces, long[] rows, boolean first) {
        long[] words = this.words;
        int step = Rows.step(faces.face);
        for (int i = 0; i < count; i++) {
            int row = faces.rowOf(words[COMMON + i]);
            long low = rows[row];
            long high = rows[row + Rows.HIGH];
            long across = (low ^ rows[row + step]) | (high ^ rows[row + step + Rows.HIGH]);
            words[BREAKS_ALONG + i] = changes(low, high) | (first ? 0 : words[BREAKS_ALONG + i]);
            words[BREAKS_ACROSS + i] = across | (first ? 0 : words[BREAKS_ACROSS + i]);
        }
    }

    /**
     * Fills {@link #STARTS} and {@link #REPEATED}.
     *
     * @param step what {@link #COMMON} grows by from a row to the next in its slice
     * @param slice the bits of it that tell slices apart
     */
    void findRepeats(long step, long slice) {
        long[] words = this.words;
        int rows = count;
        // Each loop is small enough for the JIT to vectorise. Until the last, the column of repeats
        // has the faces that differ from the next row's.
        for (int i = 0; i <= rows; i++) {
            words[STARTS + i] = changes(words[LOW + i], words[HIGH + i]) | words[BREAKS_ALONG + i];
        }
        for (int i = 0; i < rows; i++) {
            long common = words[COMMON + i];
            long next = words[COMMON + i + 1];
            long apart = ((common + step) ^ next) | ((common ^ next) & slice);
            words[REPEATED + i] = ((apart | -apart) >> 63) | words[BREAKS_ACROSS + i];
        }
        for (int i = 0; i < rows; i++) {
            long moved = words[STARTS + i] ^ words[STARTS + i + 1];
            long other =
                    (words[LOW + i] ^ words[LOW + i + 1]) | (words[HIGH + i] ^ words[HIGH + i + 1]);
            words[REPEATED + i] |= other | moved | (moved >>> 1);
        }
        for (int i = 0; i < rows; i++) {
            long alike = (words[LOW + i] | words[HIGH + i]) & ~words[REPEATED + i];
            long starts = words[STARTS + i];
            long inner = ~starts >>> 1;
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
