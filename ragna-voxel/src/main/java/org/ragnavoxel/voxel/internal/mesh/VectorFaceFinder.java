package org.ragnavoxel.voxel.internal.mesh;

import static jdk.incubator.vector.LongVector.fromArray;
import static jdk.incubator.vector.VectorOperators.AND_NOT;
import static jdk.incubator.vector.VectorOperators.EQ;
import static jdk.incubator.vector.VectorOperators.LSHL;
import static jdk.incubator.vector.VectorOperators.LSHR;
import static jdk.incubator.vector.VectorOperators.NE;
import static jdk.incubator.vector.VectorOperators.ROL;
import static org.ragnavoxel.voxel.internal.mesh.BlockMask.NEXT_Y;
import static org.ragnavoxel.voxel.internal.mesh.BlockMask.NEXT_Z;
import static org.ragnavoxel.voxel.internal.mesh.RowList.isAny;
import static org.ragnavoxel.voxel.internal.mesh.VectorKernels.ALL_LANES;
import static org.ragnavoxel.voxel.internal.mesh.VectorKernels.LANES;
import static org.ragnavoxel.voxel.internal.mesh.VectorKernels.SPECIES;
import static org.ragnavoxel.voxel.internal.storage.Bricks.EDGE;

import jdk.incubator.vector.ByteVector;
import jdk.incubator.vector.LongVector;

/** The steps of {@link FaceFinder} with a brick's layers in the lanes of a vector. */
final class VectorFaceFinder extends FaceFinder {
    private static final LongVector FIRST_LANE = LongVector.zero(SPECIES).withLane(0, -1);
    private static final LongVector LAST_LANE = LongVector.zero(SPECIES).withLane(LANES - 1, -1);

    private static final LongVector BYTE_STARTS = LongVector.zero(SPECIES).addIndex(Byte.SIZE);

    /** In each byte of a word, the bit of its own number. */
    private static final long DIAGONAL = 0x8040201008040201L;

    @Override
    long addBricks(BlockMask cells, int layer, long bricks) {
        long[] words = cells.words;
        int[] starts = cells.starts;
        long[] lineRows = this.lineRows;
        LongVector none = LongVector.zero(SPECIES);
        ByteVector zeros = none.reinterpretAsBytes();
        long found = 0;
        for (long left = bricks; left != 0; left &= left - 1) {
            int place = Long.numberOfTrailingZeros(left);
            int index = BlockMask.index(layer, place);
            for (int y = 0; y < EDGE; y += LANES) {
                int at = starts[index] + y;
                int over = y + LANES == EDGE ? starts[index + NEXT_Y] : at + LANES;
                int under = y == 0 ? starts[index - NEXT_Y] + EDGE - 1 : at - 1;
                LongVector own = fromArray(SPECIES, words, at);
                LongVector posX = fromArray(SPECIES, words, starts[index + 1] + y);
                LongVector negX = fromArray(SPECIES, words, starts[index - 1] + y);
                LongVector posZ = fromArray(SPECIES, words, starts[index + NEXT_Z] + y);
                LongVector negZ = fromArray(SPECIES, words, starts[index - NEXT_Z] + y);
                LongVector posY =
                        fromArray(SPECIES, words, at + 1).bitwiseBlend(words[over], LAST_LANE);
                LongVector negY =
                        fromArray(SPECIES, words, at - 1).bitwiseBlend(words[under], FIRST_LANE);
                posX = own.lanewise(LSHR, 1).bitwiseBlend(posX.lanewise(LSHL, 7), LAST_COLUMN);
                negX = own.lanewise(LSHL, 1).bitwiseBlend(negX.lanewise(LSHR, 7), FIRST_COLUMN);
                posZ = own.lanewise(LSHR, EDGE).or(posZ.lanewise(LSHL, LAST_ROW_SHIFT));
                negZ = own.lanewise(LSHL, EDGE).or(negZ.lanewise(LSHR, LAST_ROW_SHIFT));
                // A byte is a row along X. For rows along Z, each byte takes the union of all
                // eight, and keeps the bit of its own number.
                LongVector east = own.lanewise(AND_NOT, posX);
                LongVector west = own.lanewise(AND_NOT, negX);
                east = east.or(east.lanewise(ROL, 32));
                east = east.or(east.lanewise(ROL, 16));
                east = east.or(east.lanewise(ROL, 8));
                west = west.or(west.lanewise(ROL, 32));
                west = west.or(west.lanewise(ROL, 16));
                west = west.or(west.lanewise(ROL, 8));
                lineRows[Quad.POS_X * EDGE + (place & 7)] |=
                        east.and(DIAGONAL).reinterpretAsBytes().compare(NE, zeros).toLong()
                                << (y * EDGE);
                lineRows[Quad.NEG_X * EDGE + (place & 7)] |=
                        west.and(DIAGONAL).reinterpretAsBytes().compare(NE, zeros).toLong()
                                << (y * EDGE);
                lineRows[Quad.POS_Y * EDGE + (place >> 3)] |=
                        own.lanewise(AND_NOT, posY).reinterpretAsBytes().compare(NE, zeros).toLong()
                                << (y * EDGE);
                lineRows[Quad.NEG_Y * EDGE + (place >> 3)] |=
                        own.lanewise(AND_NOT, negY).reinterpretAsBytes().compare(NE, zeros).toLong()
                                << (y * EDGE);
                lineRows[Quad.POS_Z * EDGE + (place >> 3)] |=
                        own.lanewise(AND_NOT, posZ).reinterpretAsBytes().compare(NE, zeros).toLong()
                                << (y * EDGE);
                lineRows[Quad.NEG_Z * EDGE + (place >> 3)] |=
                        own.lanewise(AND_NOT, negZ).reinterpretAsBytes().compare(NE, zeros).toLong()
                                << (y * EDGE);
                LongVector withFaces =
                        own.lanewise(
                                AND_NOT, posX.and(negX).and(posY).and(negY).and(posZ).and(negZ));
                withFaces.intoArray(shown, place * EDGE + y);
                found |= isAny(withFaces.compare(EQ, none).toLong() ^ ALL_LANES) << place;
            }
        }
        return found;
    }

    @Override
    void addToSlices(long bytes, long[] slices, int firstSlice, int firstRow) {
        for (int i = 0; i < EDGE; i += LANES) {
            LongVector.broadcast(SPECIES, bytes >>> (i * EDGE))
                    .lanewise(LSHR, BYTE_STARTS)
                    .and(0xFF)
                    .lanewise(LSHL, firstRow)
                    .or(fromArray(SPECIES, slices, firstSlice + i))
                    .intoArray(slices, firstSlice + i);
        }
    }

    @Override
    int valuesShown(int place, long[] planes, int word) {
        LongVector none = LongVector.zero(SPECIES);
        long noneSet = ALL_LANES;
        long noneClear = ALL_LANES;
        for (int y = 0; y < EDGE; y += LANES) {
            LongVector cells = fromArray(SPECIES, shown, place * EDGE + y);
            LongVector set = cells.and(fromArray(SPECIES, planes, word + y));
            noneSet &= set.compare(EQ, none).toLong();
            noneClear &= set.compare(EQ, cells).toLong();
        }
        return (int) (isAny(noneSet ^ ALL_LANES) + 2 * isAny(noneClear ^ ALL_LANES));
    }
}
