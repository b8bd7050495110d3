package org.ragnavoxel.destruction.internal.recipe;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import org.joml.Vector3i;
import org.junit.jupiter.api.Test;
import org.ragnavoxel.voxel.Region;
import org.ragnavoxel.voxel.internal.storage.Block;
import org.ragnavoxel.voxel.internal.storage.Box;

class LabelCoderTest {
    private static final int LABELS = 5;

    /** A coder uses its memory again, so nothing of one block may show in the next. */
    @Test
    void blocksComeBackWholeFromBytesThatNeverChange() {
        var random = new SplittableRandom(1);
        int hash = 0;
        for (int extent : new int[] {8, 24, 64}) {
            Region region = Region.cube(0, 0, 0, 0, extent);
            LabelCoder writer = LabelCoder.writer(LABELS, region);
            List<BlockLabels> blocks = new ArrayList<>();
            for (int balls : new int[] {12, 1, 0, 3}) {
                blocks.add(ballsInARoom(extent, balls, random));
                writer.code(blocks.getLast());
            }
            byte[] bytes = writer.toArray();
            hash = 31 * hash + Arrays.hashCode(bytes);
            LabelCoder reader = LabelCoder.reader(LABELS, region, bytes);
            for (BlockLabels block : blocks) {
                var read = new BlockLabels();
                System.arraycopy(block.labelled, 0, read.labelled, 0, read.labelled.length);
                reader.code(read);
                Box.cube(0, 0, 0, extent)
                        .forEach(
                                (x, y, z) ->
                                        assertEquals(
                                                block.labelOf(x, y, z, 1),
                                                read.labelOf(x, y, z, 1)));
            }
        }
        assertEquals(1_082_505_029, hash);
    }

    /** Gives a label to all cells but those of one corner, and others to those of some balls. */
    private static BlockLabels ballsInARoom(int extent, int balls, SplittableRandom random) {
        var block = new BlockLabels();
        Box all = Box.cube(0, 0, 0, extent);
        int corner = random.nextInt(extent);
        all.forEach(
                (x, y, z) ->
                        block.labelled[8 * Block.brickIndex(x >> 3, y >> 3, z >> 3) + (y & 7)] |=
                                x + y + z < corner ? 0 : 1L << (8 * (z & 7) + (x & 7)));
        var centres = new Vector3i[balls];
        Arrays.setAll(
                centres,
                _ ->
                        new Vector3i(
                                random.nextInt(extent),
                                random.nextInt(extent),
                                random.nextInt(extent)));
        long radius = 2L + extent / 6;
        all.forEach(
                (x, y, z) -> {
                    int label = 0;
                    for (int i = 0; i < balls; i++) {
                        if (centres[i].distanceSquared(x, y, z) < radius * radius) {
                            label = 1 + i % (LABELS - 1);
                        }
                    }
                    if (block.hasAny(x, y, z, 1)) {
                        block.set(x, y, z, 1, label);
                    }
                });
        return block;
    }
}
