package org.ragnavoxel.voxel.internal.mesh;

import static jdk.incubator.vector.LongVector.fromArray;
import static jdk.incubator.vector.VectorOperators.AND_NOT;
import static jdk.incubator.vector.VectorOperators.EQ;
import static jdk.incubator.vector.VectorOperators.LSHR;
import static jdk.incubator.vector.VectorOperators.XOR;
import static org.ragnavoxel.voxel.internal.mesh.VectorKernels.ALL_LANES;
import static org.ragnavoxel.voxel.internal.mesh.VectorKernels.CLOSINGS;
import static org.ragnavoxel.voxel.internal.mesh.VectorKernels.HALVES;
import static org.ragnavoxel.voxel.internal.mesh.VectorKernels.LANES;
import static org.ragnavoxel.voxel.internal.mesh.VectorKernels.SPECIES;

import jdk.incubator.vector.IntVector;
import jdk.incubator.vector.LongVector;
import jdk.incubator.vector.VectorMask;

/** The steps of {@link RowList} with a row in each lane of a vector. */
final class VectorRowList extends RowList {
    private static final LongVector LANE_Y = LongVector.zero(SPECIES).addIndex(1 << Quad.Y_SHIFT);

    @Override
    int addUpright(Faces faces, long[] candidates, int from, int to) {
        long[] words = this.words;
        long[] cells = faces.rows;
        LongVector highHasFaces = LongVector.broadcast(SPECIES, faces.highHasFaces);
        int ahead = faces.ahead;
        LongVector flip = LongVector.broadcast(SPECIES, faces.flip);
        LongVector none = LongVector.zero(SPECIES);
        int across = from;
        int rows = count;
        long seen = 0;
        for (; across < to && rows < BATCH; across++) {
            long common = faces.common(0, across);
            for (long left = candidates[across]; left != 0; ) {
                int y = Long.numberOfTrailingZeros(left);
                long lanes = (left >>> y) & ALL_LANES;
                left ^= lanes << y;
                int row = Rows.index(y, across);
                LongVector open =
                        fromArray(SPECIES, cells, row + ahead)
                                .or(fromArray(SPECIES, cells, row + ahead + Rows.HIGH))
                                .lanewise(XOR, flip);
                LongVector low = fromArray(SPECIES, cells, row).and(open);
                LongVector high =
                        fromArray(SPECIES, cells, row + Rows.HIGH).and(highHasFaces).and(open);
                int empty = (int) (low.or(high).compare(EQ, none).toLong() | (lanes ^ ALL_LANES));
                IntVector order = IntVector.fromArray(HALVES, CLOSINGS, empty * 2 * LANES);
                order.selectFrom(low.reinterpretAsInts())
                        .reinterpretAsLongs()
                        .intoArray(words, LOW + rows);
                order.selectFrom(LANE_Y.add(common | (y << Quad.Y_SHIFT)).reinterpretAsInts())
                        .reinterpretAsLongs()
                        .intoArray(words, COMMON + rows);
                order.selectFrom(high.reinterpretAsInts())
                        .reinterpretAsLongs()
                        .intoArray(words, HIGH + rows);
                long any = empty ^ ALL_LANES;
                rows += Long.bitCount(any);
                seen |= any << y;
            }
        }
        count = rows;
        heightsSeen |= seen;
        return across;
    }

    @Override
    void findRepeats(long step, long slice) {
        long[] words = this.words;
        LongVector steps = LongVector.broadcast(SPECIES, step);
        LongVector slices = LongVector.broadcast(SPECIES, slice);
        LongVector none = LongVector.zero(SPECIES);
        for (int i = 0; i < count; i += LANES) {
            LongVector low = fromArray(SPECIES, words, LOW + i);
            LongVector high = fromArray(SPECIES, words, HIGH + i);
            LongVector common = fromArray(SPECIES, words, COMMON + i);
            LongVector nextLow = fromArray(SPECIES, words, LOW + i + 1);
            LongVector nextHigh = fromArray(SPECIES, words, HIGH + i + 1);
            LongVector nextCommon = fromArray(SPECIES, words, COMMON + i + 1);
            LongVector starts =
                    low.lanewise(XOR, low.add(low))
                            .or(high.lanewise(XOR, high.add(high)))
                            .or(fromArray(SPECIES, words, BREAKS_ALONG + i));
            LongVector moved =
                    nextLow.lanewise(XOR, nextLow.add(nextLow))
                            .or(nextHigh.lanewise(XOR, nextHigh.add(nextHigh)))
                            .or(fromArray(SPECIES, words, BREAKS_ALONG + i + 1))
                            .lanewise(XOR, starts);
            VectorMask<Long> adjacent =
                    common.add(steps)
                            .lanewise(XOR, nextCommon)
                            .or(common.lanewise(XOR, nextCommon).and(slices))
                            .compare(EQ, none);
            LongVector unlike =
                    low.lanewise(XOR, nextLow)
                            .or(high.lanewise(XOR, nextHigh))
                            .or(fromArray(SPECIES, words, BREAKS_ACROSS + i))
                            .or(moved)
                            .or(moved.lanewise(LSHR, 1));
            LongVector alike = none.blend(low.or(high).lanewise(AND_NOT, unlike), adjacent);
            LongVector inner = starts.not().lanewise(LSHR, 1);
            LongVector carried = alike.and(inner).add(alike.and(starts));
            starts.intoArray(words, STARTS + i);
            carried.and(alike).lanewise(AND_NOT, inner).intoArray(words, REPEATED + i);
        }
    }
}
