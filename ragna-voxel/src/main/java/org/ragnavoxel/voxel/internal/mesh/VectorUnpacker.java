package org.ragnavoxel.voxel.internal.mesh;

import static jdk.incubator.vector.LongVector.fromArray;
import static jdk.incubator.vector.VectorOperators.LSHL;
import static jdk.incubator.vector.VectorOperators.LSHR;
import static jdk.incubator.vector.VectorOperators.XOR;
import static org.ragnavoxel.voxel.internal.mesh.Rows.ACROSS;
import static org.ragnavoxel.voxel.internal.mesh.VectorKernels.LANES;
import static org.ragnavoxel.voxel.internal.mesh.VectorKernels.SPECIES;
import static org.ragnavoxel.voxel.internal.storage.Bricks.EDGE;

import jdk.incubator.vector.LongVector;
import org.ragnavoxel.voxel.internal.storage.Block;

/** The steps of {@link Unpacker} with a brick's layers in the lanes of a vector. */
final class VectorUnpacker extends Unpacker {
    private static final long HIGH_HALF = 0xFFFFFFFF00000000L;
    private static final long ODD_QUARTERS = 0xFFFF0000FFFF0000L;
    private static final long ODD_BYTES = 0xFF00FF00FF00FF00L;

    VectorUnpacker(SectionIds ids) {
        super(ids);
    }

    @Override
    boolean selectsCheaply() {
        return true;
    }

    @Override
    void select(Block block, int layer, long bricks, BlockMask cells, int offset) {
        int[] flags = ids.flags;
        long[] planes = block.planes();
        long crowded = 0;
        for (long left = bricks; left != 0; left &= left - 1) {
            int place = Long.numberOfTrailingZeros(left);
            int brick = layer * LINE + place;
            int last = block.idCount(brick) - 1;
            crowded |= ((3L - last) >>> 63) << place;
            int id = block.firstListed(brick);
            int word = block.firstWord(brick);
            // With two ids there is one plane, which then chooses between two equal pairs.
            int highPlane = (last >> 1) & 1;
            long flags0 = flags[block.listedId(id)];
            long flags1 = flags[block.listedId(id + 1)];
            long flags2 = flags[block.listedId(id + 2 * highPlane)];
            long flags3 = flags[block.listedId(id + last)];
            // Each part makes some layers of the masks for one flag.
            for (int part = 0; part < MASKS * EDGE; part += LANES) {
                int bit = part >> 3;
                if (((varied[bit] >>> place) & 1) == 0) {
                    continue;
                }
                int shift = maskFlags[bit];
                int y = part & 7;
                long in0 = -((flags0 >> shift) & 1);
                long in1 = -((flags1 >> shift) & 1);
                long in2 = -((flags2 >> shift) & 1);
                long in3 = -((flags3 >> shift) & 1);
                LongVector low = fromArray(SPECIES, planes, word + y);
                LongVector high = fromArray(SPECIES, planes, word + highPlane * EDGE + y);
                LongVector firstPair = low.and(in0 ^ in1).lanewise(XOR, in0);
                LongVector secondPair = low.and(in2 ^ in3).lanewise(XOR, in2);
                LongVector v = firstPair.bitwiseBlend(secondPair, high);
                if (bit == OF_CELLS) {
                    v.intoArray(
                            cells.words, cells.starts[BlockMask.index(layer, place) + offset] + y);
                    continue;
                }
                v.intoArray(masks, bit * LAYER + place * EDGE + y);
                LongVector differing = v.lanewise(LSHR, 7).lanewise(XOR, v).and(SWAPPED_ONES);
                v = v.lanewise(XOR, differing).lanewise(XOR, differing.lanewise(LSHL, 7));
                differing = v.lanewise(LSHR, 14).lanewise(XOR, v).and(SWAPPED_TWOS);
                v = v.lanewise(XOR, differing).lanewise(XOR, differing.lanewise(LSHL, 14));
                differing = v.lanewise(LSHR, 28).lanewise(XOR, v).and(SWAPPED_FOURS);
                v = v.lanewise(XOR, differing).lanewise(XOR, differing.lanewise(LSHL, 28));
                v.intoArray(masks, bit * LAYER + SWAPPED + (place & 7) * LINE + (place & ~7) + y);
            }
        }
        // Bricks of more than four ids came out wrong above.
        super.select(block, layer, crowded, cells, offset);
    }

    @Override
    void toRows(int from, long mixed, long full, int lines, long[] rows, int at) {
        for (int left = lines; left != 0; left &= left - 1) {
            int line = Integer.numberOfTrailingZeros(left);
            long kept = wholeBytes(mixed >>> (line * EDGE));
            long added = wholeBytes(full >>> (line * EDGE));
            LongVector keep = LongVector.broadcast(SPECIES, kept);
            LongVector add = LongVector.broadcast(SPECIES, added);
            // Each part makes four rows across, from one half of the words of some layers.
            for (int part = 0; part < 2 * EDGE / LANES; part++) {
                int y = (part >> 1) * LANES;
                int row = at + (line * EDGE + 4 * (part & 1)) * ACROSS + y;
                LongVector c0 = add;
                LongVector c1 = add;
                LongVector c2 = add;
                LongVector c3 = add;
                if (kept != 0) {
                    int first = from + line * LINE + y;
                    int down = 32 * (part & 1);
                    int up = 32 - down;
                    LongVector a0 = fromArray(SPECIES, masks, first).lanewise(LSHR, down);
                    LongVector a1 = fromArray(SPECIES, masks, first + EDGE).lanewise(LSHR, down);
                    LongVector a2 =
                            fromArray(SPECIES, masks, first + 2 * EDGE).lanewise(LSHR, down);
                    LongVector a3 =
                            fromArray(SPECIES, masks, first + 3 * EDGE).lanewise(LSHR, down);
                    LongVector a4 = fromArray(SPECIES, masks, first + 4 * EDGE).lanewise(LSHL, up);
                    LongVector a5 = fromArray(SPECIES, masks, first + 5 * EDGE).lanewise(LSHL, up);
                    LongVector a6 = fromArray(SPECIES, masks, first + 6 * EDGE).lanewise(LSHL, up);
                    LongVector a7 = fromArray(SPECIES, masks, first + 7 * EDGE).lanewise(LSHL, up);
                    a0 = a0.bitwiseBlend(a4, HIGH_HALF);
                    a1 = a1.bitwiseBlend(a5, HIGH_HALF);
                    a2 = a2.bitwiseBlend(a6, HIGH_HALF);
                    a3 = a3.bitwiseBlend(a7, HIGH_HALF);
                    LongVector b0 = a0.bitwiseBlend(a2.lanewise(LSHL, 16), ODD_QUARTERS);
                    LongVector b1 = a1.bitwiseBlend(a3.lanewise(LSHL, 16), ODD_QUARTERS);
                    LongVector b2 = a0.lanewise(LSHR, 16).bitwiseBlend(a2, ODD_QUARTERS);
                    LongVector b3 = a1.lanewise(LSHR, 16).bitwiseBlend(a3, ODD_QUARTERS);
                    c0 = b0.bitwiseBlend(b1.lanewise(LSHL, 8), ODD_BYTES).and(keep).or(add);
                    c1 = b0.lanewise(LSHR, 8).bitwiseBlend(b1, ODD_BYTES).and(keep).or(add);
                    c2 = b2.bitwiseBlend(b3.lanewise(LSHL, 8), ODD_BYTES).and(keep).or(add);
                    c3 = b2.lanewise(LSHR, 8).bitwiseBlend(b3, ODD_BYTES).and(keep).or(add);
                }
                c0.intoArray(rows, row);
                c1.intoArray(rows, row + ACROSS);
                c2.intoArray(rows, row + 2 * ACROSS);
                c3.intoArray(rows, row + 3 * ACROSS);
            }
        }
    }
}
