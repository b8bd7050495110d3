package org.ragnavoxel.voxel.internal.mesh;

import static jdk.incubator.vector.VectorOperators.AND_NOT;
import static jdk.incubator.vector.VectorOperators.LEADING_ZEROS_COUNT;
import static jdk.incubator.vector.VectorOperators.LSHL;
import static jdk.incubator.vector.VectorOperators.LSHR;
import static jdk.incubator.vector.VectorOperators.NE;
import static jdk.incubator.vector.VectorOperators.XOR;
import static org.ragnavoxel.voxel.internal.mesh.Rows.CELLS;
import static org.ragnavoxel.voxel.internal.mesh.VectorKernels.LANES;
import static org.ragnavoxel.voxel.internal.mesh.VectorKernels.SPECIES;
import static org.ragnavoxel.voxel.internal.mesh.VectorKernels.load;

import jdk.incubator.vector.LongVector;
import jdk.incubator.vector.VectorMask;

/**
 * Makes the quads of {@link FaceMerger} with a <em>stack</em> of rows, one above the other, in the
 * lanes of a vector. One pass lists the stacks that have faces, the next finds which runs go on
 * into the next row, and the last makes a quad in every lane at once.
 *
 * <p>The passes are long methods because a vector that crosses a call may be boxed.
 */
final class VectorMerger extends FaceMerger {
    private static final LongVector LANE_Y = LongVector.zero(SPECIES).addIndex(1 << Quad.Y_SHIFT);

    /** How many stacks can give no more than a slice of quads. */
    private static final int BATCH = CELLS / LANES;

    private final long[] faces = new long[Rows.LENGTH];

    /** The faces that join the one before them in their row. Stale where a row has no face. */
    private final long[] joins = new long[Rows.LENGTH];

    /** The last face of each run that the next row repeats. Stale likewise. */
    private final long[] repeated = new long[Rows.LENGTH];

    /** The Y of each listed stack times 64, plus its place across. */
    private final int[] stacks = new int[CELLS * CELLS / LANES + 1];

    private int stackCount;

    VectorMerger(QuadList out) {
        super(out);
    }

    @Override
    int mergeSlices(int from, int to) {
        boolean level = Rows.isLevel(face);
        if (level && to - from == 1) {
            return super.mergeSlices(from, to);
        }
        long heights = level ? findFaces(0, CELLS) : findFaces(from, to);
        long[] plane0 = out.plane(0, face, own);
        long[] plane1 = out.plane(1, face, own);
        findRuns(plane0, plane1);
        for (int first = 0; first < stackCount; first += BATCH) {
            out.makeRoom();
            addQuads(first, Math.min(stackCount, first + BATCH), plane0, plane1);
        }
        return Long.numberOfTrailingZeros(heights);
    }

    /** Lists the stacks with a face, and returns a bit for each Y that has one. */
    private long findFaces(int fromAcross, int toAcross) {
        int count = 0;
        long heights = 0;
        for (int across = fromAcross; across < toAcross; across++) {
            faces[Rows.index(minY - 1, across)] = 0;
            faces[Rows.index(maxY, across)] = 0;
            for (int y = minY; y < maxY; y += LANES) {
                int row = Rows.index(y, across);
                LongVector found =
                        load(hiding, row + ahead).lanewise(XOR, flip).and(load(own, row));
                found.intoArray(faces, row);
                long lanes = found.compare(NE, 0).toLong();
                stacks[count] = y * CELLS + across;
                count += (int) (-lanes >>> 63);
                heights |= lanes << y;
            }
        }
        stackCount = count;
        return heights;
    }

    private void findRuns(long[] plane0, long[] plane1) {
        int step = Rows.step(face);
        for (int i = 0; i < stackCount; i++) {
            int row = Rows.index(stacks[i] >> 6, stacks[i] & 63);
            LongVector a0 = load(plane0, row);
            LongVector a1 = load(plane1, row);
            LongVector b0 = load(plane0, row + step);
            LongVector b1 = load(plane1, row + step);
            LongVector changes = a0.lanewise(XOR, a0.add(a0)).or(a1.lanewise(XOR, a1.add(a1)));
            LongVector changesNext = b0.lanewise(XOR, b0.add(b0)).or(b1.lanewise(XOR, b1.add(b1)));
            LongVector across = a0.lanewise(XOR, b0).or(a1.lanewise(XOR, b1));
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

    private void addQuads(int from, int to, long[] plane0, long[] plane1) {
        int step = Rows.step(face);
        int alongShift = alongShift();
        int acrossShift = acrossShift();
        long common = ((long) face << Quad.FACE_SHIFT) | ((CELLS - 1L) << alongShift);
        long[] quads = out.quads;
        int count = out.count;
        LongVector id0 = LongVector.broadcast(SPECIES, out.firstIds[0]);
        LongVector id1 = LongVector.broadcast(SPECIES, out.firstIds[1]);
        LongVector id2 = LongVector.broadcast(SPECIES, out.firstIds[2]);
        LongVector id3 = LongVector.broadcast(SPECIES, out.firstIds[3]);
        for (int i = from; i < to; i++) {
            int y = stacks[i] >> 6;
            int across = stacks[i] & 63;
            int row = Rows.index(y, across);
            LongVector inRow = LANE_Y.add(common | (y << Quad.Y_SHIFT) | (across << acrossShift));
            LongVector joined = load(joins, row);
            LongVector starts = joined.not();
            LongVector taken = load(faces, row - step).and(load(repeated, row - step));
            LongVector ends =
                    load(faces, row).lanewise(AND_NOT, joined.lanewise(LSHR, 1).or(taken));
            LongVector bit0 = load(plane0, row);
            LongVector bit1 = load(plane1, row);
            // The ends of the runs whose quads are at least so many rows high.
            LongVector two = load(repeated, row);
            LongVector three = two.and(load(repeated, row + step));
            LongVector four = three.and(load(repeated, row + 2 * step));
            LongVector five = four.and(load(repeated, row + 3 * step));
            LongVector twoOrFour = two.lanewise(XOR, three).lanewise(XOR, four);
            VectorMask<Long> busy = ends.compare(NE, 0);
            do {
                LongVector end = ends.and(ends.neg());
                ends = ends.lanewise(XOR, end);
                LongVector above = end.lanewise(LEADING_ZEROS_COUNT);
                LongVector more = starts.lanewise(LSHL, above).lanewise(LEADING_ZEROS_COUNT);
                VectorMask<Long> odd = bit0.and(end).compare(NE, 0);
                VectorMask<Long> high = bit1.and(end).compare(NE, 0);
                LongVector quad =
                        inRow.sub(above.add(more).lanewise(LSHL, alongShift))
                                .or(more.lanewise(LSHL, Quad.WIDTH_SHIFT))
                                .or(id0.blend(id1, odd).blend(id2.blend(id3, odd), high))
                                .add(ONE_HIGHER, twoOrFour.and(end).compare(NE, 0))
                                .add(2 * ONE_HIGHER, three.and(end).compare(NE, 0));
                LongVector tall = five.and(end);
                for (int at = row + 4 * step; tall.compare(NE, 0).anyTrue(); at += step) {
                    quad = quad.add(ONE_HIGHER, tall.compare(NE, 0));
                    tall = tall.and(load(repeated, at));
                }
                quad.compress(busy).intoArray(quads, count);
                count += busy.trueCount();
                busy = ends.compare(NE, 0);
            } while (busy.anyTrue());
        }
        out.count = count;
    }
}
