package org.ragnavoxel.voxel.internal.mesh;

import static jdk.incubator.vector.LongVector.fromArray;
import static jdk.incubator.vector.VectorOperators.AND_NOT;
import static jdk.incubator.vector.VectorOperators.EQ;
import static jdk.incubator.vector.VectorOperators.LSHL;
import static jdk.incubator.vector.VectorOperators.LSHR;
import static jdk.incubator.vector.VectorOperators.ROL;
import static org.ragnavoxel.voxel.internal.mesh.BlockMask.NEXT_Y;
import static org.ragnavoxel.voxel.internal.mesh.BlockMask.NEXT_Z;
import static org.ragnavoxel.voxel.internal.mesh.RowList.isAny;
import static org.ragnavoxel.voxel.internal.mesh.Rows.CELLS;
import static org.ragnavoxel.voxel.internal.mesh.VectorKernels.ALL_LANES;
import static org.ragnavoxel.voxel.internal.mesh.VectorKernels.LANES;
import static org.ragnavoxel.voxel.internal.mesh.VectorKernels.SPECIES;
import static org.ragnavoxel.voxel.internal.storage.Bricks.EDGE;

import jdk.incubator.vector.LongVector;

/** The steps of {@link FaceFinder} with a brick's layers in the lanes of a vector. */
final class VectorFaceFinder extends FaceFinder {
    private static final LongVector FIRST_LANE = LongVector.zero(SPECIES).withLane(0, -1);
    private static final LongVector LAST_LANE = LongVector.zero(SPECIES).withLane(LANES - 1, -1);

    /** In each byte of a word, the bit of its own number. */
    private static final long DIAGONAL = 0x8040201008040201L;

    @Override
    long addBricks(BlockMask cells, int layer, long bricks) {
        long[] words = cells.words;
        int[] starts = cells.starts;
        long[] lines = this.lines;
        LongVector none = LongVector.zero(SPECIES);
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
                int to = Quad.POS_X * CELLS + (place & 7) * EDGE + y;
                own.lanewise(AND_NOT, posX).or(fromArray(SPECIES, lines, to)).intoArray(lines, to);
                to += CELLS;
                own.lanewise(AND_NOT, negX).or(fromArray(SPECIES, lines, to)).intoArray(lines, to);
                to = Quad.POS_Y * CELLS + (place & ~7) + y;
                own.lanewise(AND_NOT, posY).or(fromArray(SPECIES, lines, to)).intoArray(lines, to);
                to += CELLS;
                own.lanewise(AND_NOT, negY).or(fromArray(SPECIES, lines, to)).intoArray(lines, to);
                to += CELLS;
                own.lanewise(AND_NOT, posZ).or(fromArray(SPECIES, lines, to)).intoArray(lines, to);
                to += CELLS;
                own.lanewise(AND_NOT, negZ).or(fromArray(SPECIES, lines, to)).intoArray(lines, to);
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
    long takeLine(int at, boolean alongZ) {
        LongVector none = LongVector.zero(SPECIES);
        long empty = 0;
        for (int y = 0; y < EDGE; y += LANES) {
            LongVector faces = fromArray(SPECIES, lines, at + y);
            none.intoArray(lines, at + y);
            if (alongZ) {
                faces = faces.or(faces.lanewise(ROL, 32));
                faces = faces.or(faces.lanewise(ROL, 16));
                faces = faces.or(faces.lanewise(ROL, 8)).and(DIAGONAL);
            }
            empty |= faces.reinterpretAsBytes().compare(EQ, (byte) 0).toLong() << (y * EDGE);
        }
        return ~empty;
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
