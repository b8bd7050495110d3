package org.ragnavoxel.destruction.internal.fracture;

import static org.ragnavoxel.voxel.internal.storage.Bricks.EDGE;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.physics.internal.CellMasks;
import org.ragnavoxel.physics.internal.PhysicsMaterials;
import org.ragnavoxel.voxel.internal.storage.Block;

/** Says which hard cells part from the rest, and from each other. It destroys none. */
public record Cracks(List<CrackedBlock> blocks) {
    /**
     * Marks the label of a section, which is about to break further. A strike's labels have a
     * higher bit.
     */
    static final int SECTION = 1 << 26;

    static boolean isSection(int label) {
        return (label & -SECTION) == SECTION;
    }

    /**
     * Cells of one brick that go together.
     *
     * @param label above 0, and the same in all bricks of the shard
     */
    @SuppressWarnings("ArrayRecordComponent") // Never compared or hashed.
    public record Shard(int label, long[] mask) {
        /**
         * Adds cells to a brick's shards, which keep the mask. With two masks, a shard would part.
         */
        public static void add(int label, long[] mask, List<Shard> shards) {
            for (Shard shard : shards) {
                if (shard.label == label) {
                    for (int layer = 0; layer < EDGE; layer++) {
                        shard.mask[layer] |= mask[layer];
                    }
                    return;
                }
            }
            shards.add(new Shard(label, mask));
        }
    }

    /** A block, with the shards of each of its bricks that has any. */
    @SuppressWarnings("ArrayRecordComponent") // Never compared or hashed.
    public record CrackedBlock(int x, int y, int z, @Nullable List<Shard>[] bricks) {
        /** Returns one whose bricks have yet to be given their shards. */
        @SuppressWarnings({"unchecked", "rawtypes"})
        public static CrackedBlock empty(int x, int y, int z) {
            return new CrackedBlock(x, y, z, new List[Block.BRICKS]);
        }

        /** Cracks the node of this block. Returns the cells that each brick loses, or null. */
        long[][] apply(SearchNode node, PhysicsMaterials materials) {
            long[][] lost = new long[Block.BRICKS][];
            long[] hard = new long[EDGE];
            for (int brick = 0; brick < lost.length; brick++) {
                List<Shard> shards = bricks[brick];
                if (shards == null) {
                    continue;
                }
                materials.select(node.block(), brick, PhysicsMaterials.HARD, hard);
                lost[brick] = new long[EDGE];
                List<BrickPart> parts = new ArrayList<>(2);
                for (Shard shard : shards) {
                    long[] owned = new long[EDGE];
                    for (int layer = 0; layer < EDGE; layer++) {
                        owned[layer] = shard.mask[layer] & hard[layer];
                        hard[layer] &= ~owned[layer];
                        lost[brick][layer] |= owned[layer];
                    }
                    node.split(brick, owned, shard.label, parts);
                }
                if (!CellMasks.isEmpty(hard)) {
                    node.split(brick, hard, BrickPart.UNBROKEN, parts);
                }
                node.blast(brick, new long[EDGE], parts);
            }
            return lost;
        }
    }
}
