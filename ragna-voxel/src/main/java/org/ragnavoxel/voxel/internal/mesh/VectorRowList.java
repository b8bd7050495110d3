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
import static org.ragnavoxel.voxel.internal.storage.Bricks.EDGE;

import jdk.incubator.vector.IntVector;
import jdk.incubator.vector.LongVector;
import jdk.incubator.vector.VectorMask;

/** The steps of {@link RowList} with a row in each lane of a vector. */
final class VectorRowList extends RowList {
    private static final LongVector LANE_Y = LongVector.zero(SPECIES).addIndex(1 << Quad.Y_SHIFT);

    /** The heights at which a vector of rows begins. */
    private static final long FIRST_LANES = Long.divideUnsigned(-1, ALL_LANES);

    @Override
    int addUpright(Faces faces, long[] heights, int from, int to) {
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
            for (long left = heights[across] & FIRST_LANES; left != 0; left &= left - 1) {
                int y = Long.numberOfTrailingZeros(left);
                int row = Rows.index(y, across);
                LongVector open =
                        fromArray(SPECIES, cells, row + ahead)
                                .or(fromArray(SPECIES, cells, row + ahead + Rows.HIGH))
                                .lanewise(XOR, flip);
                LongVector low = fromArray(SPECIES, cells, row).and(open);
                LongVector high =
                        fromArray(SPECIES, cells, row + Rows.HIGH).and(highHasFaces).and(open);
                int empty = (int) low.or(high).compare(EQ, none).toLong();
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
    void findLevel(Faces faces, int minY, long candidates, long[] places) {
        long[] cells = faces.rows;
        int ahead = faces.ahead;
        long[] words = this.words;
        int first = Rows.index(minY, 0);

        LongVector highHasFaces = LongVector.broadcast(SPECIES, faces.highHasFaces);
        LongVector flip = LongVector.broadcast(SPECIES, faces.flip);
        LongVector none = LongVector.zero(SPECIES);
        for (int y = 0; y < EDGE; y += LANES) {
            LongVector found = none;
            for (int line = 0; line < Long.SIZE; line += EDGE) {
                if (((candidates >>> line) & 0xFF) == 0) {
                    continue;
                }
                LongVector place = LongVector.broadcast(SPECIES, 1L << line);
                for (int z = line; z < line + EDGE; z++) {
                    int row = first + y + z * Rows.ACROSS;
                    LongVector open =
                            fromArray(SPECIES, cells, row + ahead)
                                    .or(fromArray(SPECIES, cells, row + ahead + Rows.HIGH))
                                    .lanewise(XOR, flip);
                    LongVector low = fromArray(SPECIES, cells, row).and(open);
                    LongVector high =
                            fromArray(SPECIES, cells, row + Rows.HIGH).and(highHasFaces).and(open);
                    low.intoArray(words, LEVEL_LOW + z * EDGE + y);
                    high.intoArray(words, LEVEL_HIGH + z * EDGE + y);
                    found = found.or(place.blend(none, low.or(high).compare(EQ, none)));
                    place = place.add(place);
                }
            }
            found.intoArray(places, y);
        }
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
