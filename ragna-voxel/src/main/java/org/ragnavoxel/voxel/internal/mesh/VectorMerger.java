package org.ragnavoxel.voxel.internal.mesh;

import static jdk.incubator.vector.VectorOperators.AND_NOT;
import static jdk.incubator.vector.VectorOperators.EQ;
import static jdk.incubator.vector.VectorOperators.LSHL;
import static jdk.incubator.vector.VectorOperators.LSHR;
import static jdk.incubator.vector.VectorOperators.OR;
import static jdk.incubator.vector.VectorOperators.XOR;
import static org.ragnavoxel.voxel.internal.mesh.Rows.CELLS;
import static org.ragnavoxel.voxel.internal.mesh.VectorKernels.LANES;
import static org.ragnavoxel.voxel.internal.mesh.VectorKernels.SPECIES;
import static org.ragnavoxel.voxel.internal.mesh.VectorKernels.load;

import jdk.incubator.vector.IntVector;
import jdk.incubator.vector.LongVector;

/**
 * Makes the quads of {@link FaceMerger} with a <em>stack</em> of rows, one above the other, in the
 * lanes of a vector. One pass lists the stacks that have faces, the next finds which runs go on
 * into the next row, and the last hands the runs to a {@link RunList}.
 *
 * <p>The passes are long methods because a vector that crosses a call may be boxed.
 */
final class VectorMerger extends FaceMerger {
    private static final LongVector LANE_Y = LongVector.zero(SPECIES).addIndex(1 << Quad.Y_SHIFT);
    private static final LongVector LANE_BIT =
            LongVector.broadcast(SPECIES, 1).lanewise(LSHL, LongVector.zero(SPECIES).addIndex(1));

    private static final int BATCH = RunList.CAPACITY / LANES;

    private final long[] faces = new long[Rows.LENGTH];

    /** The faces that join the one before them in their row. Stale where a row has no face. */
    private final long[] joins = new long[Rows.LENGTH];

    /** The last face of each run that the next row repeats. Stale likewise. */
    private final long[] repeated = new long[Rows.LENGTH];

    /** The Y of each listed stack times 64, plus its place across. */
    private final int[] stacks = new int[CELLS * CELLS / LANES + 1];

    /** For each place across, a bit for each Y whose row has a face. */
    private final long[] heights = new long[CELLS];

    private final RunList runs;
    private int stackCount;

    VectorMerger(QuadList out) {
        super(out);
        runs = new RunList(repeated, out);
    }

    @Override
    int mergeSlices(int from, int to) {
        boolean level = Rows.isLevel(face);
        if (level && to - from == 1) {
            return super.mergeSlices(from, to);
        }
        long withFaces = level ? listStacks(0, CELLS) : listStacks(from, to);
        long[] plane0 = out.plane(0, face, own);
        long[] plane1 = out.plane(1, face, own);
        findRuns(plane0, plane1);
        runs.useFace(face, alongShift(), acrossShift());
        for (int first = 0; first < stackCount; first += BATCH) {
            int rows = listRuns(first, Math.min(stackCount, first + BATCH), plane0, plane1);
            runs.addQuads(rows);
        }
        return Long.numberOfTrailingZeros(withFaces);
    }

    /** Lists the stacks with a face, and returns a bit for each Y that has one. */
    private long listStacks(int fromAcross, int toAcross) {
        findFaces(fromAcross, toAcross);
        int count = 0;
        long all = 0;
        for (int across = fromAcross; across < toAcross; across++) {
            long left = heights[across];
            all |= left;
            while (left != 0) {
                int y = Long.numberOfTrailingZeros(left) & -LANES;
                stacks[count++] = y * CELLS + across;
                left &= -(1L << LANES) << y;
            }
        }
        stackCount = count;
        return all;
    }

    private void findFaces(int fromAcross, int toAcross) {
        long[] cells = own;
        long[] hides = hiding;
        long[] found = faces;
        LongVector flips = LongVector.broadcast(SPECIES, flip);
        LongVector none = LongVector.zero(SPECIES);
        LongVector lowest = LANE_BIT.lanewise(LSHL, minY);
        for (int across = fromAcross; across < toAcross; across++) {
            int from = Rows.index(minY, across);
            int to = Rows.index(maxY, across);
            found[from - 1] = 0;
            found[to] = 0;
            LongVector bit = lowest;
            LongVector bits = none;
            for (int row = from; row < to; row += LANES) {
                LongVector visible =
                        load(hides, row + ahead).lanewise(XOR, flips).and(load(cells, row));
                visible.intoArray(found, row);
                bits = bits.or(bit.blend(none, visible.compare(EQ, none)));
                bit = bit.lanewise(LSHL, LANES);
            }
            heights[across] = bits.reduceLanes(OR);
        }
    }

    private void findRuns(long[] plane0, long[] plane1) {
        int step = Rows.step(face);
        LongVector none = LongVector.zero(SPECIES);
        for (int i = 0; i < stackCount; i++) {
            int row = Rows.index(stacks[i] >> 6, stacks[i] & 63);
            LongVector changes = none;
            LongVector changesNext = none;
            LongVector across = none;
            if (out.planeCount > 0) {
                LongVector a0 = load(plane0, row);
                LongVector a1 = load(plane1, row);
                LongVector b0 = load(plane0, row + step);
                LongVector b1 = load(plane1, row + step);
                changes = a0.lanewise(XOR, a0.add(a0)).or(a1.lanewise(XOR, a1.add(a1)));
                changesNext = b0.lanewise(XOR, b0.add(b0)).or(b1.lanewise(XOR, b1.add(b1)));
                across = a0.lanewise(XOR, b0).or(a1.lanewise(XOR, b1));
            }
            for (int p = 2; p < out.planeCount; p++) {
                LongVector a = load(out.planes[p].facing(face), row);
                LongVector b = load(out.planes[p].facing(face), row + step);
                changes = changes.or(a.lanewise(XOR, a.add(a)));
                changesNext = changesNext.or(b.lanewise(XOR, b.add(b)));
                across = across.or(a.lanewise(XOR, b));
            }
            LongVector here = load(faces, row);
            LongVector next = load(faces, row + step);
            LongVector joined = here.and(here.add(here)).lanewise(AND_NOT, changes);
            LongVector moved =
                    next.and(next.add(next)).lanewise(AND_NOT, changesNext).lanewise(XOR, joined);
            LongVector alike =
                    here.and(next).lanewise(AND_NOT, across.or(moved).or(moved.lanewise(LSHR, 1)));
            LongVector inner = joined.lanewise(LSHR, 1);
            LongVector carried = alike.and(inner).add(alike.lanewise(AND_NOT, joined));
            carried.and(alike).lanewise(AND_NOT, inner).intoArray(repeated, row);
            joined.intoArray(joins, row);
        }
    }

    /** Copies the rows of some stacks in which a quad begins to {@link #runs}, and counts them. */
    private int listRuns(int from, int to, long[] plane0, long[] plane1) {
        int step = Rows.step(face);
        int acrossShift = acrossShift();
        long facing = (long) face << Quad.FACE_SHIFT;
        long[] words = runs.words;
        int rows = 0;
        for (int i = from; i < to; i++) {
            int y = stacks[i] >> 6;
            int across = stacks[i] & 63;
            int row = Rows.index(y, across);
            LongVector common = LANE_Y.add(facing | (y << Quad.Y_SHIFT) | (across << acrossShift));
            LongVector joined = load(joins, row);
            LongVector taken = load(faces, row - step).and(load(repeated, row - step));
            LongVector ends =
                    load(faces, row).lanewise(AND_NOT, joined.lanewise(LSHR, 1).or(taken));
            LongVector once = load(repeated, row);
            LongVector twice = once.and(load(repeated, row + step));
            LongVector thrice = twice.and(load(repeated, row + 2 * step));
            LongVector odd = once.lanewise(XOR, twice).lanewise(XOR, thrice);
            long empty = ends.compare(EQ, 0).toLong();
            IntVector order = RunList.closing(empty);
            order.selectFrom(ends.reinterpretAsInts())
                    .reinterpretAsLongs()
                    .intoArray(words, RunList.ENDS + rows);
            order.selectFrom(joined.not().reinterpretAsInts())
                    .reinterpretAsLongs()
                    .intoArray(words, RunList.STARTS + rows);
            if (out.planeCount > 0) {
                LongVector idLow = load(plane0, row);
                LongVector idHigh = load(plane1, row);
                order.selectFrom(idLow.reinterpretAsInts())
                        .reinterpretAsLongs()
                        .intoArray(words, RunList.ID_LOW + rows);
                order.selectFrom(idHigh.reinterpretAsInts())
                        .reinterpretAsLongs()
                        .intoArray(words, RunList.ID_HIGH + rows);
            }
            order.selectFrom(odd.reinterpretAsInts())
                    .reinterpretAsLongs()
                    .intoArray(words, RunList.HEIGHT_LOW + rows);
            order.selectFrom(twice.reinterpretAsInts())
                    .reinterpretAsLongs()
                    .intoArray(words, RunList.HEIGHT_HIGH + rows);
            order.selectFrom(common.reinterpretAsInts())
                    .reinterpretAsLongs()
                    .intoArray(words, RunList.COMMON + rows);
            rows += LANES - Long.bitCount(empty);
        }
        return rows;
    }
}
