package org.ragnavoxel.voxel.internal.mesh;

import static org.ragnavoxel.voxel.internal.mesh.RowList.COLUMN;
import static org.ragnavoxel.voxel.internal.mesh.RowList.COMMON;
import static org.ragnavoxel.voxel.internal.mesh.RowList.HIGH;
import static org.ragnavoxel.voxel.internal.mesh.RowList.LOW;
import static org.ragnavoxel.voxel.internal.mesh.RowList.REPEATED;
import static org.ragnavoxel.voxel.internal.mesh.RowList.STARTS;
import static org.ragnavoxel.voxel.internal.mesh.RowList.isAny;
import static org.ragnavoxel.voxel.internal.mesh.Rows.twoBits;

/**
 * Turns the runs of a {@link RowList} into quads. Rows hold few runs, and unlike numbers of them,
 * so a loop for each row would mostly be mispredicted. Instead each <em>round</em> takes one run
 * from every row and closes up the rows that have more. This class is scalar; {@link VectorRunList}
 * replaces its inner steps.
 */
class RunList {
    static final long ONE_HIGHER = 1L << Quad.HEIGHT_SHIFT;

    // The columns of words begin as those of a list of rows, but a code stands only at the last
    // face of each run that is still to become a quad. Two more have, there, how many rows repeat
    // it.
    static final int REPEATS_LOW = 4 * COLUMN;
    static final int REPEATS_HIGH = 5 * COLUMN;

    /** A run that repeats this often is <em>tall</em>, and is left out of the rounds. */
    private static final int TALL = 4;

    /** From this many runs on, a row's single faces pay for a loop of their own. */
    private static final int CROWDED = 12;

    final long[] words = new long[6 * COLUMN];

    /** A bit for each row of the batch in which a tall quad begins. */
    final long[] tall = new long[COLUMN / Long.SIZE + 1];

    /**
     * Pairs of words: some faces of a crowded row, and the bits that their quads have in common.
     */
    final long[] singles = new long[2 * SectionIds.CODES * COLUMN];

    final QuadList out;
    int alongShift;

    RunList(QuadList out) {
        this.out = out;
    }

    /** Makes the quads of a batch whose runs have been found. */
    final void addQuads(RowList batch, int along) {
        alongShift = along;
        out.makeRoom(batch.count * Rows.CELLS);
        int rows = addFirstRound(batch);
        int listed = 0;
        for (int row = 0; row < rows; row++) {
            if (Long.bitCount(words[LOW + row] | words[HIGH + row]) >= CROWDED) {
                listed = listSingleFaces(row, listed);
            }
        }
        if (listed > 0) {
            addSingleFaces(listed);
        }
        while (rows > 0) {
            rows = addRound(rows);
        }
        for (int word = 0; word < tall.length; word++) {
            for (long left = tall[word]; left != 0; left &= left - 1) {
                addTall(batch.words, word * Long.SIZE + Long.numberOfTrailingZeros(left));
            }
            tall[word] = 0;
        }
    }

    /** Takes over a batch, marks its tall runs, and adds a round. */
    int addFirstRound(RowList batch) {
        return addRound(listRuns(batch.words, batch.count));
    }

    /** Takes over the rows in which a quad begins that is not tall, and returns how many. */
    private int listRuns(long[] from, int count) {
        int rows = 0;
        for (int i = 0; i < count; i++) {
            long starts = from[STARTS + i];
            long once = from[REPEATED + i];
            long twice = once & from[REPEATED + i + 1];
            long thrice = twice & from[REPEATED + i + 2];
            long more = thrice & from[REPEATED + i + 3];
            long taken = from[REPEATED + i - 1];
            long ends = ~((~starts >>> 1) | taken | more);
            long low = from[LOW + i] & ends;
            long high = from[HIGH + i] & ends;
            words[LOW + rows] = low;
            words[HIGH + rows] = high;
            words[REPEATS_LOW + rows] = once ^ twice ^ thrice;
            words[REPEATS_HIGH + rows] = twice;
            words[STARTS + rows] = starts;
            words[COMMON + rows] = from[COMMON + i];
            tall[i >> 6] |= isAny(more & ~taken) << i;
            rows += (int) isAny(low | high);
        }
        return rows;
    }

    /** Adds the quad of each row's first run, and returns how many rows have runs left. */
    int addRound(int rows) {
        long[] quads = out.quads;
        int count = out.count;
        int kept = 0;
        for (int row = 0; row < rows; row++) {
            long low = words[LOW + row];
            long high = words[HIGH + row];
            long repeatsLow = words[REPEATS_LOW + row];
            long repeatsHigh = words[REPEATS_HIGH + row];
            long starts = words[STARTS + row];
            long common = words[COMMON + row];
            long others = (low | high) & ((low | high) - 1);
            int last = Long.numberOfTrailingZeros(low | high);
            quads[count + row] =
                    common
                            | run(starts, last, twoBits(low, high, last))
                            | (twoBits(repeatsLow, repeatsHigh, last) * ONE_HIGHER);
            words[LOW + kept] = low & others;
            words[HIGH + kept] = high & others;
            words[REPEATS_LOW + kept] = repeatsLow;
            words[REPEATS_HIGH + kept] = repeatsHigh;
            words[STARTS + kept] = starts;
            words[COMMON + kept] = common;
            kept += (int) isAny(others);
        }
        out.count += rows;
        return kept;
    }

    /** Adds a quad of one face for each bit in the first so many words of {@link #singles}. */
    void addSingleFaces(int listed) {
        long[] quads = out.quads;
        int count = out.count;
        for (int i = 0; i < listed; i += 2) {
            long common = singles[i + 1];
            for (long left = singles[i]; left != 0; left &= left - 1) {
                quads[count++] = common | ((long) Long.numberOfTrailingZeros(left) << alongShift);
            }
        }
        out.count = count;
    }

    /** Moves a row's runs of one face, but for the first run, to the list; returns its new end. */
    private int listSingleFaces(int row, int listed) {
        int end = listed;
        long low = words[LOW + row];
        long high = words[HIGH + row];
        long higher = words[REPEATS_LOW + row] | words[REPEATS_HIGH + row];
        long single = (low | high) & ((low | high) - 1) & words[STARTS + row] & ~higher;
        words[LOW + row] = low & ~single;
        words[HIGH + row] = high & ~single;
        for (int code = 1; single != 0; code++) {
            long faces = single & (low ^ ((code & 1) - 1)) & (high ^ ((code >> 1) - 1));
            singles[end] = faces;
            singles[end + 1] = words[COMMON + row] | out.idOfCode[code];
            end += 2 * (int) isAny(faces);
            single ^= faces;
        }
        return end;
    }

    private void addTall(long[] from, int row) {
        long ends = ~from[REPEATED + row - 1];
        for (int i = 0; i < TALL; i++) {
            ends &= from[REPEATED + row + i];
        }
        for (; ends != 0; ends &= ends - 1) {
            int last = Long.numberOfTrailingZeros(ends);
            int repeats = TALL;
            while (((from[REPEATED + row + repeats] >>> last) & 1) != 0) {
                repeats++;
            }
            int code = twoBits(from[LOW + row], from[HIGH + row], last);
            out.quads[out.count++] =
                    from[COMMON + row]
                            | run(from[STARTS + row], last, code)
                            | (repeats * ONE_HIGHER);
        }
    }

    /** Returns the place along the row, the width and the id of the run that ends at a bit. */
    private long run(long starts, int last, int code) {
        long more = Long.numberOfLeadingZeros(starts << (Long.SIZE - 1 - last));
        return ((last - more) << alongShift) | (more << Quad.WIDTH_SHIFT) | out.idOfCode[code];
    }
}
