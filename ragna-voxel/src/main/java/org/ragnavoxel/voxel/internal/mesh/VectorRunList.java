package org.ragnavoxel.voxel.internal.mesh;

import static jdk.incubator.vector.LongVector.fromArray;
import static jdk.incubator.vector.VectorOperators.AND_NOT;
import static jdk.incubator.vector.VectorOperators.EQ;
import static jdk.incubator.vector.VectorOperators.LEADING_ZEROS_COUNT;
import static jdk.incubator.vector.VectorOperators.LSHL;
import static jdk.incubator.vector.VectorOperators.LSHR;
import static jdk.incubator.vector.VectorOperators.XOR;
import static org.ragnavoxel.voxel.internal.mesh.RowList.COMMON;
import static org.ragnavoxel.voxel.internal.mesh.RowList.HIGH;
import static org.ragnavoxel.voxel.internal.mesh.RowList.LOW;
import static org.ragnavoxel.voxel.internal.mesh.RowList.REPEATED;
import static org.ragnavoxel.voxel.internal.mesh.RowList.STARTS;
import static org.ragnavoxel.voxel.internal.mesh.VectorKernels.ALL_LANES;
import static org.ragnavoxel.voxel.internal.mesh.VectorKernels.CLOSINGS;
import static org.ragnavoxel.voxel.internal.mesh.VectorKernels.HALVES;
import static org.ragnavoxel.voxel.internal.mesh.VectorKernels.LANES;
import static org.ragnavoxel.voxel.internal.mesh.VectorKernels.SPECIES;

import jdk.incubator.vector.IntVector;
import jdk.incubator.vector.LongVector;

/** The steps of {@link RunList} with a row in each lane of a vector. */
final class VectorRunList extends RunList {
    /** For each byte, room for 8 words that number its set bits. */
    private static final long[] SET_BITS = setBits();

    // A half of a word under one of these exponents is that double plus the half's own value.
    private static final long LOW_EXPONENT = Double.doubleToRawLongBits(0x1p52);
    private static final long HIGH_EXPONENT = Double.doubleToRawLongBits(0x1p84);
    private static final int FRACTION_BITS = 52;

    VectorRunList(QuadList out) {
        super(out);
    }

    private static long[] setBits() {
        long[] places = new long[Byte.SIZE << Byte.SIZE];
        for (int bits = 0; bits < 1 << Byte.SIZE; bits++) {
            int at = bits * Byte.SIZE;
            for (int left = bits; left != 0; left &= left - 1) {
                places[at++] = Integer.numberOfTrailingZeros(left);
            }
        }
        return places;
    }

    @Override
    int addFirstRound(RowList batch) {
        return addRound(batch.words, batch.count, true);
    }

    @Override
    int addRound(int rows) {
        return addRound(words, rows, false);
    }

    /** The first round reads a {@link RowList}'s words, which saves copying them. */
    private int addRound(long[] from, int rows, boolean firstRound) {
        long[] words = this.words;
        long[] quads = out.quads;
        int count = out.count;
        int kept = 0;
        boolean manyIds = out.idOfCode[1] != out.idOfCode[2];
        LongVector none = LongVector.zero(SPECIES);
        LongVector id1 = LongVector.broadcast(SPECIES, out.idOfCode[1]);
        LongVector id2 = LongVector.broadcast(SPECIES, out.idOfCode[2]);
        LongVector id3 = LongVector.broadcast(SPECIES, out.idOfCode[3]);
        LongVector oneHigher = LongVector.broadcast(SPECIES, ONE_HIGHER);
        LongVector twoHigher = LongVector.broadcast(SPECIES, 2 * ONE_HIGHER);
        LongVector along = LongVector.broadcast(SPECIES, alongShift);
        none.intoArray(from, LOW + rows);
        none.intoArray(from, HIGH + rows);
        for (int row = 0; row < rows; row += LANES) {
            LongVector low = fromArray(SPECIES, from, LOW + row);
            LongVector high = fromArray(SPECIES, from, HIGH + row);
            LongVector starts = fromArray(SPECIES, from, STARTS + row);
            LongVector common = fromArray(SPECIES, from, COMMON + row);
            LongVector ends = low.or(high);
            LongVector repeatsLow;
            LongVector repeatsHigh;
            if (firstRound) {
                LongVector once = fromArray(SPECIES, from, REPEATED + row);
                LongVector twice = once.and(fromArray(SPECIES, from, REPEATED + row + 1));
                LongVector thrice = twice.and(fromArray(SPECIES, from, REPEATED + row + 2));
                LongVector more = thrice.and(fromArray(SPECIES, from, REPEATED + row + 3));
                LongVector taken = fromArray(SPECIES, from, REPEATED + row - 1);
                ends =
                        ends.and(starts.lanewise(LSHR, 1).or(Long.MIN_VALUE))
                                .lanewise(AND_NOT, taken.or(more));
                repeatsLow = once.lanewise(XOR, twice).lanewise(XOR, thrice);
                repeatsHigh = twice;
                tall[row >> 6] |= (more.and(taken).compare(EQ, more).toLong() ^ ALL_LANES) << row;
            } else {
                repeatsLow = fromArray(SPECIES, from, REPEATS_LOW + row);
                repeatsHigh = fromArray(SPECIES, from, REPEATS_HIGH + row);
            }
            LongVector below = ends.sub(1);
            LongVector others = ends.and(below);
            LongVector end = ends.lanewise(XOR, others);

            int empty = (int) others.compare(EQ, none).toLong();
            IntVector order = IntVector.fromArray(HALVES, CLOSINGS, empty * 2 * LANES);
            order.selectFrom(low.and(others).reinterpretAsInts())
                    .reinterpretAsLongs()
                    .intoArray(words, LOW + kept);
            order.selectFrom(repeatsLow.reinterpretAsInts())
                    .reinterpretAsLongs()
                    .intoArray(words, REPEATS_LOW + kept);
            order.selectFrom(repeatsHigh.reinterpretAsInts())
                    .reinterpretAsLongs()
                    .intoArray(words, REPEATS_HIGH + kept);
            order.selectFrom(starts.reinterpretAsInts())
                    .reinterpretAsLongs()
                    .intoArray(words, STARTS + kept);
            order.selectFrom(common.reinterpretAsInts())
                    .reinterpretAsLongs()
                    .intoArray(words, COMMON + kept);
            order.selectFrom(high.and(others).reinterpretAsInts())
                    .reinterpretAsLongs()
                    .intoArray(words, HIGH + kept);
            kept += LANES - Integer.bitCount(empty);
            LongVector id = id1;
            if (manyIds) {
                id =
                        id3.blend(id2, low.and(end).compare(EQ, none))
                                .blend(id1, high.and(end).compare(EQ, none));
            }

            LongVector before = starts.and(ends.lanewise(XOR, below));
            LongVector first;
            LongVector wider;
            if (LANES == Byte.SIZE) {
                LongVector zeros = before.lanewise(LEADING_ZEROS_COUNT);
                first = zeros.lanewise(XOR, Long.SIZE - 1);
                wider = zeros.sub(end.lanewise(LEADING_ZEROS_COUNT));
            } else {
                // AVX2 counts no leading zeros, so a word's highest bit is read from its exponent
                // as a double. With no two neighbouring bits set, the value is never rounded up.
                before = before.lanewise(XOR, before.and(before.lanewise(LSHR, 1)));
                LongVector firstExponent =
                        before.lanewise(LSHR, 32)
                                .or(HIGH_EXPONENT)
                                .reinterpretAsDoubles()
                                .sub(0x1p84 + 0x1p52)
                                .add(
                                        before.and(0xFFFFFFFFL)
                                                .or(LOW_EXPONENT)
                                                .reinterpretAsDoubles())
                                .reinterpretAsLongs()
                                .lanewise(LSHR, FRACTION_BITS);
                LongVector lastExponent =
                        end.lanewise(LSHR, 32)
                                .or(HIGH_EXPONENT)
                                .reinterpretAsDoubles()
                                .sub(0x1p84 + 0x1p52)
                                .add(end.and(0xFFFFFFFFL).or(LOW_EXPONENT).reinterpretAsDoubles())
                                .reinterpretAsLongs()
                                .lanewise(LSHR, FRACTION_BITS);
                first = firstExponent.sub(Double.MAX_EXPONENT);
                wider = lastExponent.sub(firstExponent);
            }
            LongVector quad =
                    common.or(first.lanewise(LSHL, along))
                            .or(wider.lanewise(LSHL, Quad.WIDTH_SHIFT))
                            .or(id)
                            .or(oneHigher.blend(none, repeatsLow.and(end).compare(EQ, none)))
                            .or(twoHigher.blend(none, repeatsHigh.and(end).compare(EQ, none)));
            if (firstRound) {
                // All the runs of some rows belong to quads from the rows before.
                int idle = (int) ends.compare(EQ, none).toLong();
                IntVector.fromArray(HALVES, CLOSINGS, idle * 2 * LANES)
                        .selectFrom(quad.reinterpretAsInts())
                        .reinterpretAsLongs()
                        .intoArray(quads, count);
                count += LANES - Integer.bitCount(idle);
            } else {
                quad.intoArray(quads, count + row);
            }
        }
        out.count = firstRound ? count : count + rows;
        return kept;
    }

    @Override
    void addSingleFaces(int listed) {
        long[] quads = out.quads;
        int count = out.count;
        LongVector along = LongVector.broadcast(SPECIES, alongShift);
        LongVector oneByte = LongVector.broadcast(SPECIES, (long) Byte.SIZE << alongShift);
        for (int i = 0; i < listed; i += 2) {
            LongVector first = LongVector.broadcast(SPECIES, singles[i + 1]);
            for (long left = singles[i]; left != 0; left >>>= 2 * Byte.SIZE) {
                LongVector second = first.add(oneByte);
                int firstBits = (int) left & 0xFF;
                int secondBits = (int) (left >>> Byte.SIZE) & 0xFF;
                fromArray(SPECIES, SET_BITS, firstBits * Byte.SIZE)
                        .lanewise(LSHL, along)
                        .add(first)
                        .intoArray(quads, count);
                if (LANES < Byte.SIZE && Integer.bitCount(firstBits) > LANES) {
                    fromArray(SPECIES, SET_BITS, firstBits * Byte.SIZE + LANES)
                            .lanewise(LSHL, along)
                            .add(first)
                            .intoArray(quads, count + LANES);
                }
                count += Integer.bitCount(firstBits);
                fromArray(SPECIES, SET_BITS, secondBits * Byte.SIZE)
                        .lanewise(LSHL, along)
                        .add(second)
                        .intoArray(quads, count);
                if (LANES < Byte.SIZE && Integer.bitCount(secondBits) > LANES) {
                    fromArray(SPECIES, SET_BITS, secondBits * Byte.SIZE + LANES)
                            .lanewise(LSHL, along)
                            .add(second)
                            .intoArray(quads, count + LANES);
                }
                count += Integer.bitCount(secondBits);
                first = second.add(oneByte);
            }
        }
        out.count = count;
    }
}
