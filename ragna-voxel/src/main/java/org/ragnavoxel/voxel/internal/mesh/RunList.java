package org.ragnavoxel.voxel.internal.mesh;

import static jdk.incubator.vector.VectorOperators.AND_NOT;
import static jdk.incubator.vector.VectorOperators.EQ;
import static jdk.incubator.vector.VectorOperators.LSHL;
import static jdk.incubator.vector.VectorOperators.LSHR;
import static jdk.incubator.vector.VectorOperators.XOR;
import static org.ragnavoxel.voxel.internal.mesh.VectorKernels.LANES;
import static org.ragnavoxel.voxel.internal.mesh.VectorKernels.SPECIES;
import static org.ragnavoxel.voxel.internal.mesh.VectorKernels.load;

import jdk.incubator.vector.IntVector;
import jdk.incubator.vector.LongVector;
import jdk.incubator.vector.VectorMask;
import jdk.incubator.vector.VectorSpecies;

/**
 * A batch of rows whose runs become quads. Rows hold few runs, and unlike numbers of them, so a
 * loop for each row would mostly be mispredicted. Instead each round takes one run from every row
 * and closes up the rows that have more, which keeps all the lanes of a vector busy.
 *
 * <p>The steps of a round are written out, because the JIT boxes vectors that are passed to helpers
 * here.
 */
final class RunList {
    static final int CAPACITY = 512;

    private static final int COLUMN = CAPACITY + 3 * LANES;

    // Where the columns of words begin. A row has a word in each.

    /** The last face of each run that is still to become a quad. */
    static final int ENDS = 0;

    /** The first face of each run, and anything at all between runs. */
    static final int STARTS = COLUMN;

    // At a run's last face: the index of its id, and how many rows repeat it, up to 3.
    static final int ID_LOW = 2 * COLUMN;
    static final int ID_HIGH = 3 * COLUMN;
    static final int HEIGHT_LOW = 4 * COLUMN;
    static final int HEIGHT_HIGH = 5 * COLUMN;

    /** The bits that all the row's quads have in common. */
    static final int COMMON = 6 * COLUMN;

    /** From this many runs on, a row's single faces pay for a loop of their own. */
    private static final int CROWDED = 12;

    private static final VectorSpecies<Integer> HALVES = SPECIES.withLanes(int.class);
    private static final int[] CLOSINGS = closings();

    /** For each byte, room for 8 words that number its set bits. */
    private static final long[] SET_BITS = setBits();

    // A half of a word under one of these exponents is that double plus the half's own value.
    private static final long LOW_EXPONENT = Double.doubleToRawLongBits(0x1p52);
    private static final long HIGH_EXPONENT = Double.doubleToRawLongBits(0x1p84);
    private static final int FRACTION_BITS = 52;

    final long[] words = new long[7 * COLUMN];

    /** A bit for each quad of a round whose height is not yet all there. */
    private final long[] tall = new long[CAPACITY / Long.SIZE];

    private final long[] repeated;
    private final QuadList out;
    private int alongShift;
    private int acrossShift;
    private int step;

    /** {@code repeated} has, for each row, the last face of each run that the next row repeats. */
    RunList(long[] repeated, QuadList out) {
        this.repeated = repeated;
        this.out = out;
    }

    /** Returns the order that moves a vector's lanes down over those that have a bit in a mask. */
    static IntVector closing(long emptyLanes) {
        return IntVector.fromArray(HALVES, CLOSINGS, (int) emptyLanes * 2 * LANES);
    }

    private static int[] closings() {
        int[] orders = new int[(2 * LANES) << LANES];
        for (int empty = 0; empty < 1 << LANES; empty++) {
            int at = empty * 2 * LANES;
            for (int half = 0; half < 2 * LANES; half++) {
                if (((empty >> (half / 2)) & 1) == 0) {
                    orders[at++] = half;
                }
            }
        }
        return orders;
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

    void useFace(int face, int along, int across) {
        alongShift = along;
        acrossShift = across;
        step = Rows.step(face);
    }

    /** Makes the quads of the first so many rows, each of which has a run. */
    void addQuads(int rows) {
        for (int row = 0; row < rows; row++) {
            if (Long.bitCount(words[ENDS + row]) >= CROWDED) {
                addSingleFaces(row);
            }
        }
        for (int left = rows; left > 0; ) {
            out.makeRoom();
            int kept = addRound(left);
            raiseTall(left);
            out.count += left;
            left = kept;
        }
    }

    /** Takes the runs of one face out of a row, but for the first run. */
    private void addSingleFaces(int row) {
        long ends = words[ENDS + row];
        long higher = words[HEIGHT_LOW + row] | words[HEIGHT_HIGH + row];
        long single = ends & (ends - 1) & words[STARTS + row] & ~higher;
        words[ENDS + row] = ends ^ single;
        out.makeRoom();
        for (int index = 0; single != 0; index++) {
            long low = words[ID_LOW + row] ^ ((index & 1) - 1);
            long high = words[ID_HIGH + row] ^ ((index >> 1) - 1);
            long left = out.planeCount == 0 ? single : single & low & high;
            long common = words[COMMON + row] | out.firstIds[index];
            single ^= left;
            addFaces(left, common);
        }
    }

    /** Adds a quad of one face for each bit of a row, a byte of them at a time. */
    private void addFaces(long faces, long common) {
        long[] quads = out.quads;
        int count = out.count;
        LongVector along = LongVector.broadcast(SPECIES, alongShift);
        LongVector nextByte = LongVector.broadcast(SPECIES, (long) Byte.SIZE << alongShift);
        LongVector first = LongVector.broadcast(SPECIES, common);
        for (long left = faces; left != 0; left >>>= Byte.SIZE) {
            int bits = (int) left & 0xFF;
            int more = Integer.bitCount(bits);
            int at = bits * Byte.SIZE;
            load(SET_BITS, at).lanewise(LSHL, along).add(first).intoArray(quads, count);
            if (more > LANES) {
                load(SET_BITS, at + LANES)
                        .lanewise(LSHL, along)
                        .add(first)
                        .intoArray(quads, count + LANES);
            }
            count += more;
            first = first.add(nextByte);
        }
        out.count = count;
    }

    /** Writes one quad for each row, and returns how many rows have runs left. */
    private int addRound(int rows) {
        long[] words = this.words;
        long[] quads = out.quads;
        int count = out.count;
        int kept = 0;
        boolean manyIds = out.planeCount > 0;
        LongVector none = LongVector.zero(SPECIES);
        LongVector id0 = LongVector.broadcast(SPECIES, out.firstIds[0]);
        LongVector id1 = LongVector.broadcast(SPECIES, out.firstIds[1]);
        LongVector id2 = LongVector.broadcast(SPECIES, out.firstIds[2]);
        LongVector id3 = LongVector.broadcast(SPECIES, out.firstIds[3]);
        LongVector along = LongVector.broadcast(SPECIES, alongShift);
        none.intoArray(words, ENDS + rows);
        for (int row = 0; row < rows; row += LANES) {
            LongVector ends = load(words, ENDS + row);
            LongVector starts = load(words, STARTS + row);
            LongVector heightLow = load(words, HEIGHT_LOW + row);
            LongVector heightHigh = load(words, HEIGHT_HIGH + row);
            LongVector common = load(words, COMMON + row);
            LongVector below = ends.sub(1);
            LongVector others = ends.and(below);
            LongVector end = ends.lanewise(XOR, others);

            long empty = others.compare(EQ, none).toLong();
            IntVector order = closing(empty);
            order.selectFrom(others.reinterpretAsInts())
                    .reinterpretAsLongs()
                    .intoArray(words, ENDS + kept);
            order.selectFrom(starts.reinterpretAsInts())
                    .reinterpretAsLongs()
                    .intoArray(words, STARTS + kept);
            order.selectFrom(heightLow.reinterpretAsInts())
                    .reinterpretAsLongs()
                    .intoArray(words, HEIGHT_LOW + kept);
            order.selectFrom(heightHigh.reinterpretAsInts())
                    .reinterpretAsLongs()
                    .intoArray(words, HEIGHT_HIGH + kept);
            order.selectFrom(common.reinterpretAsInts())
                    .reinterpretAsLongs()
                    .intoArray(words, COMMON + kept);
            LongVector id = id0;
            if (manyIds) {
                LongVector idLow = load(words, ID_LOW + row);
                LongVector idHigh = load(words, ID_HIGH + row);
                order.selectFrom(idLow.reinterpretAsInts())
                        .reinterpretAsLongs()
                        .intoArray(words, ID_LOW + kept);
                order.selectFrom(idHigh.reinterpretAsInts())
                        .reinterpretAsLongs()
                        .intoArray(words, ID_HIGH + kept);
                VectorMask<Long> even = idLow.and(end).compare(EQ, none);
                VectorMask<Long> firstPair = idHigh.and(end).compare(EQ, none);
                id = id3.blend(id2, even).blend(id1.blend(id0, even), firstPair);
            }
            kept += LANES - Long.bitCount(empty);

            // AVX2 counts no leading zeros, so a word's highest bit is read from its exponent as
            // a double. With no two neighbouring bits set, the value is never rounded up.
            LongVector before = starts.and(ends.lanewise(XOR, below));
            before = before.lanewise(AND_NOT, before.lanewise(LSHR, 1));
            LongVector first =
                    before.lanewise(LSHR, 32)
                            .or(HIGH_EXPONENT)
                            .reinterpretAsDoubles()
                            .sub(0x1p84 + 0x1p52)
                            .add(before.and(0xFFFFFFFFL).or(LOW_EXPONENT).reinterpretAsDoubles())
                            .reinterpretAsLongs()
                            .lanewise(LSHR, FRACTION_BITS);
            LongVector last =
                    end.lanewise(LSHR, 32)
                            .or(HIGH_EXPONENT)
                            .reinterpretAsDoubles()
                            .sub(0x1p84 + 0x1p52)
                            .add(end.and(0xFFFFFFFFL).or(LOW_EXPONENT).reinterpretAsDoubles())
                            .reinterpretAsLongs()
                            .lanewise(LSHR, FRACTION_BITS);
            LongVector once = heightLow.and(end);
            LongVector twice = heightHigh.and(end);
            LongVector quad =
                    common.or(first.sub(Double.MAX_EXPONENT).lanewise(LSHL, along))
                            .or(last.sub(first).lanewise(LSHL, Quad.WIDTH_SHIFT))
                            .or(id)
                            .or(none.or(FaceMerger.ONE_HIGHER).blend(none, once.compare(EQ, none)))
                            .or(
                                    none.or(2 * FaceMerger.ONE_HIGHER)
                                            .blend(none, twice.compare(EQ, none)));
            quad.intoArray(quads, count + row);
            tall[row >> 6] |=
                    (once.and(twice).compare(EQ, none).toLong() ^ ((1 << LANES) - 1)) << row;
        }
        return kept;
    }

    /** Follows the round's quads that are four rows high for as long as their runs repeat. */
    private void raiseTall(int rows) {
        long[] quads = out.quads;
        for (int first = 0; first < rows; first += Long.SIZE) {
            for (long left = tall[first >> 6]; left != 0; left &= left - 1) {
                int at = out.count + first + Long.numberOfTrailingZeros(left);
                long quad = quads[at];
                int last = (((int) quad >> alongShift) & Quad.FIELD_MASK) + Quad.width(quad) - 1;
                int row = Rows.index(Quad.y(quad), ((int) quad >> acrossShift) & Quad.FIELD_MASK);
                for (row += 3 * step; ((repeated[row] >>> last) & 1) != 0; row += step) {
                    quad += FaceMerger.ONE_HIGHER;
                }
                quads[at] = quad;
            }
            tall[first >> 6] = 0;
        }
    }
}
