package org.ragnavoxel.voxel.internal.mesh;

import static jdk.incubator.vector.VectorOperators.LSHL;
import static jdk.incubator.vector.VectorOperators.LSHR;
import static jdk.incubator.vector.VectorOperators.XOR;
import static org.ragnavoxel.voxel.internal.mesh.Rows.ACROSS;
import static org.ragnavoxel.voxel.internal.mesh.VectorKernels.LANES;
import static org.ragnavoxel.voxel.internal.mesh.VectorKernels.SPECIES;
import static org.ragnavoxel.voxel.internal.mesh.VectorKernels.load;
import static org.ragnavoxel.voxel.internal.storage.Bricks.EDGE;
import static org.ragnavoxel.voxel.internal.storage.Bricks.MIXED;

import jdk.incubator.vector.LongVector;
import org.ragnavoxel.voxel.internal.storage.Block;

/** The steps of {@link Unpacker} with a brick's layers in the lanes of a vector. */
final class VectorUnpacker extends Unpacker {
    private static final long HIGH_HALF = 0xFFFFFFFF00000000L;
    private static final long ODD_QUARTERS = 0xFFFF0000FFFF0000L;
    private static final long ODD_BYTES = 0xFF00FF00FF00FF00L;

    @Override
    void select(Block block, int brick, int[] flags, int flag, int at) {
        if (block.brickId(brick) != MIXED || block.idCount(brick) > 4) {
            super.select(block, brick, flags, flag, at);
            return;
        }
        int last = block.idCount(brick) - 1;
        int id = block.firstListed(brick);
        int word = block.firstWord(brick);
        // With two ids there is one plane, which then chooses between two equal pairs.
        int highPlane = last >> 1;
        long in0 = -((flags[block.listedId(id)] >> flag) & 1);
        long in1 = -((flags[block.listedId(id + 1)] >> flag) & 1);
        long in2 = -((flags[block.listedId(id + 2 * highPlane)] >> flag) & 1);
        long in3 = -((flags[block.listedId(id + last)] >> flag) & 1);
        for (int y = 0; y < EDGE; y += LANES) {
            LongVector low = load(block.planes(), word + y);
            LongVector high = load(block.planes(), word + highPlane * EDGE + y);
            LongVector firstPair = low.and(in0 ^ in1).lanewise(XOR, in0);
            LongVector secondPair = low.and(in2 ^ in3).lanewise(XOR, in2);
            firstPair.bitwiseBlend(secondPair, high).intoArray(masks, at + y);
        }
    }

    @Override
    void addToRows(boolean alongZ, int near, int to, long[] rows, int at) {
        int from = alongZ ? near : near * EDGE;
        long cells = alongZ ? 0x0101010101010101L : 0xFF;
        // A column's bits lie 8 apart, and move together in three steps. A row's are in place.
        long gap = alongZ ? 7 : 0;
        for (int y = 0; y < EDGE; y += LANES) {
            LongVector v = load(masks, y).lanewise(LSHR, from).and(cells);
            v = v.or(v.lanewise(LSHR, gap));
            v = v.or(v.lanewise(LSHR, 2 * gap));
            v = v.or(v.lanewise(LSHR, 4 * gap));
            v.and(0xFF).lanewise(LSHL, to).or(load(rows, at + y)).intoArray(rows, at + y);
        }
    }

    @Override
    void swap(int from, int to) {
        for (int y = 0; y < EDGE; y += LANES) {
            LongVector v = load(masks, from + y);
            LongVector differing = v.lanewise(LSHR, 7).lanewise(XOR, v).and(0x00AA00AA00AA00AAL);
            v = v.lanewise(XOR, differing).lanewise(XOR, differing.lanewise(LSHL, 7));
            differing = v.lanewise(LSHR, 14).lanewise(XOR, v).and(0x0000CCCC0000CCCCL);
            v = v.lanewise(XOR, differing).lanewise(XOR, differing.lanewise(LSHL, 14));
            differing = v.lanewise(LSHR, 28).lanewise(XOR, v).and(0x00000000F0F0F0F0L);
            v = v.lanewise(XOR, differing).lanewise(XOR, differing.lanewise(LSHL, 28));
            v.intoArray(swapped, to + y);
        }
    }

    @Override
    void fillLine(long row, long[] rows, int at) {
        LongVector all = LongVector.broadcast(SPECIES, row);
        for (int across = 0; across < EDGE; across++) {
            for (int y = 0; y < EDGE; y += LANES) {
                all.intoArray(rows, at + across * ACROSS + y);
            }
        }
    }

    @Override
    void transposeLine(long[] from, int first, long keep, long add, long[] rows, int at) {
        for (int y = 0; y < EDGE; y += LANES) {
            transposeHalf(from, first + y, 0, keep, add, rows, at + y);
            transposeHalf(from, first + y, 32, keep, add, rows, at + y + 4 * ACROSS);
        }
    }

    /** Makes four rows across from the half of each word that starts at bit {@code shift}. */
    private static void transposeHalf(
            long[] from, int first, int shift, long keep, long add, long[] rows, int at) {
        int up = 32 - shift;
        LongVector a0 = load(from, first).lanewise(LSHR, shift);
        LongVector a1 = load(from, first + EDGE).lanewise(LSHR, shift);
        LongVector a2 = load(from, first + 2 * EDGE).lanewise(LSHR, shift);
        LongVector a3 = load(from, first + 3 * EDGE).lanewise(LSHR, shift);
        a0 = a0.bitwiseBlend(load(from, first + 4 * EDGE).lanewise(LSHL, up), HIGH_HALF);
        a1 = a1.bitwiseBlend(load(from, first + 5 * EDGE).lanewise(LSHL, up), HIGH_HALF);
        a2 = a2.bitwiseBlend(load(from, first + 6 * EDGE).lanewise(LSHL, up), HIGH_HALF);
        a3 = a3.bitwiseBlend(load(from, first + 7 * EDGE).lanewise(LSHL, up), HIGH_HALF);
        LongVector b0 = a0.bitwiseBlend(a2.lanewise(LSHL, 16), ODD_QUARTERS);
        LongVector b1 = a1.bitwiseBlend(a3.lanewise(LSHL, 16), ODD_QUARTERS);
        LongVector b2 = a0.lanewise(LSHR, 16).bitwiseBlend(a2, ODD_QUARTERS);
        LongVector b3 = a1.lanewise(LSHR, 16).bitwiseBlend(a3, ODD_QUARTERS);
        LongVector c0 = b0.bitwiseBlend(b1.lanewise(LSHL, 8), ODD_BYTES);
        LongVector c1 = b0.lanewise(LSHR, 8).bitwiseBlend(b1, ODD_BYTES);
        LongVector c2 = b2.bitwiseBlend(b3.lanewise(LSHL, 8), ODD_BYTES);
        LongVector c3 = b2.lanewise(LSHR, 8).bitwiseBlend(b3, ODD_BYTES);
        c0.and(keep).or(add).intoArray(rows, at);
        c1.and(keep).or(add).intoArray(rows, at + ACROSS);
        c2.and(keep).or(add).intoArray(rows, at + 2 * ACROSS);
        c3.and(keep).or(add).intoArray(rows, at + 3 * ACROSS);
    }
}
