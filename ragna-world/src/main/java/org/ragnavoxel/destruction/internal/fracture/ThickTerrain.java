package org.ragnavoxel.destruction.internal.fracture;

import static org.ragnavoxel.voxel.internal.storage.Bricks.EDGE;

import java.util.List;
import org.joml.Vector3dc;
import org.joml.Vector3i;
import org.ragnavoxel.physics.internal.PhysicsMaterials;
import org.ragnavoxel.voxel.Palette;
import org.ragnavoxel.voxel.internal.storage.Block;
import org.ragnavoxel.voxel.internal.storage.Box;
import org.ragnavoxel.voxel.internal.storage.Bricks;

/**
 * The terrain that is too thick to be the wall that a body goes through, such as the ground under a
 * post. It is all the places of a box that fits into the hard cells (a morphological opening).
 * Lengths are in samples, which are small cubes of cells that count as hard if any cell is.
 */
final class ThickTerrain {
    private static final double SAMPLE_METRES = 1.0 / 16;

    /** A body that cuts a corner of thick terrain still chips this much off it. */
    private static final double CHIP_METRES = 0.25;

    /** The edge of a sample, in cells. */
    private final int pitch;

    private final Box samples;
    private final int width;
    private final int depth;

    /** A bit for each sample, with X running fastest and then Z. */
    private final long[] bits;

    /**
     * Looks at the terrain's nodes within some blocks. All else counts as hard.
     *
     * @param boxMetres the size of the box
     * @param contact the cell that is hit
     */
    ThickTerrain(
            Box blocks,
            List<SearchNode> nodes,
            PhysicsMaterials materials,
            double cellMetres,
            Vector3dc boxMetres,
            Vector3dc contact) {
        pitch = Math.max(1, (int) (SAMPLE_METRES / cellMetres));
        double metres = pitch * cellMetres;
        var box =
                new Vector3i(
                        samplesOf(boxMetres.x() / metres),
                        samplesOf(boxMetres.y() / metres),
                        samplesOf(boxMetres.z() / metres));
        int chip = (int) (CHIP_METRES / metres);
        samples = blocks.scaled(Block.CELLS / pitch).grown(box.get(box.maxComponent()) + chip);
        width = samples.maxX() - samples.minX();
        depth = samples.maxZ() - samples.minZ();
        bits = new long[Math.ceilDiv(index(samples.minX(), samples.maxY(), samples.minZ()), 64)];
        nodes.stream().filter(node -> !node.anchor).forEach(node -> markOpen(node, materials));

        // The lowest corners of the boxes that hold an open sample, and then of those that do not.
        spread(box, -1);
        for (int i = 0; i < bits.length; i++) {
            bits[i] = ~bits[i];
        }
        spread(box, 1);

        int x = Math.floorDiv((int) contact.x(), pitch);
        int y = Math.floorDiv((int) contact.y(), pitch);
        int z = Math.floorDiv((int) contact.z(), pitch);
        if (samples.contains(x, y, z) && has(index(x, y, z))) {
            Box.cube(x, y, z, 1).grown(chip).intersect(samples).forEach(this::clear);
        }
    }

    /** Takes the thick cells out of a brick's mask. Several threads may do so at once. */
    void spare(SearchNode node, int brick, long[] mask) {
        int across = EDGE / pitch;
        for (int sample = 0; sample < across * across * across; sample++) {
            if (has(index(node, brick, sample))) {
                for (int layer = 0; layer < pitch; layer++) {
                    mask[firstLayer(sample) + layer] &= ~square(sample);
                }
            }
        }
    }

    /** A wall may reach into a further sample on each side. */
    private static int samplesOf(double length) {
        return length == 0 ? 1 : (int) Math.ceil(length) + 2;
    }

    private void markOpen(SearchNode node, PhysicsMaterials materials) {
        Block block = node.block();
        int across = EDGE / pitch;
        long[] hard = new long[EDGE];
        for (int brick = 0; brick < Block.BRICKS; brick++) {
            int id = block.brickId(brick);
            if (id != Bricks.MIXED && materials.is(id, PhysicsMaterials.HARD)) {
                continue;
            }
            materials.select(block, brick, PhysicsMaterials.HARD, hard);
            for (int sample = 0; sample < across * across * across; sample++) {
                long cells = 0;
                for (int layer = 0; layer < pitch && id != Palette.AIR; layer++) {
                    cells |= hard[firstLayer(sample) + layer];
                }
                if (cells == 0 || (cells & square(sample)) == 0) {
                    int index = index(node, brick, sample);
                    bits[index >> 6] |= 1L << index;
                }
            }
        }
    }

    /** Sets the bits of a box that runs from each set one, towards higher samples or lower ones. */
    private void spread(Vector3i box, int sign) {
        int[] strides = {1, width * depth, width};
        for (int axis = 0; axis < 3; axis++) {
            for (int done = 1; done < box.get(axis); done *= 2) {
                orShifted(sign * strides[axis] * Math.min(done, box.get(axis) - done));
            }
        }
    }

    private void orShifted(int by) {
        int words = Math.floorDiv(by, Long.SIZE);
        int rest = Math.floorMod(by, Long.SIZE);
        int first = Math.max(0, words + 1);
        int last = bits.length - 1 + Math.min(0, words);
        // Each word is read before it is written.
        for (int i = first; i <= last; i++) {
            int to = by > 0 ? first + last - i : i;
            bits[to] |= bits[to - words] << rest | bits[to - words - 1] >>> 1 >>> (63 - rest);
        }
    }

    private boolean has(int index) {
        return (bits[index >> 6] >>> index & 1) != 0;
    }

    private void clear(int x, int y, int z) {
        int index = index(x, y, z);
        bits[index >> 6] &= ~(1L << index);
    }

    // The samples of a brick are numbered in the order of the bits.

    private int index(SearchNode node, int brick, int sample) {
        int across = EDGE / pitch;
        return index(
                across * node.brickX(brick) + sample % across,
                across * node.brickY(brick) + sample / across / across,
                across * node.brickZ(brick) + sample / across % across);
    }

    private int firstLayer(int sample) {
        int across = EDGE / pitch;
        return pitch * (sample / across / across);
    }

    private long square(int sample) {
        int across = EDGE / pitch;
        int x = pitch * (sample % across);
        int z = pitch * (sample / across % across);
        return Bricks.rectangle(x, z, x + pitch, z + pitch);
    }

    private int index(int x, int y, int z) {
        return ((y - samples.minY()) * depth + z - samples.minZ()) * width + x - samples.minX();
    }
}
