package org.ragnavoxel.storage.internal.codec;

import static org.ragnavoxel.storage.internal.codec.FormatException.require;
import static org.ragnavoxel.voxel.internal.storage.Block.BRICKS;
import static org.ragnavoxel.voxel.internal.storage.Bricks.MIXED;

import java.util.BitSet;
import java.util.List;
import org.ragnavoxel.voxel.internal.storage.Block;

/**
 * Turns the blocks of one level of a chunk into bytes and back, on one thread. A block is 0 and its
 * id, or 1 and a list of its bricks.
 */
final class BlockCodec {
    static final int MAX_BYTES = Character.BYTES + BRICKS * BrickList.MAX_BRICK_BYTES;

    private static final int UNIFORM = 0;
    private static final int BY_BRICK = 1;

    private final int[] stored;
    private final BrickList scratch = new BrickList();

    BlockCodec(Layout layout) {
        stored = layout.storedBricks();
    }

    /** Writes a block, and adds the ids in it to a set. */
    void write(Block block, Output out, BitSet used) {
        if (block.uniformId() != MIXED) {
            out.u16(UNIFORM).u16(block.uniformId());
            used.set(block.uniformId());
            return;
        }
        scratch.clear();
        for (int brick : stored) {
            scratch.add(block, brick);
        }
        scratch.write(out.u16(BY_BRICK), used);
    }

    Block read(Input in, IdMap idMap) throws FormatException {
        int kind = in.u16();
        if (kind == UNIFORM) {
            return Block.uniform(idMap.get(in.u16()));
        }
        require(kind == BY_BRICK, "a block is of no known kind");
        BrickList bricks = BrickList.read(in, stored.length, idMap);
        return stored.length == BRICKS
                ? bricks.toBlock()
                : BlockPatch.apply(Block.AIR, List.of(new BlockPatch(stored, bricks)));
    }
}
